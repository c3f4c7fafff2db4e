#include "core/scene/descriptions/descriptions.hpp"
#include "core/scene/joint_queries.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxPulleys = 100;

template <class Kind>
void add_joint_base(Table<Kind>& table) {
  table.add(&Kind::name, kNameField);
  table.add(&Kind::ends, {"ends",
                          "Ends",
                          "",
                          "The names of its two objects; null for the world.",
                          Effect::Physics,
                          {},
                          Style::Bookkeeping});
  if constexpr (std::is_base_of_v<SpanJoint, Kind>)
    table.add(&Kind::points, {"points", "Points", "m",
                              "Where it holds each end. Without one, it holds that end's centre.",
                              Effect::Initial, kPlace});
  else if constexpr (std::is_base_of_v<PointJoint, Kind>)
    table.add(&Kind::point,
              {"point", "Point", "m", "Where it is. Without it, at its last object's centre.",
               Effect::Initial, kPlace});
  table.add(&Kind::collide,
            {"collide", "Ends collide", "", "Whether its two objects hit each other."});
}

/// The words that differ between a hinge's coordinate and a slider's.
struct CoordinateWords {
  std::string_view unit;
  std::string_view stiffness_unit;
  std::string_view damping_unit;
  FieldInfo load;
};

template <class Kind>
void add_coordinate(Table<Kind>& table, const CoordinateWords& words) {
  table.add(&Kind::stiffness,
            added_field({"stiffness", "Stiffness", words.stiffness_unit,
                         "The stiffness of a spring that pulls it toward where it is relaxed.",
                         Effect::Physics, kAnySize},
                        3));
  table.add(&Kind::damping, added_field({"damping", "Damping", words.damping_unit,
                                         "Resists its motion, in proportion to the speed.",
                                         Effect::Physics, kAnySize},
                                        3));
  table.add(&Kind::relaxed,
            added_field({"relaxed", "Relaxed", words.unit, "Where its spring exerts nothing."}, 3));
  table.add(&Kind::load, added_field(words.load, 3));
  table.add(&Kind::drive,
            added_field(
                {"drive", "Drive", words.unit,
                 "A formula of t that it follows exactly, whatever that takes. Its work is input."},
                3));
}

constexpr FieldInfo kRopeAxisField = added_field(
    {"axis", "Axis", "",
     "From its first end to its second, the rope goes anticlockwise about this.", Effect::Initial},
    3);

}  // namespace

Choice describe(Table<RodJoint>& table) {
  add_joint_base(table);
  table.add(&RodJoint::length,
            {"length", "Length", "m", "Without a length, it keeps the one that it was placed with.",
             Effect::Initial, kLength});
  return {"rod", "Rod", "Holds two points at one distance."};
}

void describe(Table<Pulley>& table) {
  table.add(&Pulley::point, {.name = "point",
                             .label = "Point",
                             .unit = "m",
                             .help = "Where it is fixed, if it is on no object. A file may give "
                                     "this in place of the whole pulley.",
                             .effect = Effect::Initial,
                             .range = kPlace,
                             .sparse = true,
                             .is_short_form = true});
  table.add(&Pulley::object, added_field({"object",
                                          "Object",
                                          "",
                                          "The object at whose centre the pulley is.",
                                          Effect::Initial,
                                          {},
                                          Style::Bookkeeping},
                                         3));
  table.add(&Pulley::radius, added_field({"radius",
                                          "Radius",
                                          "m",
                                          "The rope does not slip on it. At 0 it is a smooth ring.",
                                          Effect::Initial,
                                          {0, kLength.max}},
                                         3));
  table.add(&Pulley::axis, kRopeAxisField);
  table.add(&Pulley::slack,
            added_field({"slack",
                         "Slack",
                         "m",
                         "The length of the rope that leads to this wheel, at this moment.",
                         Effect::Initial,
                         {0, kLength.max},
                         Style::Bookkeeping},
                        3));
}

void describe(Table<Drum>& table) {
  table.add(&Drum::radius,
            {"radius", "Radius", "m", "The radius of the drum that the rope is wound on.",
             Effect::Initial, kLength});
  table.add(&Drum::axis, kRopeAxisField);
}

Choice describe(Table<RopeJoint>& table) {
  add_joint_base(table);
  table.add(&RopeJoint::length, {"length", "Length", "m",
                                 "Its length from end to end, over any pulleys. Without one, it "
                                 "keeps the length that it was placed with.",
                                 Effect::Initial, kLength});
  table.add(&RopeJoint::over,
            {"over", "Pulleys", "m", "The points and wheels that it runs over, in order.",
             Effect::Initial, kPlace, Style::Plain, true, kMaxPulleys});
  table.add(
      &RopeJoint::wound,
      added_field({"wound", "Drums", "",
                   "Each end may be wound on a drum about its object's centre, with rope to spare.",
                   Effect::Initial},
                  3));
  return {"rope", "Rope", "Pulls but never pushes, and goes taut without bounce."};
}

