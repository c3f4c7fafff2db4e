#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

template <class Kind>
void add_enabled(Table<Kind>& table) {
  table.add(&Kind::enabled, {"enabled", "Enabled", "", "Whether this force acts."});
  table.add(&Kind::control, added_field({"control",
                                         "Control",
                                         "",
                                         "The control whose key is applying it.",
                                         Effect::Physics,
                                         {0, 1000},
                                         Style::Bookkeeping}));
}

template <class Kind>
void add_central_field(Table<Kind>& table) {
  add_enabled(table);
  table.add(&Kind::strength,
            {"strength", "Strength", "m³/s²",
             "The acceleration that it gives a metre away, if there is no softening.",
             Effect::Physics, kAnySize});
  if constexpr (!std::is_same_v<Kind, Planet>)
    table.add(&Kind::position,
              {"position", "Position", "m", "Its centre.", Effect::Physics, kPlace});
  table.add(&Kind::softening,
            {"softening", "Softening", "m",
             "Keeps the centre finite: the field is strength · r / (r² + softening²)^1.5.",
             Effect::Physics, kAnySize});
  table.add(&Kind::range, {"range", "Range", "m",
                           "Beyond this it does nothing. Without it, it reaches everywhere.",
                           Effect::Physics, kAnySize});
}

}  // namespace

std::vector<Choice> choices_of(GravityFrame /*tag*/) {
  return {{"global", "Global", "Toward the world's −y, however the box is turned."},
          {"local", "Local", "Toward the box's own floor."}};
}

Choice describe(Table<Gravity>& table) {
  add_enabled(table);
  table.add(&Gravity::strength, {"strength", "Strength", "m/s²", "The acceleration of a free fall.",
                                 Effect::Physics, kStrength});
  table.add(&Gravity::frame, {"frame", "Frame", "", "Which way is down."});
  return {"gravity", "Gravity", "The same acceleration everywhere."};
}

Choice describe(Table<Drag>& table) {
  add_enabled(table);
  table.add(&Drag::strength, {.name = "strength",
                              .label = "Strength",
                              .unit = "1/s",
                              .help = "The acceleration is −strength · velocity. In a file that "
                                      "states quadratic, its default is 0.",
                              .range = kStrength,
                              .zeroed_by = "quadratic"});
  table.add(&Drag::quadratic, added_field({"quadratic", "Quadratic", "1/m",
                                           "Adds the acceleration −quadratic · speed · velocity.",
                                           Effect::Physics, kStrength}));
  return {"drag", "Drag", "Air resistance, in proportion to speed and to its square."};
}

Choice describe(Table<Well>& table) {
  add_central_field(table);
  return {"well", "Well", "Pulls toward a point."};
}

Choice describe(Table<Source>& table) {
  add_central_field(table);
  return {"source", "Source", "Pushes away from a point."};
}

Choice describe(Table<Planet>& table) {
  add_central_field(table);
  table.add(&Planet::adds, added_field({"adds", "Adds", "",
                                        "Two planets of one softening and range share one force, "
                                        "as in Newton's law. With this set, each pulls "
                                        "the other and is pulled back, so their forces add."},
                                       3));
  return {"planet", "Planet",
          "A well that its object carries. It pulls every other object, and is pulled back."};
}

Choice describe(Table<Push>& table) {
  add_enabled(table);
  table.add(&Push::force,
            {"force", "Force", "N", "The force at the centre of mass, in the box's frame.",
             Effect::Physics, kPlace});
  table.add(&Push::torque,
            {"torque", "Torque", "N·m", "In the box's frame.", Effect::Physics, kPlace});
  return {"push", "Push",
          "A steady force and torque, whichever way its object turns. Their work is input."};
}

Choice describe(Table<Thrust>& table) {
  add_enabled(table);
  table.add(&Thrust::strength,
            {"strength", "Strength", "m/s²", "The acceleration that it gives the centre of mass.",
             Effect::Physics, kStrength});
  table.add(&Thrust::direction,
            {"direction", "Direction", "",
             "The direction in the object's own frame, so that it turns with the object."});
  table.add(&Thrust::offset,
            {"offset", "Offset", "m",
             "Where it pushes, from the centre of mass, in the object's own frame."});
  return {"thrust", "Thrust",
          "An engine fixed to its object. Off centre, it spins a ball or tumbling body too."};
}

std::vector<Choice> choices_of(ObjectList /*tag*/) {
  return {{"balls", "Ball", "The target is one of the balls."},
          {"bodies", "Body", "The target is one of the bodies."}};
}

