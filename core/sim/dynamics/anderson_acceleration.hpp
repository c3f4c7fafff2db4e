#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/band_matrix.hpp"

namespace carom {

/// Hastens an iteration x ← g(x) by Anderson's method: the next x is the mix of the last few g(x)
/// whose residuals g(x) − x cancel best.
class AndersonAcceleration {
 public:
  void clear() { count_ = 0; }
  /// Replaces g(x) with the next x.
  void next(std::span<const double> x, std::span<double> image);

 private:
  static constexpr std::size_t kMemory = 4;

  struct Iterate {
    std::vector<double> image;
    std::vector<double> residual;
  };

  std::array<Iterate, kMemory + 1> history_;  ///< the newest first
  std::size_t count_ = 0;
  double last_residual_ = 0;  ///< squared
  BandMatrix matrix_;
};

}  // namespace carom
