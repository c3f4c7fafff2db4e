// Cell lists (Allen and Tildesley, Computer Simulation of Liquids), with a level for each size of
// ball (Ogarko and Luding, 2012).

#include "core/sim/methods/events/cell_grid.hpp"

#include <algorithm>

#include "core/base/math.hpp"
#include "core/sim/methods/events/constants.hpp"

namespace carom {
namespace {

/// One level holds radii down to this share of its largest.
constexpr double kLevelSpread = 1.0 / 3;
/// Smaller cells mean fewer pairs to test but more crossings; this many per ball balances the two.
constexpr double kCellsPerBall = 2;

/// The side of a cube such that about `cells` of them fill `size`, however flat that is.
double side_for(const Vec3& size, double cells) {
  const double middle = size.x + size.y + size.z - smallest(size) - largest(size);
  return std::max({math::cbrt(size.x * size.y * size.z / cells),
                   std::sqrt(largest(size) * glm::max(middle, 0.0) / cells),
                   largest(size) / cells});
}

/// The balls that are left out at each end of each axis, as a share, so that outliers do not count.
constexpr double kOutlierShare = 0.01;
/// Cells fill the whole box unless the balls are in less than this share of it.
constexpr double kSmallRegion = 1.0 / 8;

}  // namespace

Bounds CellGrid::region_for(const Box& box, std::span<const Sphere> balls) {
  Bounds whole{-box.size / 2.0, box.size / 2.0};
  if (balls.empty()) return whole;
  const double radius = std::ranges::max(balls, {}, &Sphere::radius).radius;
  const auto outliers =
      static_cast<std::ptrdiff_t>(kOutlierShare * static_cast<double>(balls.size()));
  std::vector<double> places(balls.size());
  Bounds region;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(balls, places.begin(),
                           [&](const Sphere& ball) { return ball.centre[axis]; });
    std::ranges::nth_element(places, places.begin() + outliers);
    const double low = places[outliers];
    std::ranges::nth_element(places, places.end() - 1 - outliers);
    const double high = *(places.end() - 1 - outliers);
    const double margin =
        2 * radius + (high - low) / 8 + kCellMargin * (std::abs(low) + std::abs(high));
    region.low[axis] = low - margin;
    region.high[axis] = high + margin;
  }
  if (box.walls == Walls::None) return region;
  region = {max(region.low, whole.low), min(region.high, whole.high)};
  const Vec3 share = region.size() / box.size;
  return share.x * share.y * share.z < kSmallRegion ? region : whole;
}

CellGrid::CellGrid(const Box& box, const Bounds& region, std::span<const Sphere> balls)
    : wraps_(box.walls == Walls::Wrap),
      period_(box.size),
      origin_(region.low),
      size_(region.size()),
      slots_(balls.size()) {
  add_levels(balls);
  for (std::uint32_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    const Sphere& ball = balls[i];
    while (slot.level + 1U < levels_.size() &&
           ball.radius <= levels_[slot.level + 1].largest_radius)
      ++slot.level;
    const Level& level = levels_[slot.level];
    const glm::vec<3, std::uint16_t> cell =
        clamp(floor((ball.centre - origin_) / level.cell_size), Vec3(0), Vec3(level.count - 1));
    slot.cell = {cell.x, cell.y, cell.z};
    link(i);
  }
}

void CellGrid::add_levels(std::span<const Sphere> balls) {
  std::vector<double> radii;
  for (const Sphere& ball : balls) radii.push_back(ball.radius);
  while (!radii.empty()) {
    const double radius = std::ranges::max(radii);
    const auto side_of = [&](std::size_t count) {
      return side_for(size_, kCellsPerBall * static_cast<double>(count));
    };
    const bool takes_the_rest = 2 * radius <= side_of(radii.size());
    const std::size_t members = std::erase_if(
        radii, [&](double other) { return takes_the_rest || other > kLevelSpread * radius; });
    // Few large balls among many small ones still get tight cells, so that each scans few small
    // cells.
    const double side = std::max(2 * radius * (1 + kCellMargin), side_of(members + radii.size()));
    add_level(clamp(floor(size_ / side), 1.0, 60'000.0), radius);
  }
}

void CellGrid::add_level(const glm::ivec3& count, double radius) {
  const glm::ivec3 stride(1, count.x + 2, (count.x + 2) * (count.y + 2));
  Level& level = levels_.emplace_back(
      Level{count, size_ / Vec3(count), radius,
            static_cast<int>(cells_.size()) + stride.x + stride.y + stride.z, stride});
  cells_.resize(cells_.size() + static_cast<std::size_t>(stride.z) * (count.z + 2));
  for (int axis = 0; axis < 3; ++axis) {
    level.first_face[axis] = static_cast<int>(faces_.size());
    for (int i = 0; i <= count[axis] + 1; ++i) {
      const double end = wraps_ ? period_[axis] / 2 : kInfinity;
      faces_.push_back(i == 0             ? -end
                       : i == count[axis] ? end
                                          : origin_[axis] + i * level.cell_size[axis]);
      offsets_.push_back((wraps_ ? (i - 1 + count[axis]) % count[axis] + 1 : i) * stride[axis]);
    }
  }
}

CellGrid::Block CellGrid::block_around(const glm::ivec3& cell, const Level& own,
                                       const Level& other) const {
  if (&own == &other) return {cell - 1, cell + 1};
  const double reach = (own.largest_radius + other.largest_radius) * (1 + kCellMargin);
  const Vec3 corner = Vec3(cell) * own.cell_size;
  return {floor((corner - reach) / other.cell_size),
          floor((corner + own.cell_size + reach) / other.cell_size)};
}

CellGrid::Block CellGrid::reach_of(const Slot& slot, Side side, const Level& level) const {
  const Level& own = levels_[slot.level];
  const glm::ivec3 cell(slot.cell[0], slot.cell[1], slot.cell[2]);
  Block block = block_around(cell, own, level);
  if (side.direction != 0) {
    glm::ivec3 previous = cell;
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

/// The first extra ball takes its place.
void CellGrid::unlink_from_long_list(Cell& cell, std::uint32_t ball) {
  const std::uint32_t first = cell.first_extra();
  cell.rest = 4 * (slots_[first].next + 1) + 3;
  if (first == ball) return;
  if (const auto place = std::ranges::find(cell.balls, ball); place != cell.balls.end())
    return void(*place = first);
  std::uint32_t before = first;
  while (slots_[before].next != ball) before = slots_[before].next;
  slots_[before].next = slots_[ball].next;
  cell.rest = 4 * (first + 1) + 3;
}

}  // namespace carom
