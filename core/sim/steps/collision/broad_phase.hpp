#pragma once

#include "core/geometry/sphere_grid.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/steps/world.hpp"

namespace carom {

using PairIndex = std::uint32_t;

/// Two bodies that may touch. `a` has the lower index, so a static collider is always `b`.
struct Pair {
  BodyIndex a = 0;
  BodyIndex b = 0;                ///< equal to `a` in an unused slot
  Vec3 shift;                     ///< takes b to its image beside a
  bool is_resting = false;        ///< so that flight leaves it alone, until either is hit
  bool may_overlap = false;       ///< they may overlap when the substep ends
  Vec3 normal;                    ///< as last found; zero if never
  double resting_speed = 0;       ///< below which they press on each other rather than bounce
  std::uint32_t first_point = 0;  ///< of its resting contact in the last substep
  std::uint32_t point_count = 0;
  CollapseGuard collapse_guard;  ///< its impacts in this substep

  bool is_used() const { return a != b; }
};

/// A pair as one of its bodies lists it.
struct Neighbour {
  PairIndex pair = 0;
  BodyIndex body = 0;
};

/// The broad phase. Each object has a padded bound about where it was last fitted, and two objects
/// are a pair while their bounds overlap, so nothing changes until something leaves its padding.
class BroadPhase {
 public:
  BroadPhase() = default;
  explicit BroadPhase(const World& world);

  /// Whether anything in the world can hit anything else.
  bool is_needed() const { return is_needed_; }
  /// How much further a body may go from where its motion has it. Negative once it has left.
  double slack(const World& world, BodyIndex body) const;
  /// Whether its padding is nearly used up, or far wider than its speed now calls for.
  bool needs_refit(const World& world, BodyIndex body, double substep) const;
  /// Centres a body's bound on it, sized for its speed, and renews its pairs.
  void refit(const World& world, BodyIndex body, double substep);

  std::span<Pair> all() { return pairs_; }
  std::span<const Pair> all() const { return pairs_; }
  Pair& operator[](PairIndex pair) { return pairs_[pair]; }
  std::span<const Neighbour> of(BodyIndex body) const { return of_[body]; }

 private:
  double padding_for(const World& world, const BodyState& body, double substep) const;
  bool is_near(const World& world, const Pair& pair) const;
  void add(BodyIndex body, BodyIndex other, const Vec3& shift);
  void remove(PairIndex index);

  SphereGrid grid_;
  std::vector<Pair> pairs_;
  std::vector<PairIndex> unused_;
  std::vector<std::vector<Neighbour>> of_;  ///< for each object
  double spacing_ = 0;                      ///< the usual distance between objects
  bool objects_collide_ = false;
  bool is_needed_ = false;
};

}  // namespace carom
