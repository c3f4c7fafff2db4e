#pragma once

#include "core/sim/methods/stepped/batch_solver.hpp"
#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

/// The narrow phase of a heap: speculative points for whatever could touch in this step, to and
/// from the solver. Its members are scratch buffers.
class HeapContacts {
 public:
  /// What the solved contacts have done, in the solver's unit of mass.
  struct Totals {
    double input = 0;
    double loss = 0;
    WallSums wall_impulses;
    std::uint64_t pair_impacts = 0;
    std::uint64_t wall_impacts = 0;
  };

  /// Renews the cache, and gives the solver its points. `pairs` lists those that have any.
  void find(StepState& state, const HeapBodies& heap, double unit_mass, BatchSolver& solver,
            std::vector<PairIndex>& pairs);
  /// Keeps the solver's impulses for the next step.
  Totals store(StepState& state, const HeapBodies& heap, double unit_mass,
               const BatchSolver& solver);

  /// Once the bodies have their paths: the share of the step for which no pair goes too deep.
  double safe_share(const StepState& state, const HeapBodies& heap, const BatchSolver& solver);

 private:
  struct Found {
    PairIndex pair = 0;
    std::uint32_t count = 0;
  };

  /// One thread's share of the candidates.
  struct Chunk {
    ManifoldBuilder manifolds;
    std::vector<Candidate> near;
    std::vector<CachedPoint> fresh;
    std::vector<CachedPoint> spilled;  ///< those that the cache had no room for
    std::vector<Found> spills;
    std::vector<Found> found;
    std::vector<BatchSolver::Point> points;
    std::size_t first_point = 0;  ///< in the solver
    Totals totals;
    std::vector<PairIndex> struck;
    double safe_share = 1;
  };

  static std::span<const CachedPoint> renew(StepState& state, const HeapBodies& heap,

                                            const Candidate& candidate, Chunk& chunk);
  static void find_manifold(StepState& state, const HeapBodies& heap, const Candidate& candidate,
                            Chunk& chunk);
  static void store_chunk(StepState& state, const HeapBodies& heap, double to_force,
                          const BatchSolver& solver, Chunk& chunk);
  static void add_points(const StepState& state, const HeapBodies& heap, const Pair& pair,
                         std::span<const CachedPoint> points, double unit_mass, Chunk& chunk);

  std::vector<Chunk> chunks_;
  std::size_t chunk_count_ = 0;
  std::vector<bool> is_found_;  ///< for each pair
};

}  // namespace carom
