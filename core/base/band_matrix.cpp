#include "core/base/band_matrix.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/base/simd.hpp"

namespace carom {
namespace {

void subtract_multiple(double factor, const double* from, std::uint32_t count, double* to) {
  for (std::uint32_t i = 0; i < count; i += kSimdWidth) {
    SimdDouble source;
    SimdDouble target;
    std::memcpy(&source, from + i, sizeof(source));
    std::memcpy(&target, to + i, sizeof(target));
    target -= factor * source;
    std::memcpy(to + i, &target, sizeof(target));
  }
}

}  // namespace

// No column ends above the one before it.
double BandMatrix::lay_out(std::span<const std::uint32_t> firsts) {
  heights_.assign(firsts.size(), 1);
  for (std::uint32_t row = 0; row < firsts.size(); ++row)
    heights_[firsts[row]] = row - firsts[row] + 1;
  starts_.assign(1, 0);
  double work = 0;
  for (std::size_t i = 0; i < heights_.size(); ++i) {
    if (i > 0) heights_[i] = std::max(heights_[i], heights_[i - 1] - 1);
    starts_.push_back(starts_.back() + heights_[i] + kSimdWidth - 1);
    work += 0.5 * heights_[i] * heights_[i];
  }
  inverse_pivots_.resize(firsts.size());
  return work;
}

void BandMatrix::clear() {
  values_.assign(starts_.back(), 0);
}

// Each pivot updates the columns to its right, and its own column is left holding L·D.
void BandMatrix::factor(double share) {
  const auto size = static_cast<std::uint32_t>(heights_.size());
  for (std::uint32_t j = 0; j < size; ++j) inverse_pivots_[j] = *column(j);  // until its turn
  worst_cancellation_ = 1;
  for (std::uint32_t j = 0; j < size; ++j) {
    const double* own = column(j);
    const double inverse = *own > share * inverse_pivots_[j] ? 1 / *own : 0;
    worst_cancellation_ =
        std::max(worst_cancellation_, inverse * std::exchange(inverse_pivots_[j], inverse));
    for (std::uint32_t i = 1; inverse != 0 && i < heights_[j]; ++i)
      if (own[i] != 0) subtract_multiple(own[i] * inverse, own + i, heights_[j] - i, column(j + i));
  }
}

void BandMatrix::solve(std::span<double> x) const {
  for (std::size_t j = 0; j < heights_.size(); ++j) {
    const double scaled = x[j] * inverse_pivots_[j];
    for (std::uint32_t i = 1; scaled != 0 && i < heights_[j]; ++i)
      x[j + i] -= scaled * values_[starts_[j] + i];
  }
  for (std::size_t j = heights_.size(); j-- > 0;) {
    double sum = x[j];
    for (std::uint32_t i = heights_[j]; !is_left_out(static_cast<std::uint32_t>(j)) && i-- > 1;)
      sum -= values_[starts_[j] + i] * x[j + i];
    x[j] = sum * inverse_pivots_[j];
  }
}

}  // namespace carom
