#include "core/base/bracketing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace carom {

// Chandrupatla's method (1997): inverse quadratic interpolation where the last three samples allow
// it, and otherwise halving.
double find_crossing(const Signal& signal, SignalSample before, SignalSample after,
                     double tolerance) {
  SignalSample& newest = before;
  SignalSample& opposite = after;
  for (double share = 0.5; std::abs(opposite.time - newest.time) > tolerance;) {
    const double span = opposite.time - newest.time;
    const double least =
        std::min(0.5, std::max(tolerance / 2, std::nextafter(newest.time, HUGE_VAL) - newest.time) /
                          std::abs(span));
    const double time = newest.time + std::clamp(share, least, 1 - least) * span;
    if (time == newest.time || time == opposite.time) break;
    const SignalSample next{time, signal(time)};
    if ((next.value > 0) != (newest.value > 0)) std::swap(newest, opposite);
    const auto [c, at_c] = std::exchange(newest, next);
    const auto [a, at_a] = newest;
    const auto [b, at_b] = opposite;
    const double along = (a - b) / (c - b);
    const double rise = (at_a - at_b) / (at_c - at_b);
    share = rise * rise < along && (1 - rise) * (1 - rise) < 1 - along
                ? at_a / (at_b - at_a) * at_c / (at_b - at_c) +
                      (c - a) / (b - a) * at_a / (at_c - at_a) * at_b / (at_c - at_b)
                : 0.5;
  }
  return std::max(newest.time, opposite.time);
}

// After Brent (1973): the top of the parabola through the three, for as long as that keeps halving
// its moves, and otherwise the golden section.
SignalSample find_peak(const Signal& signal, std::array<SignalSample, 3> samples,
                       double tolerance) {
  auto& [low, best, high] = samples;
  std::array<double, 2> moves{HUGE_VAL, HUGE_VAL};
  while (high.time - low.time > tolerance) {
    const double back = low.time - best.time;
    const double ahead = high.time - best.time;
    const double wider = ahead > -back ? ahead : back;
    const double weight_back = (best.value - high.value) * back;
    const double weight_ahead = (best.value - low.value) * ahead;
    double move = (weight_ahead * ahead - weight_back * back) / (2 * (weight_ahead - weight_back));
    if (!(std::abs(move) < moves[0] / 2)) move = (2 - std::numbers::phi) * wider;
    moves = {moves[1], std::abs(move)};
    if (std::abs(move) < tolerance / 4) move = std::copysign(tolerance / 4, wider);
    const double time = best.time + move;
    if (time <= low.time || time == best.time || time >= high.time) break;
    const SignalSample next{time, signal(time)};
    if (next.value > best.value)
      (move > 0 ? low : high) = std::exchange(best, next);
    else
      (move > 0 ? high : low) = next;
  }
  return best;
}

}  // namespace carom
