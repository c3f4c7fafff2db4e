// A trajectory's misses are the sum of two things: what its equations get wrong, and its
// integrator's error. Each model of the first is fitted along with each integrator's, on a few
// intervals. The best is named only if it then explains the others too.

#include "core/check/mistakes/equation_fit.hpp"

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/check/mistakes/model.hpp"
#include "core/check/mistakes/smooth_intervals.hpp"
#include "core/check/tolerances.hpp"

namespace carom {
namespace {

constexpr std::size_t kIntervalsChecked = 30;
constexpr std::size_t kIntervalsFitted = 5;
/// A model explains a miss if it leaves no more than this share of it, beyond so many times the
/// noise.
constexpr double kLeftOver = 0.02;
constexpr double kNoiseMargin = 3;
/// It must do so for this share of the intervals.
constexpr double kMostlyExplained = 0.9;
/// A miss says something only if it is this many times the noise.
constexpr double kPlainMiss = 10;
/// A model that leaves under this many times as much as the best one explains the output as well.
constexpr double kAsGood = 2;
constexpr double kAsExact = 2e-3;  // as does one that leaves this share of the miss more
constexpr int kMostSecants = 4;
constexpr int kMostTriedSteps = 2000;
/// In an interval, these show the shape of an integrator's error, whose size is then fitted.
constexpr int kEnoughSteps = 16;

/// a + share·(b − a)
Misses mixed(Misses a, const Misses& b, double share) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += share * (b[i] - a[i]);
  return a;
}

/// The share of the way from a to b at which the misses are least; 0 if they are the same.
double best_share(const Misses& a, const Misses& b) {
  double along = 0;
  double size = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    along += dot(a[i], a[i] - b[i]);
    size += squared(a[i] - b[i]);
  }
  return size > 0 ? along / size : 0;
}

/// A program that might have written the trajectory.
struct Hypothesis {
  const EquationModel* model = nullptr;  ///< null for the right equations
  double factor = 1;
  Stepping stepping;
  double error_share = 0;  ///< of that stepping's error, since the program's own steps may differ
  Misses left;
  double size = kInfinity;  ///< of those
};

bool is_of_method(const Hypothesis& hypothesis) {
  return hypothesis.model != nullptr && hypothesis.model->is_of_method;
}

/// A slip in a method leaves it of the first order, as a rule.
int order_in(const Hypothesis& hypothesis, const Stepping& stepping) {
  return is_of_method(hypothesis) ? 1 : order_of(stepping.method);
}

class EquationFit {
 public:
  explicit EquationFit(const Comparison& comparison)
      : start_(comparison.start), intervals_(smooth_intervals(comparison, kIntervalsChecked)) {
    std::vector<const SmoothInterval*> plain;
    for (const SmoothInterval& each : intervals_) plain.push_back(&each);
    std::ranges::sort(plain, {}, &SmoothInterval::miss);
    if (plain.empty()) return;
    usual_miss_ = plain[plain.size() / 2]->miss;
    // From the middle to the worst, since some terms act only now and then.
    for (std::size_t i = 0; i < std::min(kIntervalsFitted, plain.size()); ++i)
      fitted_.push_back(plain[plain.size() - 1 -
                              i * std::max<std::size_t>(1, plain.size() / (2 * kIntervalsFitted))]);
    for (const SmoothInterval* each : fitted_)
      noise_ = math::hypot(noise_, weight_of(*each) * each->noise);
    double effect = 0;
    for (const SmoothInterval* each : fitted_)
      effect += squared(weight_of(*each) * each->effect_of_forces());
    effect_of_forces_ = start_.joints.empty() ? kInfinity : std::sqrt(effect);
    judges_turning_ =
        std::ranges::any_of(fitted_[0]->radii, [](double radius) { return radius > 0; });
    steps_ = std::min(steps_in(fitted_[0]->seconds, program_step_of(start_)), kMostTriedSteps);
  }

