#pragma once

#include "core/sim/methods/particles/soft_state.hpp"
#include "core/sim/steps/islands.hpp"

namespace carom {

/// A moving body now, with the accelerations of its path.
struct MotionNow {
  RigidBody body;
  Twist rates;
};

MotionNow motion_now(const StepState& state, BodyIndex index);

/// Describes bodies as a step of the soft bodies is to meet them. Its members are scratch buffers.
class ObstacleFinder {
 public:
  /// For some bodies, in order, and a step of some seconds.
  std::vector<Obstacle> find(const StepState& state, const Islands& islands,
                             std::span<const BodyIndex> bodies, double seconds);

 private:
  void load(const StepState& state, std::span<const BodyIndex> members, double seconds);
  void add_contact_rows(const StepState& state, BodyIndex member, const Neighbour& neighbour,
                        double seconds);
  void keep_active_rows(double time_rates);
  Obstacle held(const Obstacle& free);
  void hold(const StepState& state, std::span<const BodyIndex> members,
            std::span<Obstacle* const> obstacles, double seconds);

  IslandSystem system_;
  std::vector<std::uint32_t> active_;  ///< the equalities, and then the rows that may let go
  std::size_t equalities_ = 0;
  std::vector<std::pair<BodyIndex, std::uint32_t>> slots_;  ///< of the members and their neighbours
  std::vector<Obstacle> free_;
  std::vector<Twist> twists_;
  std::vector<double> amounts_;
};

}  // namespace carom
