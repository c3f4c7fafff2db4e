#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace carom {

/// Solves symmetric positive semidefinite systems whose rows each begin near the diagonal, by
/// L·D·Lᵀ. A row that depends on those before it is left out, and its unknown is 0.
class SkylineMatrix {
 public:
  SkylineMatrix() = default;
  /// With the first column of each row.
  explicit SkylineMatrix(std::vector<std::uint32_t> firsts);

  /// Roughly the multiplications that factoring such a matrix takes.
  static double work_for(std::span<const std::uint32_t> firsts);

  void clear();
  /// The column is at most the row.
  double& at(std::uint32_t row, std::uint32_t column) {
    return values_[starts_[row] + column - firsts_[row]];
  }

  /// A row is dependent if its pivot is no more than `share` of its diagonal.
  void factor(double share);
  bool is_left_out(std::uint32_t row) const { return inverse_pivots_[row] == 0; }
  /// Replaces the right-hand side with the solution.
  void solve(std::span<double> x) const;

 private:
  const double* row_of(std::uint32_t row) const { return &values_[starts_[row]]; }

  std::vector<std::uint32_t> firsts_;
  std::vector<std::size_t> starts_;
  std::vector<double> values_;
  std::vector<double> inverse_pivots_;
};

}  // namespace carom
