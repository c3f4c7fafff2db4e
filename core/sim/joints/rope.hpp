#pragma once

#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// length − |d| ≥ 0. Over pulleys, |d| is the sum of each anchor's distance from its pulley and of
/// what runs between them.
template <>
struct JointLaw<RopeJoint> : SpanAnchors {
  JointLaw(const RopeJoint& rope, const JointState& joint)
      : SpanAnchors(rope, joint), free_length(*rope.length) {
    for (std::size_t i = 1; i < rope.over.size(); ++i)
      free_length -= length(joint.nearest(rope.over[i] - rope.over[i - 1]));
    if (!rope.over.empty()) pulleys = {rope.over[0], rope.over.back()};
  }

  void add_rows(const JointState& joint, JointRows& rows) const {
    const JointRow extent =
        pulleys ? over_pulleys(joint) : distance_row({joint, anchors}, free_length);
    rows.emplace_back(extent.negated()).kind = JointRow::Kind::Stop;
  }

  JointRow over_pulleys(const JointState& joint) const {
    const EndState world;
    const JointRow first = distance_row(
        {{{joint.ends[0], &world}, joint.period}, {anchors[0], (*pulleys)[0]}}, free_length);
    const JointRow last =
        distance_row({{{&world, joint.ends[1]}, joint.period}, {(*pulleys)[1], anchors[1]}}, 0);
    return {{first.linear[0], last.linear[1]},
            {first.angular[0], last.angular[1]},
            first.value + last.value,
            first.bias + last.bias};
  }

  double free_length;  ///< outside its first and last pulleys
  std::optional<std::array<Vec3, 2>> pulleys;
};

}  // namespace carom
