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
    table.add(&Kind::points,
              {"points", "Points", "m", "Where it holds each end; null for that end's centre.",
               Effect::Initial, kPlace});
  else
    table.add(&Kind::point,
              {"point", "Point", "m", "Where it is. Without it, at its last object's centre.",
               Effect::Initial, kPlace});
  table.add(&Kind::collide,
            {"collide", "Ends collide", "", "Whether its two objects hit each other."});
}

}  // namespace

Choice describe(Table<RodJoint>& table) {
  add_joint_base(table);
  table.add(&RodJoint::length,
            {"length", "Length", "m", "Without it, as placed.", Effect::Initial, kLength});
  return {"rod", "Rod", "Holds two points at one distance."};
}

Choice describe(Table<RopeJoint>& table) {
  add_joint_base(table);
  table.add(&RopeJoint::length,
            {"length", "Length", "m", "From end to end, over any pulleys. Without it, as placed.",
             Effect::Initial, kLength});
  table.add(&RopeJoint::over,
            {"over", "Pulleys", "m", "Fixed points that it runs through, in order.",
             Effect::Initial, kPlace, Style::Plain, true, kMaxPulleys});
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
  table.add(&HingeMotor::speed, {"speed", "Speed", "°/s", "That it drives toward."});
  table.add(&HingeMotor::torque,
            {"torque", "Torque", "N·m", "The most that it can give.", Effect::Physics, kAnySize});
}

Choice describe(Table<HingeJoint>& table) {
  add_joint_base(table);
  table.add(&HingeJoint::axis,
            {"axis", "Axis", "", "That it turns about. Any length but zero.", Effect::Initial});
  table.add(&HingeJoint::limits, {"limits", "Limits", "°",
                                  "Its least and greatest angle, where it stops without bounce."});
  table.add(&HingeJoint::motor,
            {"motor", "Motor", "",
             "It stalls under a load beyond its greatest effort. Its work is input."});
  table.add(&HingeJoint::angle, {"angle",
                                 "Angle",
                                 "°",
                                 "Of its second end from its first, at this moment.",
                                 Effect::Initial,
                                 {},
                                 Style::Bookkeeping,
                                 true});
  return {"hinge", "Hinge", "Lets the two turn about one axis only."};
}

void describe(Table<SliderMotor>& table) {
  table.add(&SliderMotor::speed, {"speed", "Speed", "m/s", "That it drives toward."});
  table.add(&SliderMotor::force,
            {"force", "Force", "N", "The most that it can give.", Effect::Physics, kAnySize});
}

Choice describe(Table<SliderJoint>& table) {
  add_joint_base(table);
  table.add(&SliderJoint::axis,
            {"axis", "Axis", "", "That it slides along. Any length but zero.", Effect::Initial});
  table.add(
      &SliderJoint::limits,
      {"limits", "Limits", "m", "Its least and greatest travel, where it stops without bounce."});
  table.add(&SliderJoint::motor,
            {"motor", "Motor", "",
             "It stalls under a load beyond its greatest effort. Its work is input."});
  table.add(&SliderJoint::travel,
            {"travel", "Travel", "m", "Of its second end from its first, at this moment.",
             Effect::Initial, kPlace, Style::Bookkeeping, true});
  return {"slider", "Slider", "Lets the two slide along one axis only."};
}

Choice describe(Table<WeldJoint>& table) {
  add_joint_base(table);
  return {"weld", "Weld", "Makes the two move as one."};
}

template const Type& type_of<Joint>();

const std::vector<Choice>& joint_kinds() {
  return type_of<Joint>().choices;
}

}  // namespace carom
