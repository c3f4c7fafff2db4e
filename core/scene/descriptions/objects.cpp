#include "core/geometry/sphere_tree.hpp"
#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

template <class Kind>
void add_motion(Table<Kind>& table, bool rotation_is_sparse) {
  table.add(&Kind::id, id_field("id", "Id",
                                "The number that names it in trajectories, and that matches it "
                                "with the same object in the start."));
  table.add(&Kind::name, kNameField);
  table.add(&Kind::position,
            {"position", "Position", "m", "The position of its centre of mass, in the box's frame.",
             Effect::Initial, kPlace});
  table.add(&Kind::velocity,
            {"velocity", "Velocity", "m/s", "In the box's frame.", Effect::Initial});
  table.add(&Kind::rotation, {"rotation",
                              "Rotation",
                              "°",
                              "It is turned about the fixed x axis, then y and then z.",
                              Effect::Initial,
                              {},
                              Style::Plain,
                              rotation_is_sparse});
  table.add(&Kind::spin,
            {"spin", "Spin", "°/s", "Angular velocity, in the box's frame.", Effect::Initial});
  table.add(&Kind::turns,
            added_field({"turns",
                         "Turns",
                         "",
                         "The whole turns that it has made about z, if it has a name.",
                         Effect::Initial,
                         {-kLargestExactInteger, kLargestExactInteger},
                         Style::Bookkeeping},
                        3));
}

template <class Kind>
void add_substance(Table<Kind>& table) {
  table.add(&Kind::mass, {"mass", "Mass", "kg", "Its mass, which is spread evenly through it.",
                          Effect::Physics, kMass});
  table.add(&Kind::inertia,
            added_field({"inertia",
                         "Inertia",
                         "kg·m²",
                         "Its moments about its own x, y and z, in place of the uniform solid's.",
                         Effect::Physics,
                         {1e-90, 1e90}}));
  table.add(&Kind::charge, kChargeField);
  table.add(&Kind::material, kMaterialField);
  table.add(&Kind::color, {"color", "Colour", "", "Red, green and blue.", Effect::Look, kFraction,
                           Style::Swatch});
  table.add(&Kind::opacity, {"opacity", "Opacity", "", "Below 1 it is translucent.", Effect::Look,
                             kFraction, Style::Slider, true});
  table.add(&Kind::light,
            {"light",
             "Light",
             "",
             "Above 0 it carries a light of its own colour. The eight brightest shine.",
             Effect::Look,
             {0, 4},
             Style::Slider,
             true});
  table.add(&Kind::forces, {.name = "forces",
                            .label = "Forces",
                            .help = "Forces of its own, which act besides the scene's.",
                            .sparse = true});
}

template <class Kind>
void add_ball(Table<Kind>& table) {
  add_motion(table, true);
  table.add(&Kind::radius,
            {"radius", "Radius", "m", "The size of the ball.", Effect::Physics, kLength});
  table.add(&Kind::locked,
            {"locked", "Locked", "", "A locked ball stands still, as if its mass were infinite."});
  add_substance(table);
  table.add(&Kind::integrator,
            added_field({"integrator", "Integrator", "",
                         "Moves it by fixed steps, as a student's program would. It then meets "
                         "only walls and planes, and only where a step ends."}));
}

template <class Kind>
void add_body(Table<Kind>& table) {
  table.add(&Kind::enabled, {"enabled", "Enabled", "", "Whether the body is in the scene at all."});
  table.add(&Kind::shape,
            {"shape", "Shape", "", "A uniform solid, centred on its centre of mass."});
  table.add(&Kind::spheres,
            {"spheres",
             "Spheres",
             "",
             "Collide as a hierarchy of at most this many spheres. At 0 it collides as itself.",
             Effect::Physics,
             {0, kMaxLeaves},
             Style::Plain,
             true});
  add_motion(table, false);
  table.add(&Kind::direction,
            {"direction",
             "Direction",
             "",
             "The direction last given for its velocity, kept for when the speed is 0.",
             Effect::Initial,
             {},
             Style::Bookkeeping,
             true});
  table.add(&Kind::accelerating,
            {"accelerating", "Accelerating", "", "Whether its acceleration applies."});
  table.add(&Kind::acceleration,
            {"acceleration",
             "Acceleration",
             "m/s²",
             "An acceleration of its own, which is added to that of any forces.",
             Effect::Physics,
             {-1e9, 1e9}});
  table.add(&Kind::locked,
            added_field({"locked", "Locked", "",
                         "A locked body stands still, and may be built into a wall."}));
  table.add(&Kind::tumbles,
            {"tumbles", "Tumbles", "",
             "Whether it can turn. If not, it keeps its rotation and ignores its spin."});
  add_substance(table);
}

