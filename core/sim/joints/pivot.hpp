#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// d = 0
template <>
struct JointLaw<PivotJoint> : CommonPoint {
  JointLaw(const PivotJoint& pivot, const JointState& joint, const JointSource& source)
      : CommonPoint(pivot, joint, source) {}
};

}  // namespace carom
