#pragma once

#include "core/base/math.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// d = 0, and the first end's axis is square to two spokes of the second.
template <>
struct JointLaw<HingeJoint> : CommonPoint {
  JointLaw(const HingeJoint& hinge, const JointState& joint)
      : CommonPoint(hinge, joint),
        basis(joint, *axis_of(hinge)),
        first_angle(hinge.angle * kDegree),
        last_angle(first_angle) {
    if (hinge.limits) drive.limits = {hinge.limits->low * kDegree, hinge.limits->high * kDegree};
    if (hinge.motor) drive.motor = {hinge.motor->speed * kDegree, hinge.motor->torque};
  }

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
      rows.add(right_angle_row(axis, basis.axis(joint, 1, spoke), joint.size));
    if (!drive.limits && !drive.motor) return;
    drive.add_rows({{},
                    {-joint.size * axis.value, joint.size * axis.value},
                    drive.limits ? joint.size * angle(joint) : 0,
                    joint.size * dot(joint.ends[1]->spin - joint.ends[0]->spin, axis.rate)},
                   joint.size, rows);
  }

  void write_to(HingeJoint& hinge, const JointState& joint) const {
    CommonPoint::write_to(hinge, joint);
    if (hinge.ends[holder_of(hinge)]) hinge.axis = basis.axis(joint, holder_of(hinge), 0).value;
    hinge.angle = angle(joint) / kDegree;
  }

  SharedBasis basis;
  Drive drive;
  double first_angle;
  double last_angle;
};

}  // namespace carom
