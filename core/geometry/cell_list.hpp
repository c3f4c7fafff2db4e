#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// Points sorted into cells at least `range` wide, so that any two within that range lie in the
/// same cell or in neighbours. Only the cells that hold something are kept.
class CellList {
 public:
  /// A run of `order`.
  struct Run {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  /// With a `period`, space wraps around a box about the origin.
  CellList(std::span<const Vec3> points, double range, const std::optional<Vec3>& period);

  /// The points' indices, cell by cell.
  const std::vector<std::uint32_t>& order() const { return order_; }
  std::size_t size() const { return keys_.size(); }
  Run cell(std::size_t index) const { return {starts_[index], starts_[index + 1]}; }
  /// Those of a cell's neighbours that come after it, so that each pair of cells is given once.
  void find_later_neighbours(std::size_t index, std::vector<Run>& runs) const;

 private:
  using Place = glm::vec<3, std::int64_t>;

  std::int64_t key_of(const Place& place) const {
    return (place.z * counts_.y + place.y) * counts_.x + place.x;
  }

  Place counts_;
  bool wraps_;
  std::vector<std::uint32_t> order_;
  std::vector<std::int64_t> keys_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace carom
