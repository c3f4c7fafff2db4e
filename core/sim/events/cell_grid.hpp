#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/scene.hpp"

namespace carom {

/// Keeps each ball in one cell, so that it is tested only against balls nearby. Balls of widely
/// different sizes go in separate levels, each with cells to suit. Unless space wraps, the outer
/// cells reach to infinity.
class CellGrid {
 public:
  static constexpr std::uint32_t kNone = ~0U;

  /// A face of a cell, or all of its neighbourhood when `direction` is 0.
  struct Side {
    std::int8_t axis = 0;
    std::int8_t direction = 0;
  };

  CellGrid() = default;
  explicit CellGrid(const Scene& scene);

  /// Where a face of the ball's cell lies along its axis; infinite if there is no cell beyond.
  double face(std::uint32_t ball, int axis, int direction) const {
    const Slot& slot = slots_[ball];
    const Level& level = levels_[slot.level];
    const int beyond = slot.cell[axis] + direction;
    if (!wraps_ && (beyond < 0 || beyond == level.count[axis])) return direction * kInfinity;
    return origin_[axis] + (slot.cell[axis] + (direction > 0 ? 1 : 0)) * level.cell_size[axis];
  }

  /// Moves a ball to the next cell. Returns whether that took it around the box.
  bool cross(std::uint32_t ball, Side side);

  /// Calls visit(other, shift) for each ball that this one could touch while both stay in their
  /// cells; or only for those that came within reach when it crossed `side`. `shift` takes the
  /// other to its image beside this one.
  template <class Visit>
  void for_each_neighbour(std::uint32_t ball, Side side, const Visit& visit) const {
    for (const Level& level : levels_) {
      const Block block = reach_of(slots_[ball], side, level);
      Vec3 shift;
      for (int z = block.low.z; z <= block.high.z; ++z) {
        const int layer = fold(z, level.count.z, size_.z, shift.z) * level.count.y;
        for (int y = block.low.y; y <= block.high.y; ++y) {
          const int row = (layer + fold(y, level.count.y, size_.y, shift.y)) * level.count.x;
          for (int x = block.low.x; x <= block.high.x; ++x) {
            const int cell = level.first_cell + row + fold(x, level.count.x, size_.x, shift.x);
            for (std::uint32_t other = heads_[cell]; other != kNone; other = slots_[other].next)
              if (other != ball) visit(other, shift);
          }
        }
      }
    }
  }

 private:
  struct Level {
    glm::ivec3 count;
    Vec3 cell_size;
    double largest_radius = 0;
    int first_cell = 0;
  };
  struct Slot {
    glm::ivec3 cell;
    std::uint32_t level = 0;
    std::uint32_t next = kNone;
  };
  struct Block {
    glm::ivec3 low;
    glm::ivec3 high;
  };

  /// Brings a cell index inside the grid, and gives the shift that undoes that.
  static int fold(int index, int count, double size, double& shift) {
    shift = 0;
    for (; index < 0; index += count) shift -= size;
    for (; index >= count; index -= count) shift += size;
    return index;
  }

  void add_levels(const Scene& scene);
  Block block_around(const glm::ivec3& cell, const Level& own, const Level& other) const;
  Block reach_of(const Slot& slot, Side side, const Level& level) const;
  std::uint32_t& head_of(const Slot& slot);
  void link(std::uint32_t ball);

  bool wraps_ = false;
  Vec3 origin_;
  Vec3 size_;
  std::vector<Level> levels_;  ///< from the largest balls down
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> heads_;
};

}  // namespace carom
