#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/simd_float.hpp"
#include "core/base/vec.hpp"

namespace carom {

/// The centres of equal shells, in cells as wide as a shell. They are kept in single precision,
/// eight to a block, so that a cell is searched in one step.
class ShellGrid {
 public:
  using Index = std::uint16_t;

  /// Each side of the box must be over twice `diameter`.
  ShellGrid(const Vec3& box, bool wraps, double diameter, std::size_t shells);

  void place(Index shell, const Vec3& centre);

  /// Calls visit(other) for each shell that overlaps one at `centre`, or all but does.
  template <class Visit>
  void for_each_overlap(const Vec3& centre, const Visit& visit) const {
    const glm::ivec3 middle = cell_of(centre);
    const glm::vec3 at = centre / diameter_;
    for (int z = middle.z; z < middle.z + 3; ++z)
      for (int y = middle.y; y < middle.y + 3; ++y)
        for (int x = middle.x; x < middle.x + 3; ++x)
          search(layers_[0][x].offset + layers_[1][y].offset + layers_[2][z].offset,
                 at - glm::vec3(layers_[0][x].shift, layers_[1][y].shift, layers_[2][z].shift),
                 visit);
  }

  std::size_t bytes() const {
    return blocks_.size() * sizeof(Block) + places_.size() * sizeof(places_[0]);
  }

 private:
  /// Where an empty lane's centre is, and a cell beyond a solid wall, in diameters.
  static constexpr float kFar = 1e9F;
  /// In diameters: far more than single precision loses in any box of so few shells.
  static constexpr float kReach = 1.001F;

  struct alignas(64) Block {
    SimdFloat3 centres{SimdFloat{} + kFar};
    std::array<Index, kFloatWidth> shells{};
    std::uint32_t next = 0;  ///< the cell's next block, if it is not 0
  };

  /// A layer of cells along one axis, or its image beyond a wall.
  struct Layer {
    int offset = 0;  ///< into the blocks
    float shift = 0;
  };

  glm::ivec3 cell_of(const Vec3& centre) const {
    return clamp(glm::ivec3((centre / box_ + 0.5) * Vec3(counts_)), glm::ivec3(0), counts_ - 1);
  }

  template <class Visit>
  void search(std::uint32_t cell, const glm::vec3& at, const Visit& visit) const {
    do {
      const Block& block = blocks_[cell];
      const SimdFloat3 apart{block.centres.x - at.x, block.centres.y - at.y,
                             block.centres.z - at.z};
      for (std::uint32_t lanes = positive_lanes(kReach * kReach - dot(apart, apart)); lanes != 0;
           lanes &= lanes - 1)
        visit(block.shells[std::countr_zero(lanes)]);
      cell = block.next;
    } while (cell != 0);
  }

  Vec3 box_;
  double diameter_;
  glm::ivec3 counts_;
  std::array<std::vector<Layer>, 3> layers_;  ///< with one more at each end
  std::vector<Block> blocks_;                 ///< each cell's first, and then any others
  std::vector<std::optional<std::uint32_t>>
      places_;  ///< of each shell, in lanes from the first block's first
};

}  // namespace carom
