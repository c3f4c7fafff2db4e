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
    if (rope.over.empty()) return;
    pulleys = {rope.over[0], rope.over.back()};
    for (std::size_t end = 0; end < 2; ++end)
      clearances[end] =
          rope.ends[end] ? std::min(kPulleyClearance * *rope.length, strand(joint, end).value) : 0;
  }

  void add_rows(const JointState& joint, const JointRows& rows) const {
    if (!pulleys) return rows.add_stop(distance_row({joint, anchors}, free_length).negated());
    std::array strands{strand(joint, 0), strand(joint, 1)};
    const auto& [first, last] = strands;
    rows.add_stop(JointRow{{first.linear[0], last.linear[1]},
                           {first.angular[0], last.angular[1]},
                           first.value + last.value - free_length,
                           first.bias + last.bias}
                      .negated());
    for (std::size_t end = 0; end < 2; ++end) {
      strands[end].value -= clearances[end];
      strands[end].linear[1 - end] = strands[end].angular[1 - end] = {};
      if (clearances[end] > 0) rows.add_stop(strands[end]);
    }
  }

  /// The distance from an end to its pulley.
  JointRow strand(const JointState& joint, std::size_t end) const {
    const RigidBody world{};
    return end == 0
               ? distance_row(
                     {{{joint.ends[0], &world}, joint.period}, {anchors[0], (*pulleys)[0]}}, 0)
               : distance_row(
                     {{{&world, joint.ends[1]}, joint.period}, {(*pulleys)[1], anchors[1]}}, 0);
  }

  /// An end stops this share of the rope short of its pulley, where its direction would be lost.
  static constexpr double kPulleyClearance = 0.02;

  double free_length;  ///< outside its first and last pulleys
  std::optional<std::array<Vec3, 2>> pulleys;
  std::array<double, 2> clearances{};
};

}  // namespace carom
