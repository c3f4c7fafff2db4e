#pragma once

#include "core/geometry/sphere_grid.hpp"
#include "core/sim/impact.hpp"
#include "core/sim/world/world.hpp"

namespace carom {

using PairIndex = std::uint32_t;

/// Two bodies that may touch. `a` has the lower index, so a static collider is always `b`.
struct Pair {
  BodyIndex a = 0;
  BodyIndex b = 0;  ///< equal to `a` in an unused slot
  Vec3 shift;       ///< takes b to its image beside a
  Vec3 normal;      ///< as last found; zero if never
  /// The two are in lasting contact. Their island's method watches them, and no time of impact is
  /// sought.
  bool is_lasting = false;
  std::uint32_t visit = 0;        ///< the last search that reached it
  std::uint32_t first_point = 0;  ///< in the ContactCache
  std::uint32_t point_count = 0;
  std::uint32_t point_capacity = 0;

  // Of one of the solver's steps, the one that `step` names.
  std::uint64_t step = 0;
  bool is_ignored = false;       ///< a carried ball has crushed the other, and passes through it
  CollapseGuard collapse_guard;  ///< its impacts

  // On the solver's clock.
  double touched_at = -kInfinity;
  double apart_until = -kInfinity;  ///< unless either's path changes
  std::uint32_t versions = 0;       ///< the sum of theirs, when that was found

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
  explicit BroadPhase(const World& world);

  /// Whether anything in the world can hit anything else.
  bool is_needed() const { return is_needed_; }
  /// When a body will reach the edge of its padding, or a little before.
  double escape_time(const World& world, BodyIndex body, const Interval& times) const;
  /// Gives a body a bound that suits its speed over some seconds from a time, and renews its pairs.
  void refit(const World& world, BodyIndex body, double time, double seconds);
  /// Whether its padding is far wider than that would now make it.
  bool is_loose(const World& world, BodyIndex body, double time, double seconds) const;
  /// Refits a body unless its bound covers a straight move with room to spare, and not much more.
  void cover(const World& world, BodyIndex body, const Sphere& from, const Vec3& move, double room);
  /// The same with no room, but it ends no pair. Returns whether the bound has changed.
  bool widen(const World& world, BodyIndex body, const Sphere& from, const Vec3& move);
  /// Follows a body that has wrapped round the box.
  void follow_jump(BodyIndex body, const Vec3& jump);

  std::span<Pair> all() { return pairs_; }
  std::span<const Pair> all() const { return pairs_; }
  Pair& operator[](PairIndex pair) { return pairs_[pair]; }
  const Pair& operator[](PairIndex pair) const { return pairs_[pair]; }
  std::span<const Neighbour> of(BodyIndex body) const {
    return is_needed_ ? of_[body] : std::span<const Neighbour>();
  }
  /// Those that the last refit added.
  std::span<const PairIndex> added() const { return added_; }

  /// Takes a neighbour to its image beside the body that lists it.
  Vec3 shift_of(const World& world, const Neighbour& neighbour) const {
    if (world.box.walls != Walls::Wrap) return {};  // and the pair need not be fetched
    const Pair& pair = pairs_[neighbour.pair];
    return pair.b == neighbour.body ? pair.shift : -pair.shift;
  }

 private:
  double slack(const World& world, BodyIndex body, const Vec3& position) const;
  void place(const World& world, BodyIndex body, const Sphere& bound);
  void add_pairs(const World& world, BodyIndex body);
  bool is_near(const World& world, BodyIndex body, const Neighbour& neighbour) const;
  void add(const World& world, BodyIndex body, BodyIndex other, const Vec3& shift);
  void remove(PairIndex index);

  SphereGrid grid_;
  std::vector<Pair> pairs_;
  std::vector<PairIndex> unused_;
  std::vector<PairIndex> added_;
  std::vector<std::vector<Neighbour>> of_;  ///< for each object
  bool objects_collide_ = false;
  bool is_needed_ = false;
};

}  // namespace carom
