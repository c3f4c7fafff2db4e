#include "core/sim/methods/smooth/poles.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace carom {

bool has_pole(const std::function<double(double share)>& size) {
  constexpr double kGolden = std::numbers::phi - 1;
  constexpr int kSectionsPerRound = 11;  // which narrow the bracket 200 times
  constexpr int kRounds = 2;
  constexpr double kLeastGrowth = 1.5;  // in each of them
  double outer = 0;
  double other = 1;
  double inner = kGolden;  // the best so far, which lies nearer to `other`
  double best = size(inner);
  for (int round = 0; round < kRounds; ++round) {
    const double before = best;
    for (int section = 0; section < kSectionsPerRound; ++section) {
      const double probe = other + kGolden * (outer - other);
      if (const double found = size(probe); found > best) {
        other = std::exchange(inner, probe);
        best = found;
      } else {
        outer = std::exchange(other, probe);
      }
      if (std::abs(inner - outer) < std::abs(inner - other)) std::swap(outer, other);
    }
    if (!(best > kLeastGrowth * before)) return false;
  }
  return true;
}

}  // namespace carom