Choice describe(Table<Tractor>& table) {
  add_enabled(table);
  table.add(&Tractor::strength, {"strength", "Strength", "m/s²",
                                 "The acceleration that it gives its target, at any distance.",
                                 Effect::Physics, kStrength});
  table.add(&Tractor::list, {"list",
                             "Aimed at a",
                             "",
                             "The list that the target is in.",
                             Effect::Physics,
                             {},
                             Style::Bookkeeping});
  table.add(
      &Tractor::target,
      {"target", "Target", "",
       "The object that it pulls: in a file, its index in that list. Without one the beam is idle.",
       Effect::Physics, kId});
  return {"tractor", "Tractor beam",
          "Pulls one other object toward its own, which is pulled back."};
}

Choice describe(Table<Gravitation>& table) {
  add_enabled(table);
  table.add(&Gravitation::strength, {"strength", "Constant G", "N·m²/kg²",
                                     "The gravitational constant G, which in nature is 6.674e-11.",
                                     Effect::Physics, kAnySize});
  table.add(&Gravitation::softening,
            {"softening", "Softening", "m",
             "Keeps close passes finite: r² becomes r² + softening².", Effect::Physics, kAnySize});
  return {"gravitation", "Gravitation", "Every pair attracts by G·m₁·m₂/r²."};
}

Choice describe(Table<FormulaForce>& table) {
  add_enabled(table);
  table.add(&FormulaForce::force, {"force", "Force", "N",
                                   "Along x, y and z: live formulas, which may also use the "
                                   "object's own x, y, z, vx, vy, vz, wx, wy, wz, m and q."});
  table.add(
      &FormulaForce::torque,
      added_field({"torque", "Torque", "N·m", "About x, y and z: formulas of the same names."}, 3));
  return {"formula", "Formula",
          "Any force of time, position, velocity, mass and charge. Its work is input."};
}

Choice describe(Table<PairPotential>& table) {
  add_enabled(table);
  table.add(&PairPotential::potential,
            {"potential", "Potential", "J", "A formula of r, m1, m2, q1 and q2."});
  table.add(&PairPotential::range, {"range", "Range", "m",
                                    "Beyond this it does nothing, and its energy is measured from "
                                    "there. Without it, it reaches everywhere.",
                                    Effect::Physics, kLength});
  return {"pair", "Pair potential",
          "An energy between every pair, such as Coulomb's or Lennard-Jones's."};
}

Choice describe(Table<Liquid>& table) {
  add_enabled(table);
  table.add(&Liquid::level,
            {"level", "Level", "m", "The height of its surface.", Effect::Physics, kPlace});
  table.add(&Liquid::density,
            {"density", "Density", "kg/m³", "The liquid's density. That of water is 1,000.",
             Effect::Physics, kAnySize});
  table.add(&Liquid::drag, {"drag", "Drag", "1/s",
                            "Slows an object's motion and spin at this rate, times the share of "
                            "its volume that is under.",
                            Effect::Physics, kStrength});
  return {"liquid", "Liquid", "Lifts each object by the weight that it displaces."};
}

Choice describe(Table<Rocket>& table) {
  add_enabled(table);
  table.add(&Rocket::exhaust, {"exhaust", "Exhaust", "m/s",
                               "The velocity of what it throws out, in the object's own frame."});
  table.add(&Rocket::rate, {"rate", "Rate", "kg/s", "The rate at which it burns its fuel.",
                            Effect::Physics, kAnySize});
  table.add(&Rocket::fuel,
            {"fuel", "Fuel", "kg", "The part of the object's mass that is left to burn.",
             Effect::Initial, kAnySize});
  return {"rocket", "Rocket", "Pushes its object by throwing out mass, until the fuel is gone."};
}

Choice describe(Table<Wind>& table) {
  add_enabled(table);
  table.add(&Wind::velocity, {"velocity",
                              "Velocity",
                              "m/s",
                              "The velocity of the air, which may be still.",
                              Effect::Physics,
                              {-1e4, 1e4}});
  table.add(&Wind::gusts, {"gusts", "Gusts", "", "How much it varies, as a share of its speed.",
                           Effect::Physics, kFraction, Style::Slider});
  table.add(&Wind::density, {"density",
                             "Density",
                             "kg/m³",
                             "The air's density, which at sea level is 1.2.",
                             Effect::Physics,
                             {0, 1e5}});
  return {"wind", "Wind",
          "Air that presses on things by their area, so that light ones feel it most."};
}

template const Type& type_of<Force>();

}  // namespace carom
