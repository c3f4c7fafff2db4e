#include "core/base/skyline.hpp"

#include <algorithm>
#include <numeric>

namespace carom {

SkylineMatrix::SkylineMatrix(std::vector<std::uint32_t> firsts)
    : firsts_(std::move(firsts)), starts_{0}, inverse_pivots_(firsts_.size()) {
  for (std::uint32_t row = 0; row < firsts_.size(); ++row)
    starts_.push_back(starts_.back() + row - firsts_[row] + 1);
  values_.resize(starts_.back());
}

double SkylineMatrix::work_for(std::span<const std::uint32_t> firsts) {
  double work = 0;
  for (std::uint32_t row = 0; row < firsts.size(); ++row)
    work += 0.5 * (row - firsts[row]) * (row - firsts[row]);
  return work;
}

void SkylineMatrix::clear() {
  std::ranges::fill(values_, 0);
}

// Crout's order: a row first holds L·D, and is then divided by the pivots.
void SkylineMatrix::factor(double share) {
  for (std::uint32_t i = 0; i < firsts_.size(); ++i) {
    const std::uint32_t first = firsts_[i];
    double* row = &values_[starts_[i]];
    const double diagonal = row[i - first];
    inverse_pivots_[i] = 0;
    if (diagonal == 0) continue;
    for (std::uint32_t j = first + 1; j < i; ++j) {
      const std::uint32_t from = std::max(first, firsts_[j]);
      if (!is_left_out(j))
        row[j - first] -= std::inner_product(row + (from - first), row + (j - first),
                                             row_of(j) + (from - firsts_[j]), 0.0);
    }
    double pivot = diagonal;
    for (std::uint32_t j = first; j < i; ++j) {
      const double scaled = row[j - first] * inverse_pivots_[j];
      pivot -= scaled * row[j - first];
      row[j - first] = scaled;
    }
    if (pivot > share * diagonal) inverse_pivots_[i] = 1 / pivot;
  }
}

void SkylineMatrix::solve(std::span<double> x) const {
  const auto size = static_cast<std::uint32_t>(firsts_.size());
  for (std::uint32_t i = 0; i < size; ++i)
    x[i] = is_left_out(i) ? 0 : x[i] - std::inner_product(&x[firsts_[i]], &x[i], row_of(i), 0.0);
  for (std::uint32_t i = 0; i < size; ++i) x[i] *= inverse_pivots_[i];
  for (std::uint32_t i = size; i-- > 0;)
    for (std::uint32_t j = firsts_[i]; j < i; ++j) x[j] -= row_of(i)[j - firsts_[i]] * x[i];
}

}  // namespace carom
