#pragma once

#include "core/sim/dynamics/held_loads.hpp"
#include "core/sim/methods/stepped/constants.hpp"

namespace carom {

/// What a heap's many pairs need of a body, packed so that all of them stay in the cache.
struct HeapBody {
  Vec3 position;
  glm::vec3 velocity;
  glm::vec3 spin;
  glm::vec3 travel;  ///< in the last step
  glm::vec3 turn;
  float radius = 0;
  float size = 0;
  float sweep = 0;   ///< how far turning and its load can take its surface off its straight path
  float pushed = 0;  ///< and how far others can
  float resting_speed = 0;
  std::uint32_t slot = 0;  ///< in the solver; 0 unless it is a member
  bool is_ball = false;
  bool is_dynamic = false;
};

/// Two bodies that may touch in this step, of which `a` is in the heap.
struct Candidate {
  PairIndex pair = 0;
  BodyIndex a = 0;
  BodyIndex b = 0;
  float gap = 0;       ///< at least
  float approach = 0;  ///< the most that their straight paths can take off it
};

/// Packs a heap's bodies, and chooses which of their pairs need a manifold. Its members are scratch
/// buffers.
class HeapBodies {
 public:
  void gather(StepState& state, const Island& island, const FixedStep& fixed_step);

  /// How far apart a pair can be and still touch in this step.
  float margin_of(const Candidate& candidate) const {
    const HeapBody& a = bodies[candidate.a];
    const HeapBody& b = bodies[candidate.b];
    return candidate.approach + a.sweep + b.sweep + std::max(a.pushed, b.pushed) +
           static_cast<float>(stepped::kManifoldDrift) * std::min(a.size, b.size);
  }

  FixedStep step;
  std::vector<HeapBody> bodies;    ///< as the world numbers them; only those that the heap needs
  std::vector<BodyIndex> members;  ///< in the order of their slots, from 1
  std::vector<Candidate> candidates;
  std::optional<BodyIndex> second_half;  ///< the member that it begins with, in a large heap

 private:
  void pack(const BodyState& body, HeapBody& packed) const;
  Candidate candidate_for(const StepState& state, BodyIndex body, const Neighbour& neighbour) const;
  void halve(const Vec3& load);
  void spread_pushes();
};

}  // namespace carom