  std::string name() const {
    if (fitted_.size() < 2) return {};
    const std::optional<StepMethod> required = required_method(start_);
    const Hypothesis asked =
        required ? tried({.stepping = {*required, steps_}, .error_share = 1}) : tried({});
    if (!(asked.size > kPlainMiss * noise_)) return {};
    const Hypothesis right = with_own_steps(with_best_integrator({}));
    if (std::string name = right.size > kPlainMiss * noise_ ? model_name(right) : ""; !name.empty())
      return name;
    if (!names_method() || is_accepted(right) || !explains(right, asked)) return {};
    return botch_like(right).value_or(integrator_name(right));
  }

 private:
  /// An integrator's error is always there, so it is the cause only if the difference is where
  /// nothing touches.
  bool names_method() const {
    return std::ranges::any_of(intervals_, &SmoothInterval::has_difference);
  }

  double weight_of(const SmoothInterval& interval) const {
    return 1 / (interval.miss + usual_miss_ + kPlainMiss * interval.noise);
  }

  static ProgramEquations equations_of(const Hypothesis& hypothesis,
                                       const SmoothInterval& interval) {
    ProgramEquations equations{interval.scene};
    if (hypothesis.model != nullptr) hypothesis.model->apply(equations, hypothesis.factor);
    return equations;
  }

  /// Of some intervals, weighted. Without a stepping, the motion is followed truly.
  std::optional<Misses> misses_of(const Hypothesis& hypothesis,
                                  const std::optional<Stepping>& stepping,
                                  std::span<const SmoothInterval* const> intervals) const {
    Misses all;
    for (const SmoothInterval* each : intervals) {
      const Stepping fine{.steps = each->fine_steps *
                                   (hypothesis.model != nullptr ? hypothesis.model->haste : 1)};
      const bool is_right = !stepping && is_of_method(hypothesis);
      const std::optional<Misses> own = each->misses_of(
          equations_of(is_right ? Hypothesis() : hypothesis, *each), stepping.value_or(fine));
      if (!own) return std::nullopt;
      for (const Vec3& miss : *own) all.push_back(weight_of(*each) * miss);
    }
    return all;
  }

  Hypothesis tried(Hypothesis hypothesis, std::span<const SmoothInterval* const> intervals) const {
    const std::optional<Misses> truly = misses_of(hypothesis, std::nullopt, intervals);
    const std::optional<Misses> stepped =
        hypothesis.error_share == 0 ? truly : misses_of(hypothesis, hypothesis.stepping, intervals);
    hypothesis.left = truly && stepped ? mixed(*truly, *stepped, hypothesis.error_share) : Misses();
    hypothesis.size = truly && stepped ? std::sqrt(squared_size(hypothesis.left)) : kInfinity;
    return hypothesis;
  }
  Hypothesis tried(Hypothesis hypothesis) const { return tried(std::move(hypothesis), fitted_); }

  Hypothesis with_best_of(Hypothesis hypothesis, std::span<const Stepping> steppings) const {
    hypothesis.error_share = 0;
    const Hypothesis truly = tried(hypothesis);
    hypothesis = truly;
    for (const Stepping& stepping : steppings) {
      const std::optional<Misses> stepped =
          truly.size < kInfinity ? misses_of(truly, stepping, fitted_) : std::nullopt;
      if (!stepped) continue;
      // Its steps are no longer than the interval.
      // Where the motion is too fast for them, their error is so large that some share of it could
      // fit anything.
      const double share = truly.model != nullptr && truly.model->haste > 1
                               ? 1
                               : std::clamp(best_share(truly.left, *stepped), 0.0,
                                            math::pow(stepping.steps, order_in(truly, stepping)));
      Misses left = mixed(truly.left, *stepped, share);
      if (const double size = std::sqrt(squared_size(left)); size < hypothesis.size)
        hypothesis = {truly.model, truly.factor, stepping, share, std::move(left), size};
    }
    return hypothesis;
  }

