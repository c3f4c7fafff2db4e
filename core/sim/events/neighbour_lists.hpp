#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/simd.hpp"
#include "core/geometry/sphere_grid.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// For a dense gas, in place of cells: each ball stays within a shell, and lists the balls whose
/// shells overlap its own (Donev, Torquato and Stillinger, 2005). It has about half as many to
/// test.
class NeighbourLists {
 public:
  /// The room that earliest_pair_impact pads is included.
  struct alignas(64) List {
    std::uint16_t count = 0;
    bool sees_round_the_box = false;
    std::array<std::uint32_t, 47> balls{};
  };

  /// Whether lists are quicker than cells for these balls.
  static bool suit(const Box& box, std::span<const Sphere> balls);

  NeighbourLists(const Box& box, std::span<const Sphere> balls);

  /// Centres a ball's shell on it.
  void place(std::uint32_t ball, const Sphere& where);
  /// Once a list has had no room, they are of no more use.
  bool has_overflowed() const { return has_overflowed_; }

  List& of(std::uint32_t ball) { return lists_[ball]; }
  std::span<const std::uint32_t> neighbours(std::uint32_t ball) const {
    return std::span(lists_[ball].balls).first(lists_[ball].count);
  }

  /// For a ball that moves straight.
  double time_to_leave(std::uint32_t ball, const Vec3& position, const Vec3& velocity) const {
    const Vec3 offset = position - grid_.sphere(ball).centre;
    const double outward = dot(offset, velocity);
    const double spare = std::max(squared(skin_) - squared(offset), 0.0);
    return velocity == Vec3(0)
               ? kInfinity
               : (std::sqrt(squared(outward) + squared(velocity) * spare) - outward) /
                     squared(velocity);
  }

  std::size_t bytes() const { return lists_.size() * (sizeof(List) + 2 * sizeof(Sphere)); }

 private:
  void add(std::uint32_t ball, std::uint32_t other);

  SphereGrid grid_;
  std::vector<List> lists_;
  Vec3 inner_{kInfinity};  ///< a shell centred within this has no neighbour across a wall
  double skin_ = 0;        ///< how far a ball can go from its shell's centre
  bool has_overflowed_ = false;
};

}  // namespace carom
