#pragma once

#include "core/scene/joint_queries.hpp"
#include "core/sim/joints/joint_row.hpp"

namespace carom {

/// g = (b − b₀) − ratio·(a − a₀), for the coordinates a and b of two other joints. So its Jacobian
/// and its bias are the same sum of theirs, on as many as four bodies.
template <>
struct JointLaw<GearJoint> {
  JointLaw(const GearJoint& gear, const JointState& joint, const JointSource& source) {
    for (const std::size_t i : {0, 1}) {
      joints[i] = joint_named(source.scene, gear.joints[i]).value();
      const Joint& geared = source.scene.joints[joints[i]];
      const bool turns = std::holds_alternative<HingeJoint>(geared);
      firsts[i] = coordinate_of(geared, source.scene).x * (turns ? kDegree : 1);
      if (i == 1) weights = (turns ? joint.size : 1) * Vec2(-gear.ratio, 1);
    }
  }

  void add_rows(const JointState& joint, const JointRows& rows) const {
    Row sum{.size = joint.size};
    for (const int i : {0, 1}) {
      const std::optional<MechanismState::Coordinate> own = joint.whole->coordinate_of(joints[i]);
      if (!own) continue;
      const JointRow row = own->row.times(weights[i]);
      sum.value += weights[i] * (own->row.value - firsts[i]);
      sum.bias += row.bias;
      for (const std::size_t end : {0, 1})
        rows.rows.add_term({own->bodies[end], row.linear[end], row.angular[end]});
    }
    rows.rows.finish(sum);
  }

  void write_to(GearJoint& /*gear*/, const JointState& /*joint*/) const {}

  std::array<std::size_t, 2> joints{};
  std::array<double, 2> firsts{};  ///< a₀ and b₀
  Vec2 weights;                    ///< of a and b, which make g a length
};

}  // namespace carom
