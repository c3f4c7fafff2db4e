#include "core/sim/events/cell_grid.hpp"

#include <algorithm>

namespace carom {
namespace {

/// One level holds radii down to this share of its largest.
constexpr double kLevelSpread = 1.0 / 3;
/// Smaller cells mean fewer pairs to test but more crossings; this many per ball balances the two.
constexpr double kCellsPerBall = 1.5;

/// The side of a cube such that about `cells` of them fill `size`, however flat that is.
double side_for(const Vec3& size, double cells) {
  const double middle = size.x + size.y + size.z - smallest(size) - largest(size);
  return std::max({std::cbrt(size.x * size.y * size.z / cells),
                   std::sqrt(largest(size) * glm::max(middle, 0.0) / cells),
                   largest(size) / cells});
}

Bounds region_of(const Scene& scene) {
  if (scene.box.walls != Walls::None) return {-scene.box.size / 2.0, scene.box.size / 2.0};
  Bounds bounds;
  for (const Ball& ball : scene.balls)
    bounds.include(ball.position, 2 * ball.radius + 1e-9 * length(ball.position));
  return bounds;
}

}  // namespace

CellGrid::CellGrid(const Scene& scene)
    : wraps_(scene.box.walls == Walls::Wrap), slots_(scene.balls.size()) {
  const Bounds region = region_of(scene);
  origin_ = region.low;
  size_ = region.size();
  add_levels(scene);
  for (std::uint32_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    while (slot.level + 1 < levels_.size() &&
           scene.balls[i].radius <= levels_[slot.level + 1].largest_radius)
      ++slot.level;
    const Level& level = levels_[slot.level];
    slot.cell = clamp(floor((scene.balls[i].position - origin_) / level.cell_size), Vec3(0),
                      Vec3(level.count - 1));
    link(i);
  }
}

void CellGrid::add_levels(const Scene& scene) {
  std::vector<double> radii;
  for (const Ball& ball : scene.balls) radii.push_back(ball.radius);
  while (!radii.empty()) {
    const double radius = std::ranges::max(radii);
    const auto side_of = [&](std::size_t balls) {
      return side_for(size_, kCellsPerBall * static_cast<double>(balls));
    };
    const bool takes_the_rest = 2 * radius <= side_of(radii.size());
    const std::size_t members = std::erase_if(
        radii, [&](double other) { return takes_the_rest || other > kLevelSpread * radius; });
    // Few large balls among many small ones still get tight cells, so that each scans few small
    // cells.
    const double side = std::max(2 * radius * (1 + 1e-9), side_of(members + radii.size()));
    const glm::ivec3 count = max(floor(size_ / side), 1.0);
    levels_.push_back({count, size_ / Vec3(count), radius, static_cast<int>(heads_.size())});
    heads_.resize(heads_.size() + static_cast<std::size_t>(count.x) * count.y * count.z, kNone);
  }
}

CellGrid::Block CellGrid::block_around(const glm::ivec3& cell, const Level& own,
                                       const Level& other) const {
  if (&own == &other) return {cell - 1, cell + 1};
  const double reach = (own.largest_radius + other.largest_radius) * (1 + 1e-9);
  const Vec3 corner = Vec3(cell) * own.cell_size;
  return {floor((corner - reach) / other.cell_size),
          floor((corner + own.cell_size + reach) / other.cell_size)};
}

CellGrid::Block CellGrid::reach_of(const Slot& slot, Side side, const Level& level) const {
  const Level& own = levels_[slot.level];
  Block block = block_around(slot.cell, own, level);
  if (side.direction != 0) {
    glm::ivec3 previous = slot.cell;
    previous[side.axis] -= side.direction;
    const Block known = block_around(previous, own, level);
    if (side.direction > 0)
      block.low[side.axis] = known.high[side.axis] + 1;
    else
      block.high[side.axis] = known.low[side.axis] - 1;
  }
  if (wraps_) return block;
  return {max(block.low, 0), min(block.high, level.count - 1)};
}

std::uint32_t& CellGrid::head_of(const Slot& slot) {
  const Level& level = levels_[slot.level];
  return heads_[level.first_cell + (slot.cell.z * level.count.y + slot.cell.y) * level.count.x +
                slot.cell.x];
}

void CellGrid::link(std::uint32_t ball) {
  slots_[ball].next = std::exchange(head_of(slots_[ball]), ball);
}

bool CellGrid::cross(std::uint32_t ball, Side side) {
  Slot& slot = slots_[ball];
  std::uint32_t* entry = &head_of(slot);
  while (*entry != ball) entry = &slots_[*entry].next;
  *entry = slot.next;

  const int count = levels_[slot.level].count[side.axis];
  const int beyond = slot.cell[side.axis] + side.direction;
  slot.cell[side.axis] = (beyond + count) % count;
  link(ball);
  return slot.cell[side.axis] != beyond;
}

}  // namespace carom
