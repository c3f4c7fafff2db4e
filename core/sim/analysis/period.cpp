#include "core/sim/analysis/period.hpp"

#include <cmath>
#include <utility>

namespace carom {
namespace {

/// A lobe is small below this share of the last that was not. A pendulum's sideways velocity has
/// lobes of up to 0.272 while it is above its pivot.
constexpr double kSmallLobe = 1.0 / 3;
/// So many small lobes in a row, between tall ones, are a ripple. One alone is a lopsided cycle.
constexpr int kLobesInRipple = 2;
constexpr std::size_t kMostCrossingsInCycle = 6;
/// Cycles are alike within the first of these, and unlike beyond the second. Each is a share of the
/// period and a share of the height. Heights are only sampled, and may be 14% low.
constexpr Vec2 kAlike(1e-4, 0.05);
constexpr Vec2 kUnlike(1e-2, 0.2);

/// The most that the latest `count` intervals and heights differ from those `lag` before them.
Vec2 mismatch_at(const SharedList<Vec2>& crossings, std::size_t count, std::size_t lag) {
  const auto shape = [&](std::size_t i) {
    return Vec2(crossings[i].x - crossings[i - 1].x, crossings[i].y);
  };
  Vec2 most(0);
  for (std::size_t i = crossings.size() - count; i < crossings.size(); ++i)
    most = max(most, abs(shape(i) - shape(i - lag)));
  return most;
}

/// The length of a pattern of unlike intervals or heights that has just come twice.
std::optional<double> repeated_pattern(const SharedList<Vec2>& crossings) {
  const std::size_t last = crossings.size() - 1;
  double height = crossings[last].y;
  for (std::size_t count = 2; 2 * count <= last; ++count) {
    height = std::max(height, crossings[last + 1 - count].y);
    const Vec2 size(crossings[last].x - crossings[last - count].x, height);
    if (all(lessThanEqual(mismatch_at(crossings, count, count), kAlike * size)) &&
        any(greaterThan(mismatch_at(crossings, count, 1), kUnlike * size)))
      return size.x;
  }
  return std::nullopt;
}

void count_crossing(MeasureState& state, double time) {
  std::vector<Vec2>& latest = state.crossings.edit();
  latest.emplace_back(time, state.height);
  if (latest.size() > 2 * kMostCrossingsInCycle + 1) latest.erase(latest.begin());
  if (state.weight == 0)
    state.sum = time;
  else
    state.value = repeated_pattern(state.crossings).value_or((time - state.sum) / state.weight);
  ++state.weight;
}

void restart_count(MeasureState& state) {
  state.value.reset();
  state.weight = 0;
  state.crossings = {};
}

bool is_in_tall_lobe(const MeasureState& state) {
  return std::abs(state.lobe) >= kSmallLobe * state.height;
}

void follow_lobe(MeasureState& state, double value) {
  if (value * state.lobe < 0) {
    const bool was_tall = is_in_tall_lobe(state);
    state.small_lobes = was_tall ? 0 : std::min(state.small_lobes + 1, kLobesInRipple);
    if (was_tall) state.height = std::abs(state.lobe);
    state.lobe = 0;
  }
  if (std::abs(value) > std::abs(state.lobe)) state.lobe = value;
}

/// Whether the last rise through 0 is known to be no ripple.
bool is_crossing_sure(const MeasureState& state, double value) {
  if (is_in_tall_lobe(state)) return value > 0 || state.small_lobes == 1;
  if (state.has_ripples) return false;
  // Small lobes that go on are the heavily damped end of a swing.
  const bool has_peaked = std::abs(value) < std::abs(state.lobe);
  return state.small_lobes == 0 ? value > 0 : state.small_lobes == kLobesInRipple && has_peaked;
}

}  // namespace

void track_period(MeasureState& state, double value) {
  follow_lobe(state, value);
  if (is_in_tall_lobe(state) && state.small_lobes == kLobesInRipple) {
    if (!std::exchange(state.has_ripples, true)) restart_count(state);
    if (value < 0) state.crossed_at.reset();
  }
  // The signal may have begun in a ripple.
  if (state.weight == 1 && value < 0 && state.height < kSmallLobe * -value) restart_count(state);
  if (state.crossed_at && is_crossing_sure(state, value))
    count_crossing(state, *std::exchange(state.crossed_at, std::nullopt));
}

}  // namespace carom
