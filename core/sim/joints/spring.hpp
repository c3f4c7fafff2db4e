#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// The force along d is −stiffness·(|d| − relaxed) − damping·|d|′.
template <>
struct JointLaw<SpringJoint> : SpanAnchors {
  JointLaw(const SpringJoint& spring, const JointState& joint, const JointSource& /*source*/)
      : SpanAnchors(spring, joint),
        relaxed(*spring.relaxed),
        stiffness(spring.stiffness),
        damping(spring.damping) {}

  void add_rows(const JointState& joint, const JointRows& rows) const {
    rows.add(distance_row({joint, anchors}, relaxed),
             {.kind = Row::Kind::Spring, .stiffness = stiffness, .damping = damping});
  }

  JointRow coordinate(const JointState& joint) const { return distance_row({joint, anchors}, 0); }

  double relaxed;
  double stiffness;
  double damping;
};

}  // namespace carom
