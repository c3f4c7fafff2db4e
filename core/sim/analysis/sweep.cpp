#include "core/sim/analysis/sweep.hpp"

#include <fmt/format.h>

#include "core/base/parallel.hpp"
#include "core/base/words.hpp"
#include "core/sim/analysis/sampler.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"

namespace carom {
namespace {

/// More than any machine has cores. Each takes the next run that is left.
constexpr std::size_t kSweepWorkers = 256;
constexpr std::size_t kWorkBetweenPolls = 5000;
/// A range within this share of a whole number of steps has that many.
constexpr double kWholeSteps = 1e-9;

void check_run_count(double runs) {
  if (!(runs <= kMaxSweepRuns))
    throw InputError({}, Problem::Limit,
                     fmt::format("that is {} runs, past the limit of {}", shown_number(runs),
                                 with_commas(kMaxSweepRuns)),
                     "use fewer values");
}

}  // namespace

SweepAxis SweepAxis::in_steps(std::string parameter, const Interval& range, double step) {
  const double steps =
      range.low == range.high ? 0 : std::ceil((range.high - range.low) / step * (1 - kWholeSteps));
  if (step == 0 || (range.high - range.low) * step < 0)
    throw InputError({}, Problem::Value, "that step never gets from the first value to the last",
                     "give the low value first, and a step above 0");
  check_run_count(steps + 1);
  SweepAxis axis{std::move(parameter)};
  for (int i = 0; i < steps; ++i) {
    const double value = range.low + i * step;
    axis.values.push_back(
        std::abs(value) < kWholeSteps * std::abs(step)
            ? 0
            : *parse_number(fmt::format("{:.14g}", value)));  // so that 0.1 + 0.2 is 0.3
  }
  axis.values.push_back(range.high);
  return axis;
}

Sweep::Sweep(Scene start, std::vector<SweepAxis> axes, double seconds, SamplePlan plan)
    : start_(std::move(start)), axes_(std::move(axes)), seconds_(seconds), plan_(std::move(plan)) {
  if (start_.measures.empty() && plan_.formulas.empty())
    throw InputError(at_pointer("/measures"), Problem::Conflict,
                     "the scene has no measure to sweep", "add one");
  double runs = 1;
  for (const SweepAxis& axis : axes_) {
    parameter_index(start_, axis.parameter);
    if (std::ranges::count(axes_, axis.parameter, &SweepAxis::parameter) > 1)
      throw InputError({}, Problem::Conflict, fmt::format("\"{}\" is swept twice", axis.parameter),
                       "choose two different parameters");
    runs *= static_cast<double>(axis.values.size());
  }
  check_run_count(runs);
  rows_.resize(static_cast<std::size_t>(runs));
}

Constants Sweep::values_of(std::size_t run) const {
  Constants values(axes_.size());
  for (std::size_t i = axes_.size(); i-- > 0; run /= axes_[i].values.size())
    values[i] = {axes_[i].parameter, axes_[i].values[run % axes_[i].values.size()]};
  return values;
}

bool Sweep::advance(Trial& trial) {
  SweepRow row{true};
  try {
    if (!trial.sampler) {
      Scene scene = with_parameters(start_, values_of(trial.run));
      scene.graphs = {};
      if (!plan_.formulas.empty()) scene.measures = {};
      trial.sampler =
          std::make_shared<Sampler>(opening_frame(prepare(scene, trial.warnings)), plan_, seconds_);
    }
    if (!trial.sampler->advance(kWorkBetweenPolls)) return false;
    const Frame end = trial.sampler->end();
    row.samples = trial.sampler->columns();
    for (const MeasureState& reading : end.readings) row.measures.push_back(reading.value);
    if (end.warning) trial.warnings.push_back(*end.warning);
    if (!trial.warnings.empty()) row.warning = message_of(trial.warnings[0]);
  } catch (const std::exception& error) {
    row.failure = message_of(diagnostic_of(error));
  }
  row.measures.resize(start_.measures.size());
  const std::scoped_lock lock(mutex_);
  rows_[trial.run] = std::move(row);
  ++done_;
  return true;
}

void Sweep::run(const std::function<void()>& poll) {
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(size(), kSweepWorkers), [&](std::size_t /*worker*/) {
    for (Trial trial{next++}; trial.run < size();) {
      if (poll) poll();
      if (is_cancelled_) return;
      if (advance(trial)) trial = {next++};
    }
  });
}

void Sweep::run_a_little() {
  if (trial_.run < size() && !is_cancelled_ && advance(trial_)) trial_ = {trial_.run + 1};
}

std::string Sweep::reason_for_gap(const SweepRow& row, std::size_t measure) const {
  if (!row.is_done || row.measures[measure]) return "";
  if (!row.failure.empty()) return row.failure;
  const Measure& empty = start_.measures[measure];
  return fmt::format("\"{}\" had no value by {} s{}", printable(empty.name), shown_number(seconds_),
                     empty.take == Take::First    ? ", since its condition was not yet met"
                     : empty.take == Take::Period ? ", since it had not risen through 0 twice"
                                                  : "");
}

void Sweep::for_each_row(const std::function<void(std::size_t run, const SweepRow&)>& read) const {
  const std::scoped_lock lock(mutex_);
  for (std::size_t run = 0; run < rows_.size(); ++run) read(run, rows_[run]);
}

std::vector<SweepRow> Sweep::rows() const {
  const std::scoped_lock lock(mutex_);
  return rows_;
}

}  // namespace carom
