#pragma once

#include <span>

#include "core/base/simd_vec.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// One thread's share of the links, in batches of four. The links of a batch join four neighbouring
/// balls to four others, a + i to b + i, so that both ends load whole. Recipes number their balls
/// in rows, which fills nearly every lane; any other numbering only leaves more lanes empty.
struct LinkChunk {
  /// The relaxed length of an empty lane.
  static constexpr double kNoLink = kInfinity;

  /// Counted from `first_ball`; `a` is a multiple of four.
  struct Ends {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
  };
  /// Batches that are made of the same stuff.
  struct Run {
    double stiffness = 0;
    double snap = 0;
    std::size_t end = 0;
  };

  std::vector<Run> runs;
  std::vector<Ends> ends;
  std::vector<SimdStorage> relaxed;
  // As the last pull found them.
  std::vector<SimdStorage> lengths;
  std::vector<SimdStorage> growths;                          ///< since the pull before
  std::vector<SimdStorage> hysteresis;                       ///< the tension that it took away
  std::vector<std::array<std::uint32_t, kSimdWidth>> links;  ///< each lane's place in the scene
  std::size_t first_ball = 0;                                ///< a multiple of four
  Vec3Soa forces;  ///< its own sums, for the balls from the first on
  double dissipated = 0;
  bool is_overstretched = false;
};

/// A link that has not snapped, with its ends numbered within its structure.
struct StructureLink {
  std::uint32_t index = 0;  ///< in the scene
  std::array<std::uint32_t, 2> ends{};
  double stiffness = 0;
  double relaxed = 0;
  double snap = 0;  ///< the longest that it can be, in relaxed lengths
  double length = 0;
};

/// Shares out the links, in a way that depends on them alone.
std::vector<LinkChunk> chunks_of_links(std::span<const StructureLink> links);

}  // namespace carom
