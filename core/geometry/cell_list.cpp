#include "core/geometry/cell_list.hpp"

#include <algorithm>

namespace carom {
namespace {

/// Along one axis, so that a key fits in 63 bits.
constexpr double kMostCells = 1 << 20;

}  // namespace

CellList::CellList(std::span<const Vec3> points, double range, const std::optional<Vec3>& period)
    : wraps_(period.has_value()) {
  Bounds bounds;
  for (const Vec3& point : points) bounds.include(point);
  if (period) bounds = {-*period / 2.0, *period / 2.0};
  Vec3 counts = clamp(floor(bounds.size() / range), 1.0, kMostCells);
  for (int axis = 0; axis < 3; ++axis)  // or a cell would be its neighbour's neighbour twice over
    if (counts[axis] < 3) counts[axis] = 1;
  counts_ = counts;
  const Vec3 scale = counts / max(bounds.size(), std::numeric_limits<double>::min());
  std::vector<std::pair<std::int64_t, std::uint32_t>> sorted;
  sorted.reserve(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const Vec3 point = period ? nearest_image(points[i], *period) : points[i];
    sorted.emplace_back(key_of(min((point - bounds.low) * scale, counts - 1.0)), i);
  }
  std::ranges::sort(sorted);
  for (const auto& [key, point] : sorted) {
    if (keys_.empty() || keys_.back() != key) {
      keys_.push_back(key);
      starts_.push_back(static_cast<std::uint32_t>(order_.size()));
    }
    order_.push_back(point);
  }
  starts_.push_back(static_cast<std::uint32_t>(order_.size()));
}

void CellList::find_later_neighbours(std::size_t index, std::vector<Run>& runs) const {
  const std::int64_t own = keys_[index];
  const Place place(own % counts_.x, own / counts_.x % counts_.y, own / (counts_.x * counts_.y));
  runs.clear();
  for (int side = 0; side < 27; ++side) {
    const Place offset(side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1);
    const Place other = wraps_ ? (place + offset + counts_) % counts_ : place + offset;
    const bool is_there =
        other == clamp(other, Place(0), counts_ - Place(1)) && all(lessThan(abs(offset), counts_));
    if (!is_there || key_of(other) <= own) continue;
    const auto found = std::lower_bound(keys_.begin() + static_cast<std::ptrdiff_t>(index),
                                        keys_.end(), key_of(other));
    if (found == keys_.end() || *found != key_of(other)) continue;
    const Run run = cell(found - keys_.begin());
    if (!runs.empty() && runs.back().end == run.first)
      runs.back().end = run.end;
    else
      runs.push_back(run);
  }
}

}  // namespace carom
