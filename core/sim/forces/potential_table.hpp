#pragma once

#include <bit>
#include <functional>
#include <optional>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// A pair potential U at one distance r.
struct PotentialAt {
  double energy = 0;
  double slope_over_r = 0;  ///< U′/r
  double curvature = 0;     ///< U″
};

/// A potential as cubic Hermite pieces in s = r², as molecular dynamics tabulates them. The pieces
/// grow with s, so the relative error is the same throughout: about 1e-9 for r⁻¹². The force is the
/// exact slope of the energy.
class PotentialTable {
 public:
  PotentialTable(double range, const std::function<PotentialAt(double r)>& exact)
      : first_(index_of(range * range) - kOctaves * (std::uint64_t{1} << kBitsPerOctave)) {
    PotentialAt low = exact(std::sqrt(start_of(first_)));
    for (std::uint64_t i = first_; i <= index_of(range * range); ++i) {
      const double width = start_of(i + 1) - start_of(i);
      const PotentialAt high = exact(std::sqrt(start_of(i + 1)));
      const double chord = (high.energy - low.energy) / width;
      const Vec2 slopes = Vec2(low.slope_over_r, high.slope_over_r) / 2.0;
      pieces_.emplace_back(low.energy, slopes.x, (3 * chord - 2 * slopes.x - slopes.y) / width,
                           (slopes.x + slopes.y - 2 * chord) / (width * width));
      low = high;
    }
  }

  /// Nothing where the table does not reach, or the potential is not finite.
  std::optional<PotentialAt> at(double square) const {
    const std::uint64_t index = index_of(square);
    if (index - first_ >= pieces_.size()) return std::nullopt;
    const glm::dvec4& c = pieces_[static_cast<std::size_t>(index - first_)];
    const double x = square - start_of(index);
    const double slope = c[1] + x * (2 * c[2] + 3 * x * c[3]);
    if (!std::isfinite(slope)) return std::nullopt;
    return PotentialAt{c[0] + x * (c[1] + x * (c[2] + x * c[3])), 2 * slope,
                       2 * slope + 8 * square * (c[2] + 3 * x * c[3])};
  }

 private:
  static constexpr std::uint64_t kOctaves = 10;
  static constexpr unsigned kBitsPerOctave = 8;
  static constexpr unsigned kDroppedBits = 52 - kBitsPerOctave;

  // A double's exponent and leading bits number its piece.
  static std::uint64_t index_of(double square) {
    return std::bit_cast<std::uint64_t>(square) >> kDroppedBits;
  }
  static double start_of(std::uint64_t index) {
    return std::bit_cast<double>(index << kDroppedBits);
  }

  std::uint64_t first_;
  std::vector<glm::dvec4> pieces_;
};

}  // namespace carom
