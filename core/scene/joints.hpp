#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <variant>

#include "core/base/interval.hpp"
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

struct RopeJoint : SpanJoint {
  std::optional<double> length;  ///< likewise
  SharedList<Vec3> over;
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

struct HingeMotor {
  double speed = 90;
  double torque = 1;
  UnknownFields unknown;
};

struct HingeJoint : PointJoint {
  Vec3 axis{0, 0, 1};
  std::optional<Interval> limits;
  std::optional<HingeMotor> motor;
  double angle = 0;
};

struct SliderMotor {
  double speed = 1;
  double force = 10;
  UnknownFields unknown;
};

struct SliderJoint : PointJoint {
  Vec3 axis{1, 0, 0};
  std::optional<Interval> limits;
  std::optional<SliderMotor> motor;
  double travel = 0;
};

struct WeldJoint : PointJoint {};

using Joint =
    std::variant<RodJoint, RopeJoint, SpringJoint, PivotJoint, HingeJoint, SliderJoint, WeldJoint>;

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

inline bool joins(const Joint& joint, ObjectRef id) {
  return std::ranges::any_of(base_of(joint).ends, [&](const std::optional<NamedRef>& end) {
    return end && end->id == id;
  });
}

}  // namespace carom
