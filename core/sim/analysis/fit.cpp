#include "core/sim/analysis/fit.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/base/band_matrix.hpp"
#include "core/base/parallel.hpp"
#include "core/base/words.hpp"
#include "core/sim/analysis/sampler.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"

namespace carom {
namespace {

/// The share of the data that each stage fits. The second begins again from the guess.
constexpr std::array kStageShares{1.0, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1.0};
constexpr std::size_t kLeastDataPerParameter = 4;
constexpr int kMostTrials = 100;
constexpr std::size_t kLongestFit = 200'000;  // time steps
constexpr std::size_t kFitSlice = 5000;
/// As shares of a parameter's scale: its change for a derivative, the longest step, and a step that
/// ends a stage.
constexpr double kNudge = 1e-6;
constexpr double kLongestFitStep = 0.5;
constexpr double kSettledStep = 1e-9;
/// So does a step that would lower the sum of squares by less than this share.
constexpr double kSettledGain = 1e-10;
constexpr double kFirstDamping = 1e-3;
/// A parameter is undecided if the others leave it less than this share of its effect, squared.
constexpr double kUndecided = 1e-9;

double inner(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// JᵀJ, with its diagonal raised by a share, and factored.
BandMatrix normal_matrix(const std::vector<std::vector<double>>& slopes, double damping) {
  BandMatrix matrix;
  matrix.lay_out(std::vector<std::uint32_t>(slopes.size()));
  matrix.clear();
  for (std::uint32_t i = 0; i < slopes.size(); ++i)
    for (std::uint32_t j = i; j < slopes.size(); ++j)
      matrix.column(i)[j - i] = inner(slopes[i], slopes[j]) * (i == j ? 1 + damping : 1);
  matrix.factor(kUndecided);
  return matrix;
}

}  // namespace

Fit::Fit(Scene start, const std::vector<FitCurve>& curves,
         const std::vector<std::string>& parameters)
    : start_(std::move(start)) {
  start_.measures = {};
  start_.graphs = {};
  for (const std::string& name : parameters) {
    if (std::ranges::count(parameters, name) > 1)
      throw InputError({}, Problem::Conflict,
                       fmt::format("\"{}\" is varied twice", printable(name)), "name it once");
    guess_.push_back({name, start_.parameters[parameter_index(start_, name)].value});
    trial_.values.push_back(guess_.back().value);
  }
  for (const FitCurve& curve : curves) {
    for (const Vec2& point : curve.points)
      data_.push_back({point.x - start_.time, point.y, formulas_.size()});
    formulas_.push_back(curve.formula);
  }
  std::ranges::stable_sort(data_, {}, &Datum::time);
  if (data_.size() <= guess_.size() || data_.size() > kMaxSamples)
    throw InputError({}, Problem::Limit,
                     fmt::format("the data have {}", counted(data_.size(), "point")),
                     fmt::format("give more than there are parameters, and at most {}",
                                 with_commas(kMaxSamples)));
  if (data_.back().time > kLongestFit * start_.time_step)
    throw InputError(
        {}, Problem::Limit,
        fmt::format("the data go on until {} s, past the limit of {} time steps",
                    shown_number(data_.back().time + start_.time), with_commas(kLongestFit)),
        "give their times in seconds from the scene's start, or a longer time_step");
  if (data_[0].time < 0)
    throw InputError({}, Problem::Value,
                     fmt::format("the data begin at {} s, before the scene does",
                                 shown_number(data_[0].time + start_.time)),
                     "count their time from the scene's start");
}

double Fit::scale_of(std::size_t parameter, double value) const {
  constexpr double kOfRange = 0.1;
  const std::optional<Interval>& range =
      start_.parameters[parameter_index(start_, guess_[parameter].name)].range;
  const double usual = std::max(std::abs(guess_[parameter].value),
                                range ? kOfRange * (range->high - range->low) : 0);
  return std::max(std::abs(value), usual > 0 ? usual : 1);
}

double Fit::nudge_of(std::size_t parameter) const {
  return nudge_sign_ * kNudge * scale_of(parameter, trial_.values[parameter]);
}

void Fit::plan_attempts() {
  std::vector<Attempt> wanted;
  if (trial_.residuals.empty()) wanted.push_back({trial_.values});
  for (std::size_t i = trial_.slopes.size(); i < guess_.size(); ++i)
    wanted.emplace_back(Attempt{trial_.values}).values[i] += nudge_of(i);
  if (attempts_.empty() || attempts_[0].values != wanted[0].values) attempts_ = std::move(wanted);
}

void Fit::advance_attempt(Attempt& attempt, std::span<const Datum> data) const {
  try {
    if (!attempt.sampler) {
      Constants values = guess_;
      for (std::size_t i = 0; i < values.size(); ++i) values[i].value = attempt.values[i];
      SamplePlan plan{formulas_};
      for (const Datum& datum : data) plan.times.push_back(datum.time);
      Warnings unshown;
      attempt.sampler = std::make_shared<Sampler>(
          opening_frame(prepare(with_parameters(start_, values), unshown)), plan, data.back().time);
    }
    attempt.is_over = attempt.sampler->advance(kFitSlice);
  } catch (const Error&) {
    std::tie(attempt.is_over, attempt.failure) = std::pair(true, std::current_exception());
  }
}

std::optional<std::vector<double>> Fit::run_a_little() {
  const auto share =
      static_cast<std::size_t>(kStageShares.at(stage_) * static_cast<double>(data_.size()));
  const std::span<const Datum> data(
      data_.data(),
      std::min(data_.size(), std::max(share, kLeastDataPerParameter * (guess_.size() + 1))));
  plan_attempts();
  if (!attempts_[0].is_over)
    parallel_for(attempts_.size(), [&](std::size_t i) {
      if (!attempts_[i].is_over) advance_attempt(attempts_[i], data);
    });
  if (!attempts_[0].is_over) return std::nullopt;
  const Attempt due = attempts_[0];
  attempts_.erase(attempts_.begin());
  if (due.failure) std::rethrow_exception(due.failure);
  std::vector<double> residuals;
  for (const Datum& datum : data)
    if (!std::isfinite(residuals.emplace_back(
            due.sampler->columns()[datum.formula][residuals.size()] - datum.value)))
      throw RunError({}, Problem::Solver,
                     fmt::format("{} has no value at {} s", printable(formulas_[datum.formula]),
                                 shown_number(datum.time + start_.time)));
  return residuals;
}

// Values that the scene refuses, or that it cannot run with, are a step too far. At the edge of
// what it allows, a derivative is taken from the other side.
double Fit::advance() {
  try {
    if (stage_ == kStageShares.size()) return 1;
    if (const std::optional<std::vector<double>> residuals = run_a_little()) take(*residuals);
  } catch (const Error&) {
    attempts_.clear();
    if (!trial_.residuals.empty() && nudge_sign_ > 0)
      nudge_sign_ = -1;
    else if (!accepted_.values.empty())
      reject();
    else if (stage_ > 0)
      stage_ = kStageShares.size();
    else
      throw;
  }
  return static_cast<double>(stage_) / kStageShares.size();
}

void Fit::take(const std::vector<double>& residuals) {
  if (trial_.residuals.empty()) {
    std::tie(trial_.residuals, trial_.cost) = std::pair(residuals, inner(residuals, residuals));
    if (!accepted_.values.empty() && !(trial_.cost < accepted_.cost)) return reject();
  } else {
    const double nudge = nudge_of(trial_.slopes.size());
    std::vector<double>& slope = trial_.slopes.emplace_back(residuals);
    for (std::size_t i = 0; i < slope.size(); ++i)
      slope[i] = (slope[i] - trial_.residuals[i]) / nudge;
    nudge_sign_ = 1;
  }
  if (trial_.slopes.size() < guess_.size()) return;
  accepted_ = trial_;
  damping_ /= 10;
  propose();
}

void Fit::reject() {
  damping_ = std::max(10 * damping_, kFirstDamping);
  propose();
}

void Fit::propose() {
  std::vector<double> descent;
  descent.reserve(guess_.size());
  for (const std::vector<double>& slope : accepted_.slopes)
    descent.push_back(-inner(slope, accepted_.residuals));
  std::vector<double> step = descent;
  normal_matrix(accepted_.slopes, damping_).solve(step);
  double longest = 0;
  for (std::size_t i = 0; i < step.size(); ++i)
    longest = std::max(longest, std::abs(step[i]) / scale_of(i, accepted_.values[i]));
  if (++trials_ > kMostTrials || !(longest > kSettledStep) ||
      inner(step, descent) < kSettledGain * accepted_.cost)
    return end_stage();
  trial_ = {accepted_.values};
  nudge_sign_ = 1;
  for (std::size_t i = 0; i < step.size(); ++i)
    trial_.values[i] += step[i] * std::min(1.0, kLongestFitStep / longest);
}

void Fit::end_stage() {
  if (kStageShares.at(stage_) == 1 && (stage_ == 0 || accepted_.cost < best_.cost))
    best_ = accepted_;
  trial_ = {accepted_.values};
  for (std::size_t i = 0; stage_ == 0 && i < guess_.size(); ++i) trial_.values[i] = guess_[i].value;
  accepted_ = {};
  std::tie(trials_, damping_, nudge_sign_) = std::tuple(0, 0, 1);
  ++stage_;
}

FitResult Fit::result() const {
  const BandMatrix matrix = normal_matrix(best_.slopes, 0);
  const auto count = static_cast<double>(data_.size());
  FitResult found{guess_, {}, std::sqrt(best_.cost / count)};
  for (std::uint32_t i = 0; i < guess_.size(); ++i) {
    if (matrix.is_left_out(i))
      throw InputError({}, Problem::Conflict,
                       fmt::format("the data do not decide \"{}\", since {}", guess_[i].name,
                                   inner(best_.slopes[i], best_.slopes[i]) > 0
                                       ? "the other parameters can do all that it does"
                                       : "it does not change what is fitted"),
                       "leave it out, or fit more quantities");
    std::vector<double> column(guess_.size());
    column[i] = 1;
    matrix.solve(column);
    found.values[i].value = best_.values[i];
    found.errors.push_back(
        std::sqrt(column[i] * best_.cost / (count - static_cast<double>(guess_.size()))));
  }
  return found;
}

}  // namespace carom
