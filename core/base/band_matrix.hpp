#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom {

/// Solves symmetric positive semidefinite systems whose terms lie near the diagonal, by L·D·Lᵀ. A
/// row that depends on those before it is left out, and its unknown is 0.
class BandMatrix {
 public:
  /// Shapes it, from the first column of each row. Returns roughly the multiplications that
  /// factoring it takes.
  double lay_out(std::span<const std::uint32_t> firsts);

  /// Sets every term to 0, as it must be before it is filled.
  void clear();
  /// From the diagonal down.
  double* column(std::uint32_t index) { return &values_[starts_[index]]; }

  /// A row is dependent if its pivot is no more than `share` of its diagonal.
  void factor(double share);
  bool is_left_out(std::uint32_t row) const { return inverse_pivots_[row] == 0; }
  /// Replaces the right-hand side with the solution.
  void solve(std::span<double> x) const;
  /// The most by which factoring shrank a term of the diagonal, and so magnified rounding.
  double worst_cancellation() const { return worst_cancellation_; }

 private:
  double worst_cancellation_ = 1;
  std::vector<std::uint32_t> heights_;  ///< of each column, with its diagonal
  std::vector<std::size_t> starts_;
  std::vector<double>
      values_;  ///< each column ends in zeros, so that it can be taken four at a time
  std::vector<double> inverse_pivots_;
};

}  // namespace carom
