#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/base/rotation.hpp"

namespace carom {

/// One body's numbers in the state of SmoothMotion, or in its rate.
struct BodyNumbers {
  static constexpr std::size_t kCount = 13;

  Vec3 shift;  ///< since the substep began, which keeps its digits far from the origin
  Vec3 velocity;
  Quat orientation{0, 0, 0, 0};
  Vec3 spin;

  static BodyNumbers of(const std::vector<double>& y, std::size_t body) {
    const double* x = &y[kCount * body];
    return {
        {x[0], x[1], x[2]}, {x[3], x[4], x[5]}, {x[6], x[7], x[8], x[9]}, {x[10], x[11], x[12]}};
  }

  void store(std::vector<double>& y, std::size_t body) const {
    const Quat& q = orientation;
    std::ranges::copy(std::array{shift.x, shift.y, shift.z, velocity.x, velocity.y, velocity.z, q.w,
                                 q.x, q.y, q.z, spin.x, spin.y, spin.z},
                      &y[kCount * body]);
  }
};

// The ledger's two integrals follow the bodies.
inline double& input_in(std::vector<double>& y) {
  return y[y.size() - 2];
}
inline double& loss_in(std::vector<double>& y) {
  return y.back();
}

}  // namespace carom
