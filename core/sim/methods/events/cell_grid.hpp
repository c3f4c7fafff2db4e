#pragma once

#include <cstring>
#include <span>

#include "core/base/simd.hpp"
#include "core/scene/queries.hpp"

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

  /// Room for `gather`, which may write a little past the end of what it finds.
  static constexpr std::size_t kMaxGathered = 81;  // three in each of 27 cells
  using Gathered = std::array<std::uint32_t, kMaxGathered + 64>;

  CellGrid() = default;
  /// Equal cells fill `region`, and the outer ones reach on to the walls.
  CellGrid(const Box& box, const Bounds& region, std::span<const Sphere> balls);

  /// The box, or the part of space that most of the balls are in if that is far smaller.
  static Bounds region_for(const Box& box, std::span<const Sphere> balls);
  /// Whether a grid for that region would be much the same.
  bool covers(const Bounds& region) const {
    return !levels_.empty() &&
           largest(max(abs(region.low - origin_), abs(region.high - origin_ - size_)) / size_) <
               0.1;
  }

  /// Where a face of the ball's cell lies along its axis; infinite if there is no cell beyond.
  double face(std::uint32_t ball, int axis, bool is_upper) const {
    const Slot& slot = slots_[ball];
    return faces_[levels_[slot.level].first_face[axis] + slot.cell[axis] + (is_upper ? 1 : 0)];
  }

  /// Moves a ball to the next cell. Returns whether that took it around the box.
  bool cross(std::uint32_t ball, Side side) {
    Slot& slot = slots_[ball];
    unlink(ball);
    const int count = levels_[slot.level].count[side.axis];
    const int beyond = slot.cell[side.axis] + side.direction;
    slot.cell[side.axis] = static_cast<std::uint16_t>(beyond < 0        ? count - 1
                                                      : beyond == count ? 0
                                                                        : beyond);
    link(ball);
    return slot.cell[side.axis] != beyond;
  }

  /// Calls visit(other, shift) for each ball that this one could touch while both stay in their
  /// cells; or only for those that came within reach when it crossed `side`. `shift` takes the
  /// other to its image beside this one.
  template <class Visit>
  void for_each_neighbour(std::uint32_t ball, Side side, const Visit& visit) const {
    for (const Level& level : levels_) {
      const Block block = reach_of(slots_[ball], side, level);
      Vec3 shift;
      for (int z = block.low.z; z <= block.high.z; ++z) {
        const int layer = fold(z, level.count.z, period_.z, shift.z);
        for (int y = block.low.y; y <= block.high.y; ++y) {
          const int row = fold(y, level.count.y, period_.y, shift.y);
          for (int x = block.low.x; x <= block.high.x; ++x)
            for_each_in(
                cells_[level.cell_at(fold(x, level.count.x, period_.x, shift.x), row, layer)],
                [&](std::uint32_t other) {
                  if (other != ball) visit(other, shift);
                });
        }
      }
    }
  }

  /// Whether `gather` works here: there is one level, and a neighbour is its own nearest image.
  bool can_gather() const {
    return levels_.size() == 1 &&
           (!wraps_ || (size_ == period_ && smallest(Vec3(levels_[0].count)) >= 5));
  }

  /// Whether some of what `gather` finds may lie across a wall that wraps.
  bool sees_round_the_box(std::uint32_t ball) const {
    const auto is_inner = [&](int axis) {
      return static_cast<int>(slots_[ball].cell[axis] - 1U < levels_[0].count[axis] - 2U);
    };
    return wraps_ && (is_inner(0) & is_inner(1) & is_inner(2)) == 0;
  }

  /// The same neighbours, and perhaps the ball itself, copied with next to no branches. Returns how
  /// many, or nothing if there is no room for them.
  std::optional<std::size_t> gather(std::uint32_t ball, Side side, Gathered& found) const {
    std::size_t count = 0;
    std::uint32_t crowded = 0;
    for_each_cell_near(slots_[ball], side, [&](const Cell& cell) {
      std::memcpy(&found[count], &cell, sizeof(Cell));
      count += cell.rest % 4;
      crowded |= cell.rest;
    });
    if (crowded < 4) return count;
    for_each_cell_near(slots_[ball], side, [&](const Cell& cell) {
      for (std::uint32_t other = cell.first_extra(); other != kNone && count + 8 <= found.size();
           other = slots_[other].next)
        found[count++] = other;
    });
    return count + 8 <= found.size() ? std::optional(count) : std::nullopt;
  }

  // These start loading what the functions above will need: first the one, and later the other.
  void prefetch_slot(std::uint32_t ball) const { prefetch_line(&slots_[ball]); }
  void prefetch_cells(std::uint32_t ball) const {
    const Slot& slot = slots_[ball];
    const Level& level = levels_[slot.level];
    const Cell* middle = &cells_[level.cell_at(slot.cell[0], slot.cell[1], slot.cell[2])];
    for (int z = -1; z <= 1; ++z)
      for (int y = -1; y <= 1; ++y)
        for (const int x : {-1, 1})
          prefetch_line(middle + std::ptrdiff_t{x + y * level.stride.y + z * level.stride.z});
  }

  /// Roughly the balls that `gather` finds, now or once the ball has crossed a side.
  template <class Visit>
  void sweep_around(std::uint32_t ball, const Visit& visit) const {
    for_each_cell_near(slots_[ball], {}, [&](const Cell& cell) {
      visit(cell.balls[0]);
      visit(cell.balls[1]);
    });
  }
  template <class Visit>
  void sweep_beyond(std::uint32_t ball, Side side, const Visit& visit) const {
    Slot slot = slots_[ball];
    slot.cell[side.axis] = static_cast<std::uint16_t>(
        std::clamp(slot.cell[side.axis] + side.direction, 0, levels_[0].count[side.axis] - 1));
    for_each_cell_near(slot, side, [&](const Cell& cell) {
      visit(cell.balls[0]);
      visit(cell.balls[1]);
    });
  }

  std::size_t bytes() const { return slots_.size() * sizeof(Slot) + cells_.size() * sizeof(Cell); }

 private:
  /// Its cells have a border of empty ones, so that a ball at a wall needs no special case.
  struct Level {
    glm::ivec3 count;
    Vec3 cell_size;
    double largest_radius = 0;
    int first_cell = 0;
    glm::ivec3 stride;
    glm::ivec3 first_face;

    int cell_at(int x, int y, int z) const { return first_cell + x + y * stride.y + z * stride.z; }
  };
  struct Slot {
    std::array<std::uint16_t, 3> cell{};
    std::uint16_t level = 0;
    std::uint32_t next = kNone;  ///< among the cell's extra balls
  };
  /// Three balls in place, and any more in a chain.
  struct alignas(16) Cell {
    std::array<std::uint32_t, 3> balls{};
    std::uint32_t rest = 0;  ///< how many of those, plus 4 × (the first extra ball + 1)

    std::uint32_t first_extra() const { return rest / 4 - 1; }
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

  template <class Visit>
  void for_each_in(const Cell& cell, const Visit& visit) const {
    for (std::uint32_t i = 0; i < cell.rest % 4; ++i) visit(cell.balls[i]);
    for (std::uint32_t other = cell.first_extra(); other != kNone; other = slots_[other].next)
      visit(other);
  }

  /// The 27 cells round a ball of the only level, or the 9 beyond a side.
  template <class Visit>
  void for_each_cell_near(const Slot& slot, Side side, const Visit& visit) const {
    const glm::ivec3& first = levels_[0].first_face;
    const auto offsets = [&](int axis) { return &offsets_[first[axis] + slot.cell[axis]]; };
    const auto visit_layer = [&](int layer, const int* rows, const int* columns) {
#pragma GCC unroll 9
      for (int i = 0; i < 9; ++i) visit(cells_[layer + rows[i / 3] + columns[i % 3]]);
    };
    if (side.direction != 0)
      return visit_layer(offsets(side.axis)[1 + side.direction], offsets(side.axis == 2 ? 1 : 2),
                         offsets(side.axis == 0 ? 1 : 0));
#pragma GCC unroll 3
    for (int z = 0; z < 3; ++z) visit_layer(offsets(2)[z], offsets(1), offsets(0));
  }

  void add_levels(std::span<const Sphere> balls);
  void add_level(const glm::ivec3& count, double radius);
  Block block_around(const glm::ivec3& cell, const Level& own, const Level& other) const;
  Block reach_of(const Slot& slot, Side side, const Level& level) const;
  Cell& cell_of(const Slot& slot) {
    return cells_[levels_[slot.level].cell_at(slot.cell[0], slot.cell[1], slot.cell[2])];
  }

  void link(std::uint32_t ball) {
    Cell& cell = cell_of(slots_[ball]);
    if (cell.rest < 3) return void(cell.balls[cell.rest++] = ball);
    slots_[ball].next = cell.first_extra();
    cell.rest = 4 * (ball + 1) + 3;
  }

  void unlink(std::uint32_t ball) {
    Cell& cell = cell_of(slots_[ball]);
    if (cell.rest > 3) return unlink_from_long_list(cell, ball);
    const std::uint32_t last = cell.balls[--cell.rest];
    for (std::uint32_t& each : cell.balls) each = each == ball ? last : each;
    cell.balls[cell.rest] = 0;  // an empty place is swept too, and should cost nothing
  }

  void unlink_from_long_list(Cell& cell, std::uint32_t ball);

  bool wraps_ = false;
  Vec3 period_;
  Vec3 origin_;
  Vec3 size_;
  std::vector<Level> levels_;  ///< from the largest balls down
  std::vector<Slot> slots_;
  std::vector<Cell> cells_;
  std::vector<double> faces_;  ///< along each axis of each level
  std::vector<int> offsets_;   ///< beside those: of the cell before each, into `cells_`
};

}  // namespace carom
