#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/base/rotation.hpp"

namespace carom {

/// Some numbers as polynomials of time, through one step of an integrator.
struct DenseOutput {
  static constexpr std::size_t kTerms = 8;
  using Polynomial = std::array<double, kTerms>;  ///< in the share of the step, constant term first

  double seconds = 0;
  std::vector<Polynomial> numbers;

  double at(std::size_t index, double time) const {
    const double share = time / seconds;
    double sum = 0;
    for (std::size_t k = kTerms; k-- > 0;) sum = sum * share + numbers[index][k];
    return sum;
  }
  double rate_at(std::size_t index, double time) const {
    const double share = time / seconds;
    double sum = 0;
    for (std::size_t k = kTerms; k-- > 1;)
      sum = sum * share + static_cast<double>(k) * numbers[index][k];
    return sum / seconds;
  }

  // The same for three numbers from the first.
  Vec3 vector_at(std::size_t first, double time) const {
    return {at(first, time), at(first + 1, time), at(first + 2, time)};
  }
  Vec3 vector_rate_at(std::size_t first, double time) const {
    return {rate_at(first, time), rate_at(first + 1, time), rate_at(first + 2, time)};
  }

  /// The most that such a vector, or one of its derivatives, can be within the step.
  double vector_bound(std::size_t first, std::size_t derivative) const {
    Vec3 sum;
    for (std::size_t k = derivative; k < kTerms; ++k) {
      double factor = 1;
      for (std::size_t j = 0; j < derivative; ++j) factor *= static_cast<double>(k - j) / seconds;
      sum += factor * abs(Vec3(numbers[first][k], numbers[first + 1][k], numbers[first + 2][k]));
    }
    return length(sum);
  }
};

/// Where a body's numbers stand among an integrator's, from its first.
struct BodyNumbers {
  static constexpr std::size_t kShift = 0;  ///< since the step began, which keeps its digits
  static constexpr std::size_t kVelocity = 3;
  static constexpr std::size_t kSpin = 6;
  static constexpr std::size_t kOrientation = 9;  ///< x, y, z and w

  /// One that no torque can reach has only its shift and velocity.
  static constexpr std::uint32_t count(bool turns) { return turns ? 13 : 6; }
};

}  // namespace carom
