#pragma once

#include "core/sim/contact/step_state.hpp"

namespace carom {

/// The same steps for one structure that nothing can touch, under steady forces. With no contacts
/// to serve, each ball needs a tenth of a BodyState's memory, and all can be moved at once.
class FreeStructure {
 public:
  static bool suits(const StepState& state, const Island& island);

  FreeStructure(const World& world, const Island& island);

  /// Finds the forces for a step of some seconds.
  void start(StepState& state, double seconds);
  /// The balls are moved only when they are next needed, which saves a pass over them.
  void stop(const StepState& state) { elapsed_ = state.time() - start_; }
  /// Gives the world's bodies their state at the last stop.
  void publish(World& world) const;

 private:
  enum class Pass : std::uint8_t { Move, Accelerate };

  /// Returns the energy that drag took.
  double pass_over_all(Pass pass, double seconds, LinkForces& links);
  double pass_over(Pass pass, double seconds, LinkForces& links, std::size_t chunk);
  CAROM_AVX2 double pass_over_avx2(Pass pass, double seconds, LinkForces& links, std::size_t chunk);

  std::uint32_t structure_;
  Vec3Soa positions_;  ///< at the start of the step, as are the velocities
  Vec3Soa velocities_;
  Vec3Soa accelerations_;
  std::vector<double> inverse_masses_;  ///< 0 for a locked ball, and after the last
  std::vector<double> sums_;
  Vec3 steady_;
  double drag_ = 0;
  double left_by_drag_ = 1;  ///< the share of this step's accelerations
  double start_ = 0;         ///< on the solver's clock
  double elapsed_ = 0;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
