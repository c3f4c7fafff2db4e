#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// d = 0, and no turning.
template <>
struct JointLaw<WeldJoint> : CommonPoint {
  JointLaw(const WeldJoint& weld, const JointState& joint, const JointSource& source)
      : CommonPoint(weld, joint, source), basis(joint, {0, 0, 1}, source) {}

  void add_rows(const JointState& joint, const JointRows& rows) const {
    CommonPoint::add_rows(joint, rows);
    basis.hold_turning(joint, rows);
  }

  SharedBasis basis;
};

}  // namespace carom
