#pragma once

#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

/// A heap's joints, to and from its solver. Its members are scratch buffers.
class HeapJoints {
 public:
  /// In joules.
  struct Work {
    double input = 0;
    double loss = 0;
  };

  /// For members that are at now.
  void load(const StepState& state, const Island& island);
  /// The longest step that their springs allow, and in which no hinge could miscount its turns.
  double longest_step(World& world) const;
  /// Gives the solver the rows of a substep that begins at a time.
  void add_rows(StepState& state, HeapBodies& heap, std::span<const MemberState> states,
                double time, double seconds, BatchSolver& solver);
  /// Gives the joints their forces.
  Work take_forces(World& world, double unit_mass, double seconds, BatchSolver& solver);
  /// Makes the joints whole again if the sweeps have let any come far apart, for members that are
  /// at now.
  void project(StepState& state, const Island& island);

 private:
  IslandSystem system_;
  std::vector<BodyIndex> jointed_;
  std::vector<std::uint32_t> sources_;  ///< the joints' rows that the solver's are
  std::vector<double> forces_;
  std::vector<RowTerm> terms_;
};

}  // namespace carom
