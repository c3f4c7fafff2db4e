#pragma once

#include <vector>

namespace carom {

struct EigenPair {
  double value = 0;
  std::vector<double> vector;  ///< of unit length
};

/// Of a small symmetric matrix, given by rows, by Jacobi's rotations.
std::vector<EigenPair> symmetric_eigen(std::vector<std::vector<double>> matrix);

}  // namespace carom