  Hypothesis with_best_integrator(const Hypothesis& hypothesis) const {
    const bool is_of_equations =
        hypothesis.model != nullptr && !is_of_method(hypothesis) && hypothesis.model->haste == 1;
    const int steps = is_of_equations && steps_ > 2 * kEnoughSteps
                          ? std::min(steps_, std::max(kEnoughSteps, fitted_[0]->fine_steps))
                          : steps_;
    std::vector<Stepping> steppings;
    for (const StepMethod method : kStepMethods) {
      steppings.push_back({method, steps});
      if (judges_turning_) steppings.push_back({method, steps, true});
    }
    return with_best_of(hypothesis, steppings);
  }

  /// The number of steps that the share of the error implies.
  static double steps_of(const Hypothesis& hypothesis) {
    return hypothesis.stepping.steps /
           math::pow(hypothesis.error_share, 1.0 / order_in(hypothesis, hypothesis.stepping));
  }

  Hypothesis with_own_steps(const Hypothesis& hypothesis) const {
    if (hypothesis.error_share == 0 || steps_of(hypothesis) > kMostTriedSteps) return hypothesis;
    Stepping own = hypothesis.stepping;
    own.steps = steps_in(steps_of(hypothesis), 1);
    const Hypothesis refitted =
        own.steps == hypothesis.stepping.steps ? hypothesis : with_best_of(hypothesis, {&own, 1});
    return refitted.size < hypothesis.size ? refitted : hypothesis;
  }

  // Gauss–Newton in the factor, with secants for the slope.
  Hypothesis fitted(const EquationModel& model, const Hypothesis& right) const {
    constexpr double kFirstGuess = 0.9;
    constexpr double kSettled = 1e-3;
    Hypothesis best = with_best_integrator({&model, kFirstGuess});
    if (!model.is_fitted) return best;
    Hypothesis other = right;
    for (int i = 0; i < kMostSecants && best.size < kInfinity; ++i) {
      const double factor =
          best.factor + (other.factor - best.factor) * best_share(best.left, other.left);
      if (std::abs(factor - best.factor) <= kSettled * std::abs(factor - 1)) break;
      other = std::exchange(best, with_best_integrator({&model, factor}));
      if (i > 0 && best.size > right.size / 2) break;
    }
    return best;
  }

  bool explains(const Hypothesis& hypothesis, const Hypothesis& before) const {
    if (!(hypothesis.size <=
          kLeftOver * std::min(before.size, effect_of_forces_) + kNoiseMargin * noise_))
      return false;
    std::vector<std::pair<double, double>> sizes;  // with the hypothesis, and before it
    double sum = 0;
    for (const SmoothInterval& each : intervals_) {
      const std::array one{&each};
      sizes.emplace_back(tried(hypothesis, one).size - kNoiseMargin * weight_of(each) * each.noise,
                         tried(before, one).size);
      sum += std::isfinite(sizes.back().second) ? sizes.back().second : 0;
    }
    const auto count = static_cast<double>(sizes.size());
    const auto is_explained = [&](const std::pair<double, double>& size) {
      return size.first <= kLeftOver * (size.second + sum / count);
    };
    for (std::size_t i = 0; i < sizes.size(); ++i)
      if (intervals_[i].has_difference && i > 0 && !is_explained(sizes[i])) return false;
    return static_cast<double>(std::ranges::count_if(sizes, is_explained)) >=
           kMostlyExplained * count;
  }

  double step_of(const Hypothesis& hypothesis) const {
    return fitted_[0]->seconds / steps_of(hypothesis);
  }

  bool is_accepted(const Hypothesis& right) const {
    constexpr double kAboutAsLong = 1.2;
    const double ratio = step_of(right) / program_step_of(start_);
    return std::ranges::count(start_.assignment.integrators, right.stepping.method) > 0 &&
           ratio < kAboutAsLong && (!required_method(start_) || ratio > 1 / kAboutAsLong);
  }