Choice describe(Table<SpringJoint>& table) {
  add_joint_base(table);
  table.add(&SpringJoint::stiffness, {"stiffness", "Stiffness", "N/m",
                                      "Its force for each metre that it is stretched or squeezed.",
                                      Effect::Physics, kAnySize});
  table.add(&SpringJoint::damping,
            {"damping", "Damping", "N·s/m",
             "Its force against each m/s at which its length changes.", Effect::Physics, kAnySize});
  table.add(&SpringJoint::relaxed, {"relaxed",
                                    "Relaxed",
                                    "m",
                                    "The length at which it exerts nothing. Without it, as placed.",
                                    Effect::Physics,
                                    {0, kLength.max}});
  return {"spring", "Spring", "Hooke's law with a damper. It never snaps."};
}

Choice describe(Table<PivotJoint>& table) {
  add_joint_base(table);
  return {"pivot", "Pivot", "A ball and socket: the two have one point in common."};
}

void describe(Table<HingeMotor>& table) {
  table.add(&HingeMotor::speed,
            {"speed", "Speed", "°/s", "The speed that the motor drives toward."});
  table.add(&HingeMotor::torque, {"torque", "Torque", "N·m", "The most that the motor can give.",
                                  Effect::Physics, kAnySize});
}

Choice describe(Table<HingeJoint>& table) {
  add_joint_base(table);
  table.add(&HingeJoint::axis,
            {"axis", "Axis", "",
             "The axis that it turns about, as a vector of any length but zero.", Effect::Initial});
  table.add(&HingeJoint::limits, {"limits", "Limits", "°",
                                  "Its least and greatest angle, where it stops without bounce."});
  table.add(&HingeJoint::motor,
            {"motor", "Motor", "",
             "A motor, which stalls if the load is too much for it. Its work is input."});
  add_coordinate(table, {"°",
                         "N·m/rad",
                         "N·m·s/rad",
                         {"torque", "Torque", "N·m",
                          "A live formula, applied to its second end. Its work is input."}});
  table.add(&HingeJoint::angle, {"angle",
                                 "Angle",
                                 "°",
                                 "That of its second end relative to its first, at this moment.",
                                 Effect::Initial,
                                 {},
                                 Style::Bookkeeping,
                                 true});
  return {"hinge", "Hinge", "Lets the two turn about one axis only."};
}

void describe(Table<SliderMotor>& table) {
  table.add(&SliderMotor::speed,
            {"speed", "Speed", "m/s", "The speed that the motor drives toward."});
  table.add(&SliderMotor::force, {"force", "Force", "N", "The most that the motor can give.",
                                  Effect::Physics, kAnySize});
}

Choice describe(Table<SliderJoint>& table) {
  add_joint_base(table);
  table.add(
      &SliderJoint::axis,
      {"axis", "Axis", "", "The axis that it slides along, as a vector of any length but zero.",
       Effect::Initial});
  table.add(
      &SliderJoint::limits,
      {"limits", "Limits", "m", "Its least and greatest travel, where it stops without bounce."});
  table.add(&SliderJoint::motor,
            {"motor", "Motor", "",
             "A motor, which stalls if the load is too much for it. Its work is input."});
  add_coordinate(table, {"m",
                         "N/m",
                         "N·s/m",
                         {"force", "Force", "N",
                          "A live formula, applied to its second end. Its work is input."}});
  table.add(&SliderJoint::travel, {"travel", "Travel", "m",
                                   "That of its second end relative to its first, at this moment.",
                                   Effect::Initial, kPlace, Style::Bookkeeping, true});
  return {"slider", "Slider", "Lets the two slide along one axis only."};
}

Choice describe(Table<WeldJoint>& table) {
  add_joint_base(table);
  return {"weld", "Weld", "Makes the two move as one."};
}

Choice describe(Table<TrackJoint>& table) {
  add_joint_base(table);
  add_curve(table, {"path", "Path", "m",
                    "Its x, y and z, as formulas of s. They take the place of any points."});
  table.add(&TrackJoint::friction,
            {"friction", "Friction", "",
             "The most that it resists sliding with, as a share of its sideways force.",
             Effect::Physics, kFriction});
  table.add(
      &TrackJoint::origin,
      added_field({"origin", "Origin", "m", "The curve is shifted by this, as its first end moves.",
                   Effect::Initial, kPlace}));
  table.add(&TrackJoint::rotation,
            added_field({"rotation", "Rotation", "°",
                         "The curve is turned by this, before it is shifted.", Effect::Initial}));
  table.add(&TrackJoint::s, added_field({"s",
                                         "s",
                                         "",
                                         "Where on the curve its second end is, at this moment.",
                                         Effect::Initial,
                                         {},
                                         Style::Bookkeeping}));
  return {"track", "Track", "Keeps an object's centre on a curve, as a bead on a wire."};
}

Choice describe(Table<GearJoint>& table) {
  table.add(&GearJoint::name, kNameField);
  table.add(&GearJoint::joints, {"joints",
                                 "Joints",
                                 "",
                                 "The names of two hinges or sliders.",
                                 Effect::Physics,
                                 {},
                                 Style::Bookkeeping});
  table.add(&GearJoint::ratio,
            {"ratio", "Ratio", "",
             "The second's coordinate changes by this times the first's, in radians and metres."});
  return {"gear", "Gear", "Makes two wheels turn together, or a wheel drive a rack."};
}

template const Type& type_of<Joint>();

const std::vector<Choice>& joint_kinds() {
  return type_of<Joint>().choices;
}

}  // namespace carom
