#pragma once

#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

/// Two bodies of a heap, or one and something fixed, that may touch in this step.
struct HeapPair {
  PairIndex pair = 0;
  std::uint32_t a = 0;  ///< among the heap's bodies, in their pair's order
  std::uint32_t b = 0;
  float gap = 0;            ///< at least
  float approach = 0;       ///< the most that their straight paths can take off it in this substep
  std::uint32_t first = 0;  ///< of its manifolds
  std::uint32_t count = 0;

  // From when its manifold was last sought.
  float clearance = -std::numeric_limits<float>::infinity();  ///< no more than its gap
  float drift = 0;  ///< how far its bodies have moved past each other since
  float reach = 0;  ///< the margin that it was sought with
  glm::vec3 axis;   ///< that the clearance is along; zero if there is none
};

/// What a heap keeps of its contacts from one step to the next. While it moves, the cache that the
/// other methods use has none of them.
struct HeapMemory {
  std::vector<BodyIndex> bodies;  ///< the world's index of each of its bodies
  std::vector<HeapPair> pairs;
  std::vector<PackedManifold> manifolds;
  double unit_mass = 1;
  std::vector<PairIndex> inherited;  ///< pairs of new members that have points in the cache

  /// Copies to the cache the points of some bodies, which are in order. Returns their pairs.
  std::vector<PairIndex> publish(StepState& state, std::span<const BodyIndex> of) const;
  /// For each of the world's objects, whether it slides with friction on another that can move.
  std::vector<bool> find_sliding(const World& world) const;
  /// Has each manifold found afresh whose bodies truly overlap by more than a heap at rest may.
  /// Returns whether there is any.
  bool expire_sunken(const StepState& state);
};

/// The pairs of a heap in one step, from the broad phase. Its members are scratch buffers.
class HeapPairs {
 public:
  /// Lists them, each with what the last step knew of it, and adds the manifolds that they keep.
  void begin(StepState& state, HeapBodies& heap, const FixedStep& step, HeapMemory& last,
             std::vector<PackedManifold>& manifolds);
  /// Adds those of members that have been knocked off their course, and will leave their bounds.
  void refit_escaped(StepState& state, HeapBodies& heap, double seconds);
  /// Counts a substep's impacts, and adds all of its impulses on the walls.
  void count(StepState& state, const HeapBodies& heap, std::span<const PackedManifold> manifolds,
             std::span<const BatchSolver::ImpactImpulse> impacts, double seconds,
             WallSums& wall_impulses) const;
  /// Leaves this step's pairs and manifolds to the next.
  void end(const HeapBodies& heap, std::vector<PackedManifold>& manifolds, HeapMemory& memory);

  std::vector<HeapPair> all;

 private:
  void add(const StepState& state, HeapBodies& heap, BodyIndex body, const Neighbour& neighbour);
  void recall(const HeapBodies& heap, const HeapMemory& last,
              std::vector<PackedManifold>& manifolds);
  void inherit(StepState& state, const HeapBodies& heap, const FixedStep& step, PairIndex index,
               std::vector<PackedManifold>& manifolds);

  std::vector<std::uint32_t> places_;  ///< in `all`, of the broad phase's pairs; stale for others
  std::vector<std::uint32_t> by_walls_;
  std::vector<std::uint32_t> sources_;  ///< among the last step's, of each manifold that is kept
};

}  // namespace carom