  std::string integrator_name(const Hypothesis& right) const {
    const std::optional<StepMethod> required = required_method(start_);
    const Hypothesis truly = tried({});
    if (required && (truly.size < kPlainMiss * noise_ || right.size > truly.size / kAsGood))
      return fmt::format(
          "the integrator is more accurate than {} with steps of {:.3g} s, which is what is asked "
          "for",
          words_for(*required), program_step_of(start_));
    const std::string used = fmt::format("the integrator is {} with steps of {:.2g} s",
                                         words_for(right.stepping.method), step_of(right));
    return required ? fmt::format("{}, where {} with steps of {:.3g} s is asked for", used,
                                  words_for(*required), program_step_of(start_))
                    : used + ", which errs by too much";
  }

  /// A botched method with the step that was given is likelier than a sound one with an odd step,
  /// if it fits as well.
  std::optional<std::string> botch_like(const Hypothesis& right) const {
    constexpr double kSameStep = 0.05;
    const auto has_given_step = [&](const Hypothesis& each) {
      return std::abs(steps_of(each) / steps_ - 1) < kSameStep;
    };
    if (has_given_step(right)) return std::nullopt;
    for (const EquationModel& model : equation_models(start_, judges_turning_))
      if (const Hypothesis fit = model.is_of_method ? with_best_integrator({&model}) : Hypothesis();
          fit.size <= kAsGood * right.size + noise_ && has_given_step(fit))
        return model.name(1);
    return std::nullopt;
  }

  /// With its factor as round as the fit allows.
  std::string name_of(const Hypothesis& hypothesis, const Hypothesis& right) const {
    const double uncertainty =
        std::abs(hypothesis.factor - 1) * (2 * hypothesis.size + noise_) / right.size;
    const double rounded = rounded_within(hypothesis.factor, uncertainty + 1e-4);
    // A factor of 1/57 could be rounded to nothing.
    return hypothesis.model->name(
        std::abs(hypothesis.factor / kDegree - 1) < kLeftOver ? hypothesis.factor : rounded);
  }

  // Two terms can have the same effect, as a torque and the force that makes it do. Both are named.
  std::string model_name(const Hypothesis& right) const {
    const std::vector<EquationModel> models = equation_models(start_, judges_turning_);
    std::vector<Hypothesis> fits;
    double least = kInfinity;
    for (const EquationModel& model : models) {
      if (model.is_of_method && !names_method()) continue;
      const Hypothesis fit = fitted(model, right);
      if (!(fit.size < right.size / kAsGood) || name_of(fit, right).empty()) continue;
      least = std::min(least, fits.emplace_back(with_own_steps(fit)).size);
    }
    std::ranges::stable_sort(fits, {},
                             [](const Hypothesis& fit) { return fit.model->is_last_resort; });
    std::vector<const Hypothesis*> named;
    for (const Hypothesis& fit : fits) {
      const auto is_same = [&](const Hypothesis* other) {
        return other->model->term == fit.model->term ||
               (other->model->covers_others &&
                (!other->model->is_fitted || std::abs(other->factor) < kLeftOver)) ||
               fit.model->is_last_resort;
      };
      if (fit.size <= kAsGood * least + kAsExact * right.size &&
          std::ranges::none_of(named, is_same) && explains(fit, right))
        named.push_back(&fit);
    }
    if (named.empty() || named.size() > 2) return {};
    return name_of(*named[0], right) +
           (named.size() > 1 ? "; or else " + name_of(*named[1], right) : "");
  }

  const Scene& start_;
  std::vector<SmoothInterval> intervals_;
  std::vector<const SmoothInterval*> fitted_;
  double usual_miss_ = 0;
  double noise_ = 0;  ///< of the fitted intervals together, weighted
  /// Likewise. A model must explain that too, since a joint that is far from holding makes a miss
  /// so large that any model which ignores the joint would explain most of it.
  double effect_of_forces_ = 0;
  bool judges_turning_ = false;
  int steps_ = 1;  ///< that a program is told to take in an interval
};

}  // namespace

std::string name_wrong_equation(const Comparison& comparison) {
  return EquationFit(comparison).name();
}

}  // namespace carom
