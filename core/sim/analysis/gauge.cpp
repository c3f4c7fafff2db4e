#include "core/sim/analysis/gauge.hpp"

#include <cmath>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/sim/analysis/period.hpp"

namespace carom {
namespace {

/// A peak and a crossing are found to these shares of the interval that holds them.
constexpr double kPeakTolerance = 1e-7;
constexpr double kCrossingTolerance = 1e-12;
/// A peak that could beat the record by no more than this share is rounding.
constexpr double kPeakNoise = 1e-12;

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Gauge::Gauge(const Frame& first, std::size_t index)
    : state_(index < first.readings.size() ? first.readings[index] : MeasureState()) {
  const Measure& measure = first.scene.measures[index];
  const std::string pointer = child_pointer("/measures", index);
  Compiled compiled{measure.take, measure.from,
                    Observable(measure.formula.text, first.scene, pointer + "/formula",
                               {.earlier_measures = index})};
  if (!trimmed(measure.when.text).empty())
    compiled.when.emplace(measure.when.text, first.scene, pointer + "/when",
                          Observable::Context{.earlier_measures = index});
  if (measure.take == Take::First && !compiled.when)
    throw InputError(at_pointer(pointer + "/when"), Problem::Value,
                     "a measure that takes the first needs a condition",
                     "give one, such as shot.impacts");
  measure_ = std::make_shared<const Compiled>(std::move(compiled));
}

double Gauge::signal(const Frame& frame) const {
  if (take() == Take::First) return (*measure_->when)(frame);
  return (take() == Take::Min ? -1 : 1) * measure_->formula(frame);
}

// If the signal is concave there, its two chords bound the peak.
std::optional<Gauge::Sample> Gauge::peak_above(double level, const Sample& latest,
                                               const Replay& replay) const {
  if (!earlier_[0]) return std::nullopt;
  const Sample& first = *earlier_[0];
  const Sample& best = *earlier_[1];
  const Vec2 rises(best.value - first.value, best.value - latest.value);
  const double ratio = (latest.time - best.time) / (best.time - first.time);
  const double bound = best.value + std::max(rises.x * ratio, rises.y / ratio);
  if (rises.x < 0 || rises.y < 0 || !(bound > level + kPeakNoise * std::abs(level)))
    return std::nullopt;
  const Sample peak = find_peak([&](double time) { return signal(replay(time)); },
                                {first, best, latest}, kPeakTolerance * (latest.time - first.time));
  return peak.value > level ? std::optional(peak) : std::nullopt;
}

double Gauge::crossing(const Sample& before, const Sample& after, const Replay& replay) const {
  return find_crossing([&](double time) { return signal(replay(time)); }, before, after,
                       kCrossingTolerance * (after.time - before.time));
}

void Gauge::seek_extreme(const Sample& latest, const Replay& replay) {
  const double sign = take() == Take::Min ? -1 : 1;
  const double record = std::max(state_.value ? sign * *state_.value : -kInfinity, latest.value);
  state_.value = sign * peak_above(record, latest, replay).value_or(Sample{0, record}).value;
}

void Gauge::seek_first(const Frame& frame, const Sample& latest, const Replay& replay) {
  if (latest.value > 0) {
    state_ = {if_finite(measure_->formula(
                  earlier_[1] ? replay(crossing(*earlier_[1], latest, replay)) : frame)),
              0, 1};
  } else if (const std::optional<Sample> peak = peak_above(0, latest, replay)) {
    state_ = {if_finite(measure_->formula(replay(crossing(*earlier_[0], *peak, replay)))), 0, 1};
  }
}

// A crossing counts once the signal has risen clear of rounding, which would cross all the time.
void Gauge::seek_period(const Frame& frame, const Sample& latest, const Replay& replay) {
  if (latest.value > 0 && earlier_[1] && earlier_[1]->value <= 0)
    state_.crossed_at = crossing(*earlier_[1], latest, replay);
  if (std::abs(latest.value) > measure_->formula.noise(frame)) track_period(state_, latest.value);
}

void Gauge::feed(const Frame& frame, double weight, const Replay& replay) {
  if (frame.scene.time < from()) return;
  if (take() == Take::Now) state_.value = if_finite(measure_->formula(frame));
  if (!is_watching() || (take() == Take::Mean && weight == 0)) return;
  const Sample latest{frame.scene.time, signal(frame)};
  if (!std::isfinite(latest.value)) {
    earlier_ = {};
    return;
  }
  if (take() == Take::Mean) {
    state_.sum += weight * latest.value;
    state_.weight += weight;
    state_.value = state_.sum / state_.weight;
  }
  if (take() == Take::Max || take() == Take::Min) seek_extreme(latest, replay);
  if (take() == Take::First) seek_first(frame, latest, replay);
  if (take() == Take::Period) seek_period(frame, latest, replay);
  earlier_ = {earlier_[1], latest};
}

}  // namespace carom
