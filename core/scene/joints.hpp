#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <variant>

#include "core/base/interval.hpp"
#include "core/scene/curves.hpp"
#include "core/scene/limits.hpp"
#include "core/scene/object_ref.hpp"

namespace carom {

// Joints, as a file holds them. Points and axes are in the box's frame at the scene's moment. What
// each does is its JointLaw, in sim/joints.

inline constexpr std::size_t kMaxJoints = 5000;

struct JointBase {
  std::array<std::optional<NamedRef>, 2> ends;  ///< nothing for the world
  bool collide = false;
  std::string name;
  UnknownFields unknown;
};

/// One that spans from a point of one end to a point of the other.
struct SpanJoint : JointBase {
  std::array<std::optional<Vec3>, 2> points;  ///< nothing for an end's centre
};

struct RodJoint : SpanJoint {
  std::optional<double> length;  ///< filled in at load
};

/// A wheel or a ring at an object's centre, or else a fixed point.
struct Pulley {
  Vec3 point;
  std::optional<NamedRef> object;
  double radius = 0;
  Vec3 axis{0, 0, 1};
  double slack = 0;  ///< of the rope between the last wheel and this one
  UnknownFields unknown;
};

struct Drum {
  double radius = 0.02;
  Vec3 axis{0, 0, 1};
  UnknownFields unknown;
};

struct RopeJoint : SpanJoint {
  std::optional<double> length;  ///< likewise
  SharedList<Pulley> over;
  std::array<std::optional<Drum>, 2> wound;
};

struct SpringJoint : SpanJoint {
  double stiffness = 100;
  double damping = 0;
  std::optional<double> relaxed;  ///< likewise
};

/// One that stands at a point.
struct PointJoint : JointBase {
  std::optional<Vec3> point;  ///< filled in at load
};

struct PivotJoint : PointJoint {};

/// One that leaves one coordinate free: an angle or a travel.
struct AxisJoint : PointJoint {
  std::optional<Interval> limits;
  double stiffness = 0;
  double damping = 0;
  double relaxed = 0;
  FormulaText load;  ///< a torque or a force on the second end
  std::optional<FormulaText> drive;
};

struct HingeMotor {
  double speed = 90;
  double torque = 1;
  UnknownFields unknown;
};

struct HingeJoint : AxisJoint {
  Vec3 axis{0, 0, 1};
  std::optional<HingeMotor> motor;
  double angle = 0;
};

struct SliderMotor {
  double speed = 1;
  double force = 10;
  UnknownFields unknown;
};

struct SliderJoint : AxisJoint {
  Vec3 axis{1, 0, 0};
  std::optional<SliderMotor> motor;
  double travel = 0;
};

struct WeldJoint : PointJoint {};

struct TrackJoint : JointBase, CurveFields<3> {
  double friction = 0;
  Vec3 origin;  ///< with `rotation`, where the curve's own frame now lies
  Vec3 rotation;
  std::optional<double> s;  ///< of its second end; filled in at load
};

/// It has no ends of its own: they are the wheels of the two joints that it names.
struct GearJoint : JointBase {
  std::array<std::string, 2> joints;
  double ratio = -1;
};

using Joint = std::variant<RodJoint, RopeJoint, SpringJoint, PivotJoint, HingeJoint, SliderJoint,
                           WeldJoint, TrackJoint, GearJoint>;

/// A joint as one of the kinds that it derives from, or null.
template <class Base, class AnyJoint>
auto* joint_as(AnyJoint& joint) {
  using Result = std::conditional_t<std::is_const_v<AnyJoint>, const Base, Base>;
  return std::visit(
      []<class Kind>(Kind& kind) -> Result* {
        if constexpr (std::is_base_of_v<Base, Kind>) return &kind;
        return nullptr;
      },
      joint);
}

inline const JointBase& base_of(const Joint& joint) {
  return *joint_as<JointBase>(joint);
}
inline JointBase& base_of(Joint& joint) {
  return *joint_as<JointBase>(joint);
}

}  // namespace carom
