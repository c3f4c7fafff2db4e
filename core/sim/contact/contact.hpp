#pragma once

#include "core/geometry/feature_finder.hpp"
#include "core/sim/contact/step_state.hpp"

namespace carom {

/// A point where two bodies of an island touch, or soon may.
struct PointContact : FeatureContact {
  PairIndex pair = 0;
  std::uint32_t a = 0;  ///< among the island's bodies
  std::uint32_t b = 0;
  Vec3 shift;       ///< of the pair
  double size = 0;  ///< likewise
  double band = 0;  ///< the gap within which it touches
  Vec3 arm_b;       ///< the same point as `arm`, from b's centre
  ContactMotion rates;
  Vec3 force;  ///< on a, as last found
  double torsion = 0;

  bool is_touching() const { return gap <= band; }
  bool is_loaded() const { return dot(force, normal) > 0; }

  PairPose pose_in(std::span<const RigidBody> bodies) const {
    return {{bodies[a].pose.axes, bodies[b].pose.axes},
            bodies[b].pose.position + shift - bodies[a].pose.position};
  }
  /// Follows the bodies to where they are now. Returns false if its features have lost each other.
  bool update(std::span<const RigidBody> bodies) {
    const PairPose pose = pose_in(bodies);
    if (!follow(pose)) return false;
    arm_b = arm - pose.offset;
    rates = motion(pose, {bodies[a].twist(), bodies[b].twist()});
    return true;
  }
  /// The acceleration of its gap, as the bodies accelerate.
  double gap_acceleration(std::span<const Twist> accelerations) const {
    return dot(accelerations[a].at(arm) - accelerations[b].at(arm_b), normal) + rates.bias;
  }
  CachedPoint cached() const { return {arm, arm_b, normal, gap, force, torsion}; }
};

/// The gap within which a pair's points are touching.
double touching_band(const StepState& state, const Pair& pair);

/// Whether one of a pair is round and the other convex, so that they never touch at a second point.
bool touches_at_one_point(const World& world, const Pair& pair);

/// The radii that rolling and twisting friction are shares of; 0 where there is none.
double rolling_radius(const World& world, const Pair& pair, const CachedPoint& point);
double twisting_radius(const StepState& state, const Pair& pair);

/// The narrow phase. Its members are scratch buffers.
class ContactFinder {
 public:
  /// Whether a pair touches now, wherever its bodies' paths have taken them.
  bool is_touching(StepState& state, Pair& pair);

  /// Appends a pair's contacts that are within `margin` of touching, each with the force that the
  /// cache has near it. `slots` are its two bodies among `bodies`. Returns no more than their gap,
  /// or infinity if that is beyond the margin.
  double find(StepState& state, PairIndex index, std::span<const RigidBody> bodies,
              const std::array<std::uint32_t, 2>& slots, double margin,
              std::vector<PointContact>& contacts);

  ManifoldBuilder& manifolds() { return manifolds_; }

 private:
  ManifoldBuilder manifolds_;
  FeatureFinder features_;
};

}  // namespace carom
