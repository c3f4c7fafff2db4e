#include "core/sim/analysis/sampler.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"

namespace carom {
namespace {

/// Of the interval that holds a crossing.
constexpr double kSectionTolerance = 1e-10;
/// A time within this share of an interval of a multiple of it is that multiple.
constexpr double kWholeIntervals = 1e-9;
/// Of a budget, for each frame that is sampled.
constexpr std::size_t kWorkOfSample = 20;

std::vector<double> even_times(const Frame& first, const SamplePlan& plan, double seconds) {
  const double interval = Observable(plan.every, first.scene, "/every")(first);
  if (!(interval > 0) || !((seconds - plan.from) / interval <= kMaxSamples))
    throw InputError({}, Problem::Limit,
                     fmt::format("a sample every {} s does not give from 1 to {} of them",
                                 shown_number(interval), with_commas(kMaxSamples)),
                     "give a longer interval");
  std::vector<double> times;
  const double skipped = std::ceil(plan.from / interval - kWholeIntervals);
  for (int i = 0;
       skipped + i <= seconds / interval + kWholeIntervals && times.size() <= kMaxSamples; ++i)
    times.push_back(std::min((skipped + i) * interval, seconds));
  return times;
}

}  // namespace

Sampler::Sampler(const Frame& first, const SamplePlan& plan, double seconds)
    : simulation_(first),
      from_(first.scene.time + plan.from),
      end_(first.scene.time + seconds),
      times_(plan.times),
      sample_interval_(sample_interval(first.scene)),
      columns_(plan.formulas.size()) {
  for (const std::string& formula : plan.formulas) formulas_.emplace_back(formula, first.scene, "");
  if (times_.empty() && !plan.when.empty()) when_.emplace(plan.when, first.scene, "/when");
  if (times_.empty() && !when_ && !plan.every.empty()) times_ = even_times(first, plan, seconds);
  for (double& time : times_) time += first.scene.time;
}

void Sampler::take(const Frame& frame) {
  for (std::size_t i = 0; i < formulas_.size() && columns_[i].size() <= kMaxSamples; ++i)
    columns_[i].push_back(formulas_[i](frame));
}

void Sampler::look_for_crossing(const Frame& frame) {
  const SignalSample latest{frame.scene.time, (*when_)(frame)};
  if (last_sample_ && latest.value > 0) {
    const auto replay = [&](double time) {
      Simulation copy = last_sample_->second;
      copy.advance(time);
      return copy.sample(time);
    };
    take(replay(find_crossing([&](double time) { return (*when_)(replay(time)); },
                              last_sample_->first, latest, kSectionTolerance * sample_interval_)));
  }
  last_sample_.reset();
  if (latest.value <= 0) last_sample_.emplace(latest, simulation_);
}

bool Sampler::advance(std::size_t budget) {
  const std::uint64_t limit = simulation_.work() + budget;
  for (std::size_t taken = 0; simulation_.work() + taken * kWorkOfSample < limit;
       ++taken, ++samples_taken_) {
    const double due = when_ ? from_ + static_cast<double>(samples_taken_) * sample_interval_
                       : samples_taken_ < times_.size() ? times_[samples_taken_]
                                                        : kNever;
    if (!simulation_.advance(std::min(due, end_), budget)) return false;
    if (when_) look_for_crossing(simulation_.sample(std::min(due, end_)));
    if (due > end_) return true;
    if (!when_) take(simulation_.sample(due));
  }
  return false;
}

}  // namespace carom
