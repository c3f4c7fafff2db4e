#pragma once

#include <array>

#include "core/base/vec.hpp"

namespace carom {

/// When gap + rate·t + ½·acceleration·t² next falls through zero, for t ≥ 0. A gap that rounding
/// has left negative counts as zero: it closes now if it is closing, and not while it opens.
/// Each branch uses the form of the root that has no cancellation.
inline double time_to_close(double gap, double rate, double acceleration) {
  gap = glm::max(gap, 0.0);
  if (acceleration == 0) return rate < 0 ? gap / -rate : kNever;
  const double discriminant = rate * rate - 2 * acceleration * gap;
  if (discriminant < 0) return kNever;
  if (rate < 0) return 2 * gap / (std::sqrt(discriminant) - rate);
  return acceleration < 0 ? (rate + std::sqrt(discriminant)) / -acceleration : kNever;
}

/// Coefficients, from the constant term up.
using Quartic = std::array<double, 5>;

/// The same question for a quartic gap, up to a finite `horizon`.
double time_to_close(Quartic gap, double horizon);

}  // namespace carom
