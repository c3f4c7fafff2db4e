#include "core/geometry/sphere_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>
#include <utility>

namespace carom {
namespace {

using Cell = glm::vec<3, std::int64_t>;

Cell cell_of(const Vec3& point, double cell_size) {
  return Cell(clamp(floor(point / cell_size), -1e18, 1e18));
}

/// Neighbours along x get neighbouring buckets, which share a line of the cache.
std::uint64_t hash(const Cell& cell, double cell_size) {
  auto mixed = std::bit_cast<std::uint64_t>(cell_size);
  for (const std::int64_t place : {cell.z, cell.y}) {
    mixed = (mixed + static_cast<std::uint64_t>(place)) * 0x9E3779B97F4A7C15U;
    mixed ^= mixed >> 29U;
  }
  return mixed + static_cast<std::uint64_t>(cell.x);
}

template <class Action>
void for_each_cell(const Cell& low, const Cell& high, const Action& act) {
  for (std::int64_t z = low.z; z <= high.z; ++z)
    for (std::int64_t y = low.y; y <= high.y; ++y)
      for (std::int64_t x = low.x; x <= high.x; ++x) act(Cell(x, y, z));
}

double cell_size_for(double radius) {
  return std::ldexp(1.0, std::ilogb(radius) + 2);
}

bool overlap(const Sphere& a, const Sphere& b) {
  return squared(a.centre - b.centre) < squared(a.radius + b.radius);
}

}  // namespace

SphereGrid::SphereGrid(std::size_t capacity, const std::optional<Vec3>& period)
    : entries_(capacity), heads_(std::bit_ceil(2 * capacity + 1), kNone), period_(period) {}

SphereGrid::Level& SphereGrid::level_for(double radius) {
  const double cell_size = cell_size_for(radius);
  auto level = std::ranges::find(levels_, cell_size, &Level::cell_size);
  if (level == levels_.end()) level = levels_.insert(level, {cell_size, 0});
  level->largest_radius = std::max(level->largest_radius, radius);
  largest_radius_ = std::max(largest_radius_, radius);
  return *level;
}

void SphereGrid::unlink(std::uint32_t index) {
  std::uint32_t* link = &heads_[bucket(entries_[index].cell)];
  while (*link != index) link = &entries_[*link].next;
  *link = entries_[index].next;
  const auto level =
      std::ranges::find(levels_, cell_size_for(entries_[index].sphere.radius), &Level::cell_size);
  if (--level->count == 0) levels_.erase(level);
}

void SphereGrid::place(std::uint32_t index, const Sphere& sphere) {
  assert(index < entries_.size() && sphere.radius > 0);
  if (entries_[index].placed) unlink(index);
  Level& level = level_for(sphere.radius);
  ++level.count;
  const double cell_size = level.cell_size;
  const std::uint64_t cell = hash(cell_of(sphere.centre, cell_size), cell_size);
  entries_[index] = {sphere, cell, heads_[bucket(cell)], true};
  heads_[bucket(cell)] = index;
}

void SphereGrid::search_image(const Sphere& sphere, const Vec3& shift, const Visit& visit) const {
  const Sphere probe{sphere.centre - shift, sphere.radius};
  double cells = 0;
  for (const Level& level : levels_) {
    const double span = 2 * (probe.radius + level.largest_radius) / level.cell_size + 1;
    cells += span * span * span;
  }
  if (cells > static_cast<double>(entries_.size())) {
    for (std::uint32_t i = 0; i < entries_.size(); ++i)
      if (entries_[i].placed && overlap(probe, entries_[i].sphere)) visit(i, shift);
    return;
  }
  // The cells' lists are walked side by side and with no branches, since none could be foreseen.
  struct Walk {
    std::uint64_t cell;
    std::uint32_t entry;
  };
  constexpr std::size_t kMostWalks = 64;
  std::array<Walk, kMostWalks> walks;  // NOLINT(*-member-init): only the first `count` are read
  std::size_t count = 0;
  const auto finish_walks = [&] {
    while (count > 0) {
      std::array<std::uint32_t, kMostWalks> found;  // NOLINT(*-member-init): likewise
      std::size_t hits = 0;
      for (const auto [cell, index] : std::span(walks).first(std::exchange(count, 0))) {
        const Entry& entry = entries_[index];
        found[hits] = index;
        hits += static_cast<std::size_t>(overlap(probe, entry.sphere)) &
                static_cast<std::size_t>(entry.cell == cell);
        walks[count] = {cell, entry.next};
        count += static_cast<std::size_t>(entry.next != kNone);
      }
      for (const std::uint32_t index : std::span(found).first(hits)) visit(index, shift);
    }
  };
  for (const Level& level : levels_) {
    const double reach = probe.radius + level.largest_radius;
    const double size = level.cell_size;
    const Cell low = cell_of(probe.centre - reach, size);
    const Cell high = cell_of(probe.centre + reach, size);
    for_each_cell(low, {low.x, high.y, high.z}, [&](const Cell& first) {
      const std::uint64_t row = hash(first, size);
      for (std::uint64_t cell = row; cell - row <= static_cast<std::uint64_t>(high.x - low.x);
           ++cell) {
        walks[count] = {cell, heads_[bucket(cell)]};
        count += static_cast<std::size_t>(heads_[bucket(cell)] != kNone);
        if (count == kMostWalks) finish_walks();
      }
    });
  }
  finish_walks();
}

void SphereGrid::for_each_overlap(const Sphere& sphere, const Visit& visit) const {
  if (!period_) return search_image(sphere, Vec3(0), visit);
  const double reach = sphere.radius + largest_radius_;
  const auto image_of = [&](const Vec3& point) { return Cell(floor(point / *period_ + 0.5)); };
  for_each_cell(image_of(sphere.centre - reach), image_of(sphere.centre + reach),
                [&](const Cell& image) { search_image(sphere, Vec3(image) * *period_, visit); });
}

bool SphereGrid::overlaps_any(const Sphere& sphere) const {
  bool found = false;
  for_each_overlap(sphere, [&](std::uint32_t, const Vec3&) { found = true; });
  return found;
}

}  // namespace carom
