#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// d = 0, and no turning.
template <>
struct JointLaw<WeldJoint> : CommonPoint {
  JointLaw(const WeldJoint& weld, const JointState& joint, const JointSource& /*source*/)
      : CommonPoint(weld, joint), basis(joint, {0, 0, 1}) {}

  void add_rows(const JointState& joint, const JointRows& rows) const {
    CommonPoint::add_rows(joint, rows);
    hold_turning(basis.axes(joint, 0), basis.axes(joint, 1), rows);
  }

  SharedBasis basis;
};

}  // namespace carom
