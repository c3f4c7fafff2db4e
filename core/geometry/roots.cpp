#include "core/geometry/roots.hpp"

#include <cassert>

#include "core/geometry/tolerances.hpp"

namespace carom {
namespace {

/// Ascending times that cut an interval into pieces on which a polynomial is monotonic.
struct Cuts {
  std::array<double, 5> times{};
  int count = 0;

  void add(double time) { times[count++] = time; }
};

double evaluate(const Quartic& p, double t) {
  return p[0] + t * (p[1] + t * (p[2] + t * (p[3] + t * p[4])));
}

Quartic derivative(const Quartic& p) {
  return {p[1], 2 * p[2], 3 * p[3], 4 * p[4], 0};
}

/// The root of a polynomial that is monotonic and changes sign on [low, high]: Newton's method,
/// bisecting whenever it would leave the bracket.
double root_between(const Quartic& p, double low, double high) {
  assert(low <= high);
  const Quartic slope = derivative(p);
  const bool rising = evaluate(p, high) > evaluate(p, low);
  double t = (low + high) / 2;
  for (int round = 0; round < 200; ++round) {
    const double value = evaluate(p, t);
    if (value == 0) break;
    ((value > 0) == rising ? high : low) = t;
    double next = t - value / evaluate(slope, t);
    if (std::abs(next - t) <= kRootTolerance * t) break;
    if (!(next > low && next < high)) next = (low + high) / 2;
    if (next == t) break;
    t = next;
  }
  return t;
}

/// The turning points of `p` in (0, horizon), then the horizon. They are the roots of its
/// derivative, which lie one to a monotonic piece of that derivative.
Cuts monotonic_pieces(const Quartic& p, int degree, double horizon) {
  Cuts cuts;
  if (degree > 1) {
    const Quartic slope = derivative(p);
    const Cuts inner = monotonic_pieces(slope, degree - 1, horizon);
    double from = 0;
    for (int i = 0; i < inner.count; from = inner.times[i++]) {
      const double to = inner.times[i];
      if (evaluate(slope, from) * evaluate(slope, to) < 0) cuts.add(root_between(slope, from, to));
    }
  }
  cuts.add(horizon);
  return cuts;
}

}  // namespace

double time_to_close(Quartic gap, double horizon) {
  gap[0] = glm::max(gap[0], 0.0);
  const Cuts cuts = monotonic_pieces(gap, 4, horizon);
  double from = 0;
  for (int i = 0; i < cuts.count; from = cuts.times[i++]) {
    if (evaluate(gap, cuts.times[i]) >= 0) continue;
    return evaluate(gap, from) <= 0 ? from : root_between(gap, from, cuts.times[i]);
  }
  return kNever;
}

}  // namespace carom
