#pragma once

#include <memory>
#include <vector>

#include "core/scene/material.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {

/// The balls that have an integrator of their own. Each feels the scene's generators, with every
/// other object where it began, and holds its place from one step to the next.
class SteppedBalls {
 public:
  explicit SteppedBalls(const Scene& scene);

  bool empty() const { return balls_.empty(); }
  /// Times are in seconds since that scene's.
  void advance(double time);
  void write_to(Scene& scene, double time) const;

 private:
  struct Stepped {
    std::size_t ball = 0;
    KinematicState state;
    double lag = 0;  ///< seconds from its last step to that scene's time
    std::uint64_t steps = 0;
  };

  struct Surroundings {
    Scene scene;
    ForceField field;
    MaterialTable materials;
    std::vector<StaticCollider> statics;
  };

  Vec3 acceleration(std::size_t ball, const KinematicState& state, double time) const;
  KinematicState step(const Stepped& from, const FixedSteps& rule) const;
  void bounce(Stepped& stepped) const;

  std::shared_ptr<const Surroundings> around_;
  std::vector<Stepped> balls_;
};

}  // namespace carom
