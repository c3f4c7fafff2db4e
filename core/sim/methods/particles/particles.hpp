#pragma once

#include "core/sim/dynamics/converged_step.hpp"
#include "core/sim/methods/particles/constants.hpp"
#include "core/sim/methods/particles/free_structure.hpp"

namespace carom {

/// The method for structures of links, and for any other island that is too large to be smooth and
/// is no heap. It takes fixed steps by Störmer and Verlet's method: forces are found where the
/// step's middle will be, and held through it. The converged solver adds those of contacts and
/// joints.
class ParticleSteps {
 public:
  struct Workspace {
    IslandSystem system;
    ConvergedStep converged;
  };

  static constexpr double kQuietShare = particles::kQuietShare;

  Plan start(StepState& state, const Island& island, Workspace& work);
  void stop(StepState& state, const Island& island, Workspace& work);

  /// Whether a member's path depends on no other's until the step ends. An impact may then change
  /// it without stopping the rest.
  bool is_ballistic(BodyIndex member) const {
    return !std::ranges::binary_search(constrained_, member);
  }
  /// The length of its steps.
  double step() const { return step_; }
  /// After `stop`, brings the world's bodies up to date, which nothing else needs if the island can
  /// touch nothing.
  void publish(StepState& state) const;

 private:
  void prepare(StepState& state, const Island& island);
  double longest_step(StepState& state, const Island& island, Workspace& work) const;

  bool is_new_ = true;
  std::vector<BodyIndex> constrained_;  ///< the members that touch or are jointed, in order
  double spring_step_ = kInfinity;      ///< the longest that its links allow, and its generators
  double field_step_ = kInfinity;
  double step_ = 0;
  ConvergedWork work_;
  std::optional<FreeStructure> free_structure_;  ///< stands in for the bodies, where it can
};

}  // namespace carom
