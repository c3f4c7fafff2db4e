#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/simd.hpp"
#include "core/scene/scene.hpp"
#include "core/sim/methods/events/shell_grid.hpp"

namespace carom {

/// For a dense gas, in place of cells: each ball stays within a shell, and lists the balls whose
/// shells overlap its own (Donev, Torquato and Stillinger, 2005). It has about half as many to
/// test.
class NeighbourLists {
 public:
  using Index = ShellGrid::Index;

  /// One line of the cache.
  struct alignas(64) List {
    std::array<Index, 31> balls{};
    std::uint8_t count = 0;
    bool sees_round_the_box = false;
  };

  /// Whether lists are quicker than cells for these balls.
  static bool suit(const Box& box, std::span<const Sphere> balls);

  NeighbourLists(const Box& box, std::span<const Sphere> balls);

  /// Centres a ball's shell on it.
  void place(std::uint32_t ball, const Vec3& centre);
  /// Once a list has had no room, they are of no more use.
  bool has_overflowed() const { return has_overflowed_; }

  const List& of(std::uint32_t ball) const { return lists_[ball]; }
  void prefetch(std::uint32_t ball) const {
    prefetch_line(&lists_[ball]);
    prefetch_line(&centres_[ball]);
  }
  std::span<const Index> neighbours(std::uint32_t ball) const {
    return std::span(lists_[ball].balls).first(lists_[ball].count);
  }

  /// For a ball that moves straight.
  double time_to_leave(std::uint32_t ball, const Vec3& position, const Vec3& velocity) const {
    const Vec3 offset = position - centres_[ball];
    const double outward = dot(offset, velocity);
    const double spare = std::max(squared(skin_) - squared(offset), 0.0);
    return velocity == Vec3(0)
               ? kInfinity
               : (std::sqrt(squared(outward) + squared(velocity) * spare) - outward) /
                     squared(velocity);
  }

  std::size_t bytes() const {
    return lists_.size() * (sizeof(List) + sizeof(Vec3)) + grid_.bytes();
  }

 private:
  void add(List& list, Index other);
  void relist(Index ball);
  CAROM_AVX2 void relist_avx2(Index ball);

  double skin_;  ///< how far a ball can go from its shell's centre
  ShellGrid grid_;
  std::vector<Vec3> centres_;
  std::vector<List> lists_;
  Vec3 inner_{kInfinity};  ///< a shell centred within this has no neighbour across a wall
  bool has_overflowed_ = false;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
