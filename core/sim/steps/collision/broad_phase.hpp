#pragma once

#include "core/geometry/sphere_grid.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/steps/world.hpp"

namespace carom {

using PairIndex = std::uint32_t;

/// Two movers that may touch. `a` has the lower index, so a fixture is always `b`.
struct Pair {
  MoverIndex a = 0;
  MoverIndex b = 0;              ///< equal to `a` in an unused slot
  Vec3 shift;                    ///< takes b to its image beside a
  bool is_lasting = false;       ///< so that flight leaves it alone, until either is hit
  bool needs_parting = false;    ///< they may overlap when the substep ends
  Vec3 normal;                   ///< as last found; zero if never
  double lasting_speed = 0;      ///< below which they press on each other rather than bounce
  std::uint32_t first_grip = 0;  ///< of its lasting contact in the last substep
  std::uint32_t grip_count = 0;
  Burst burst;  ///< its impacts in this substep

  bool is_used() const { return a != b; }
};

/// A pair as one of its movers lists it.
struct Neighbour {
  PairIndex pair = 0;
  MoverIndex mover = 0;
};

/// The broad phase. Each object has a padded bound about an anchor, and two objects are a pair
/// while their bounds overlap, so nothing changes until something leaves its padding.
class Pairs {
 public:
  Pairs() = default;
  explicit Pairs(const World& world);

  /// Whether anything in the world can hit anything else.
  bool is_needed() const { return is_needed_; }
  /// How much further a mover may go from where its motion has it. Negative once it has left.
  double slack(const World& world, MoverIndex mover) const;
  /// Whether its padding is nearly used up, or far wider than its speed now calls for.
  bool needs_anchoring(const World& world, MoverIndex mover, double substep) const;
  /// Centres a mover's bound on it, sized for its speed, and renews its pairs.
  void anchor(const World& world, MoverIndex mover, double substep);

  std::span<Pair> all() { return pairs_; }
  std::span<const Pair> all() const { return pairs_; }
  Pair& operator[](PairIndex pair) { return pairs_[pair]; }
  std::span<const Neighbour> of(MoverIndex mover) const { return of_[mover]; }

 private:
  double padding_for(const World& world, const Mover& mover, double substep) const;
  bool is_near(const World& world, const Pair& pair) const;
  void add(MoverIndex mover, MoverIndex other, const Vec3& shift);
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
