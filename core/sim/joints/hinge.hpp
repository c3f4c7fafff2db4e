#pragma once

#include "core/base/math.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/sim/joints/coordinate_laws.hpp"

namespace carom {

/// d = 0, and the first end's axis is square to two spokes of the second.
template <>
struct JointLaw<HingeJoint> : CommonPoint {
  JointLaw(const HingeJoint& hinge, const JointState& joint, const JointSource& source)
      : CommonPoint(hinge, joint, source),
        basis(joint, *axis_of(hinge), source),
        laws(hinge, kDegree,
             hinge.motor ? std::optional(Vec2(hinge.motor->speed, hinge.motor->torque))
                         : std::nullopt,
             source, "torque"),
        first_angle(hinge.angle * kDegree),
        last_angle(first_angle) {}

  /// In radians, counting whole turns: within half a turn of where it was last noted.
  double angle(const JointState& joint) const {
    const Vec3 spoke =
        (joint.ends[1]->pose.axes * basis.local[1][1]) * joint.ends[0]->pose.axes * basis.local[0];
    return last_angle +
           std::remainder(first_angle + math::atan2(spoke.z, spoke.y) - last_angle, 2 * kPi);
  }
  void note_pose(const JointState& joint) { last_angle = angle(joint); }

  void add_rows(const JointState& joint, const JointRows& rows) const {
    CommonPoint::add_rows(joint, rows);
    const MovingVector axis = basis.axis(joint, 0, 0);
    for (const int spoke : {1, 2})
      if (basis.may_turn_about[3 - spoke])
        rows.add(right_angle_row(axis, basis.axis(joint, 1, spoke), joint.size));
    if (laws.has_rows())
      laws.add_rows(coordinate(joint), joint.size, held_inverse_mass(joint, axis.value), joint,
                    rows);
  }

  JointRow coordinate(const JointState& joint) const {
    const MovingVector axis = basis.axis(joint, 0, 0);
    return {{},
            {-axis.value, axis.value},
            angle(joint),
            dot(joint.ends[1]->spin - joint.ends[0]->spin, axis.rate)};
  }

  /// Roughly, of its angle. Each end swings about the pin, which the reduced mass holds back.
  double held_inverse_mass(const JointState& joint, const Vec3& axis) const {
    const double reduced = 1 / (joint.ends[0]->inverse_mass + joint.ends[1]->inverse_mass);
    double sum = 0;
    for (const std::size_t end : {0, 1})
      if (const double own = dot(axis, joint.ends[end]->inverse_inertia * axis); own > 0)
        sum += 1 / (1 / own +
                    reduced * squared(across(joint.ends[end]->pose.axes * anchors[end], axis)));
    return sum;
  }

  void write_to(HingeJoint& hinge, const JointState& joint) const {
    CommonPoint::write_to(hinge, joint);
    if (hinge.ends[holder_of(hinge)]) hinge.axis = basis.axis(joint, holder_of(hinge), 0).value;
    hinge.angle = angle(joint) / kDegree;
  }

  SharedBasis basis;
  CoordinateLaws laws;
  double first_angle;
  double last_angle;
};

}  // namespace carom