template <class Kind>
void add_life(Table<Kind>& table) {
  table.add(&Kind::lifetime,
            added_field({"lifetime", "Lifetime", "s", "A copy is removed at this age.",
                         Effect::Physics, kLength}));
  table.add(&Kind::fades, added_field({"fades", "Fades", "",
                                       "Whether a copy is drawn fainter as its lifetime passes."}));
  table.add(&Kind::collides,
            added_field({"collides", "Collides", "",
                         "If not, a copy passes through everything, as a spark does."}));
}

constexpr FieldInfo kMadeField = added_field({"made",
                                              "Made",
                                              "",
                                              "Which prototype an action made it from, and when.",
                                              Effect::Physics,
                                              {},
                                              Style::Bookkeeping});

}  // namespace

std::vector<Choice> choices_of(StepMethod /*tag*/) {
  return {{"euler", "Explicit Euler",
           "Both position and velocity by their old rates. First order, and gains energy."},
          {"semi-implicit", "Semi-implicit Euler",
           "Velocity first, then position by the new velocity. First order, and symplectic."},
          {"verlet", "Verlet",
           "It updates the velocity for half a step, moves, and updates it again. Second order, "
           "and symplectic."},
          {"midpoint", "Midpoint",
           "A whole step by the rates at the end of half an Euler step. Second order."},
          {"rk4", "RK4", "Runge and Kutta's classical method. Fourth order."}};
}

void describe(Table<FixedSteps>& table) {
  table.add(&FixedSteps::method, {"method", "Stepping", "", "How each step is taken."});
  table.add(&FixedSteps::step,
            {"step", "Step", "s", "The time between its positions.", Effect::Physics, {1e-5, 1e9}});
}

void describe(Table<Ball>& table) {
  add_ball(table);
  table.add(&Ball::made, kMadeField);
}

void describe(Table<Body>& table) {
  add_body(table);
  table.add(&Body::made, kMadeField);
}

void describe(Table<Provenance>& table) {
  table.add(&Provenance::prototype,
            {"prototype", "Prototype", "", "The prototype that it is a copy of."});
  table.add(&Provenance::time,
            {"time", "Time", "s", "When it was made.", Effect::Physics, {-1e24, 1e24}});
}

Choice describe(Table<PrototypeOf<Ball>>& table) {
  add_ball(table);
  add_life(table);
  return {"ball", "Ball",
          "A copy's position and motion are relative to the object that it is added from."};
}

Choice describe(Table<PrototypeOf<Body>>& table) {
  add_body(table);
  add_life(table);
  return {"body", "Body",
          "A copy's position and motion are relative to the object that it is added from."};
}

std::vector<Choice> choices_of(SurfaceSweep /*tag*/) {
  return {{"extrude", "Extrude", "Drawn out along z, as a valley or a ramp."},
          {"revolve", "Revolve", "Turned about the y axis, as a bowl or a funnel."}};
}

void describe(Table<Surface>& table) {
  table.add(&Surface::name, kNameField);
  table.add(&Surface::sweep,
            {"sweep", "Sweep", "", "How its profile makes a surface.", Effect::Initial});
  add_curve(table, {"profile", "Profile", "m",
                    "Its x and y, as formulas of s. They take the place of any points."});
  table.add(&Surface::width, {"width", "Width", "m", "Its width along z, if it is extruded.",
                              Effect::Initial, kLength});
  table.add(&Surface::position,
            {"position", "Position", "m", "The whole surface is shifted by this.", Effect::Physics,
             kPlace, Style::Plain, true});
  table.add(&Surface::material, kMaterialField);
  table.add(&Surface::color, {"color", "Colour", "", "Red, green and blue.", Effect::Look,
                              kFraction, Style::Swatch});
  table.add(&Surface::opacity, {"opacity", "Opacity", "", "Below 1 it is translucent.",
                                Effect::Look, kFraction, Style::Slider, true});
}

void describe(Table<Plane>& table) {
  table.add(&Plane::name, kNameField);
  table.add(&Plane::point,
            {"point", "Point", "m", "Any point of the plane; the middle of a finite one.",
             Effect::Physics, kPlace});
  table.add(
      &Plane::normal,
      {"normal", "Normal", "",
       "A vector that points to the side where objects stay. It may have any length but zero."});
  table.add(&Plane::size, {"size", "Size", "m",
                           "Makes it a two-sided rectangle: its level width, then its height.",
                           Effect::Physics, kLength, Style::Plain, true});
  table.add(&Plane::material, kMaterialField);
  table.add(&Plane::color, {"color", "Colour", "", "Red, green and blue.", Effect::Look, kFraction,
                            Style::Swatch});
  table.add(&Plane::opacity, {"opacity", "Opacity", "", "Below 1 it is translucent.", Effect::Look,
                              kFraction, Style::Slider, true});
}

template const Type& type_of<Prototype>();

}  // namespace carom
