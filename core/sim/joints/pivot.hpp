#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// d = 0
template <>
struct JointLaw<PivotJoint> : CommonPoint {
  using CommonPoint::CommonPoint;
};

}  // namespace carom
