#include "core/sim/methods/events/shell_grid.hpp"

namespace carom {

ShellGrid::ShellGrid(const Vec3& box, bool wraps, double diameter, std::size_t shells)
    : box_(box), diameter_(diameter), counts_(box / (diameter * kReach)), places_(shells) {
  int stride = 1;
  for (int axis = 0; axis < 3; stride *= counts_[axis++]) {
    const int count = counts_[axis];
    const float period = wraps ? static_cast<float>(box[axis] / diameter) : kFar / 2;
    for (int i = -1; i <= count; ++i)
      layers_[axis].push_back({(i + count) % count * stride, i < 0        ? -period
                                                             : i == count ? period
                                                                          : 0});
  }
  blocks_.resize(stride);
}

void ShellGrid::place(Index shell, const Vec3& centre) {
  std::optional<std::uint32_t>& place = places_[shell];
  if (place) blocks_[*place / kFloatWidth].centres.x[*place % kFloatWidth] = kFar;
  const glm::ivec3 cell = cell_of(centre);
  const auto free_lanes = [&](std::uint32_t block) {
    return positive_lanes(blocks_[block].centres.x - kFar / 2);
  };
  std::uint32_t block = cell.x + counts_.x * (cell.y + counts_.y * cell.z);
  for (; free_lanes(block) == 0; block = blocks_[block].next) {
    if (blocks_[block].next != 0) continue;
    blocks_[block].next = static_cast<std::uint32_t>(blocks_.size());
    blocks_.emplace_back();
  }
  const int lane = std::countr_zero(free_lanes(block));
  blocks_[block].centres.set(lane, centre / diameter_);
  blocks_[block].shells[lane] = shell;
  place = static_cast<std::uint32_t>(block * kFloatWidth + lane);
}

}  // namespace carom
