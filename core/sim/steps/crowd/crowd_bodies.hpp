#pragma once

#include <optional>

#include "core/geometry/manifold.hpp"
#include "core/sim/steps/step_state.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {

/// How a member of the crowd moved in the last substep.
struct Displacement {
  glm::vec3 travel;
  glm::vec3 turn;
};

/// What a crowd's many pairs need of a body, packed so that all of them stay in the cache.
struct CrowdBody {
  Vec3 position;
  glm::vec3 velocity;
  glm::vec3 spin;
  float radius = 0;
  float size = 0;
  float sweep = 0;  ///< how far turning and its load can take its surface off its straight path
  float shove = 0;  ///< and how far others can
  float resting_speed = 0;
  std::uint32_t slot = 0;  ///< in the solver
  bool is_ball = false;
  bool is_dynamic = false;
  bool is_member = false;
  bool is_tracked = false;  ///< its odometer counts all that it moves
  bool was_supported = false;
};

/// Two bodies that may touch in this substep, of which `a` is in the crowd.
struct Candidate {
  PairIndex pair = 0;
  BodyIndex a = 0;
  BodyIndex b = 0;
  float gap = 0;       ///< at least
  float approach = 0;  ///< the most that their straight paths can take off it
};

/// Chooses who is in the crowd and which of their pairs need a look. It keeps nothing but memory.
class CrowdBodies {
 public:
  /// Adds to `members` each body that one of them would meet. Up to `outsiders` that are about to
  /// strike the crowd are left out, so that their impacts are exact.
  void gather(StepState& state, std::vector<BodyIndex>& members, std::size_t outsiders);

  /// How far apart a pair can be and still touch in this substep.
  float margin_of(const Candidate& candidate) const {
    const CrowdBody& a = bodies[candidate.a];
    const CrowdBody& b = bodies[candidate.b];
    return candidate.approach + a.sweep + b.sweep + std::max(a.shove, b.shove) +
           static_cast<float>(kManifoldDrift) * std::min(a.size, b.size);
  }

  std::vector<CrowdBody> bodies;  ///< all of the world's
  std::vector<Candidate> candidates;
  std::optional<BodyIndex> second_half;  ///< the member that it begins with, in a large crowd

 private:
  void pack(StepState& state);
  Candidate candidate_for(const StepState& state, BodyIndex body, const Neighbour& neighbour) const;
  bool should_join(StepState& state, const Candidate& candidate);
  void halve(std::vector<BodyIndex>& members, const Vec3& load);
  void spread_shoves();

  ManifoldBuilder manifolds_;

  std::vector<BodyIndex> strikers_;
  std::size_t max_strikers_ = 0;
};

/// Makes a body one of the crowd, with all that is jointed to it, and adds those to `members`.
void enlist(StepState& state, BodyIndex index, std::vector<BodyIndex>& members);

}  // namespace carom
