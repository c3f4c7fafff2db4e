#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// |d| = length
template <>
struct JointLaw<RodJoint> : SpanAnchors {
  JointLaw(const RodJoint& rod, const JointState& joint, const JointSource& /*source*/)
      : SpanAnchors(rod, joint), length(*rod.length) {}

  void add_rows(const JointState& joint, const JointRows& rows) const {
    rows.add(distance_row({joint, anchors}, length));
  }

  double length;
};

}  // namespace carom
