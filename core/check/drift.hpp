#pragma once

#include "core/base/vec.hpp"

namespace carom {

/// Adds up one object's small misses. A wrong force, or a method of the first order, is off by too
/// little to see in one interval, but always the same way.
class Drift {
 public:
  /// No one miss counts for more than a share of the tolerance, so that it takes several.
  void add(const Vec3& miss, double noise, double tolerance) {
    sum_ += miss * std::min(1.0, tolerance / (2.5 * length(miss) + 1e-300));
    variance_ += squared(std::min(noise, 1e6));
  }
  bool passes(double tolerance) const { return size() > tolerance + 2 * std::sqrt(variance_); }
  double size() const { return length(sum_); }

 private:
  Vec3 sum_;
  double variance_ = 0;  ///< that rounding explains
};

}  // namespace carom
