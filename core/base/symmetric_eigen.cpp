#include "core/base/symmetric_eigen.hpp"

#include <cmath>
#include <tuple>

namespace carom {
namespace {

constexpr int kMostEigenSweeps = 40;
/// A term off the diagonal is left if it is under this share of the two on it.
constexpr double kNegligibleTerm = 1e-15;

void mix_pair(double& a, double& b, double cosine, double sine) {
  std::tie(a, b) = std::pair(cosine * a - sine * b, sine * a + cosine * b);
}

/// Clears the term (p, q). Returns whether there was one.
bool rotate_away(std::vector<std::vector<double>>& matrix, std::vector<EigenPair>& pairs,
                 std::size_t p, std::size_t q) {
  if (!(std::abs(matrix[p][q]) >
        kNegligibleTerm * (std::abs(matrix[p][p]) + std::abs(matrix[q][q]))))
    return false;
  const double theta = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
  const double tangent =
      std::copysign(1.0, theta) / (std::abs(theta) + std::sqrt(theta * theta + 1));
  const double cosine = 1 / std::sqrt(tangent * tangent + 1);
  for (std::vector<double>& row : matrix) mix_pair(row[p], row[q], cosine, cosine * tangent);
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    mix_pair(matrix[p][i], matrix[q][i], cosine, cosine * tangent);
    mix_pair(pairs[p].vector[i], pairs[q].vector[i], cosine, cosine * tangent);
  }
  matrix[p][q] = matrix[q][p] = 0;
  return true;
}

}  // namespace

std::vector<EigenPair> symmetric_eigen(std::vector<std::vector<double>> matrix) {
  std::vector<EigenPair> pairs(matrix.size(), {0, std::vector<double>(matrix.size())});
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i].vector[i] = 1;
  bool has_turned = true;
  for (int sweep = 0; sweep < kMostEigenSweeps && has_turned; ++sweep) {
    has_turned = false;
    for (std::size_t p = 0; p < matrix.size(); ++p)
      for (std::size_t q = p + 1; q < matrix.size(); ++q)
        has_turned = rotate_away(matrix, pairs, p, q) || has_turned;
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i].value = matrix[i][i];
  return pairs;
}

}  // namespace carom
