#include "core/check/mistakes/fit.hpp"

#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/force_report.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostCases = 12;
constexpr std::size_t kCasesFitted = 5;
/// A model reproduces an episode if it leaves no more than this share of the miss, beyond the
/// slack,
constexpr double kLikeness = 0.05;
/// and no more than this share in all.
constexpr double kRoughLikeness = 0.3;
/// With fewer episodes than this, a model could fit by chance, and is held to a tenth of that.
constexpr std::size_t kFewCases = 3;
/// It must do so for this share of the wrong episodes.
constexpr double kEnoughReproduced = 0.75;
/// It spoils a right episode that it misses by this many slacks.
constexpr double kSpoiled = 3;

/// Position and velocity of each object, in metres.
std::vector<Vec3> residuals(const Episode& episode, const Outcome& outcome) {
  std::vector<Vec3> offsets;
  for (std::size_t i = 0; i < outcome.size(); ++i) {
    Vec3 velocity = outcome[i].velocity - episode.found[i].velocity;
    if (episode.from.platform &&
        episode.found[i].position.y < bounding_sphere(episode.from, i).radius)
      velocity.y = 0;
    offsets.push_back(offset_between(episode.from, episode.found[i].position, outcome[i].position));
    offsets.push_back(velocity * episode.seconds);
  }
  return offsets;
}

double miss_of(const Episode& episode, const Outcome& outcome) {
  double sum = outcome.empty() ? kInfinity : 0;
  for (const Vec3& offset : residuals(episode, outcome)) sum += squared(offset);
  return std::isnan(sum) ? kInfinity : std::sqrt(sum);
}

double slack_of(Episode::Kind kind, const Episode& episode, const Sample& sample) {
  constexpr double kDriftShare = 0.2;  // of the tolerance, each second
  constexpr double kPlatformGive = 0.04;
  const Scene& scene = episode.from;
  const KinematicState start = state_of(scene, 0);
  const double seconds = episode.seconds;
  const double tolerance = tolerance_of(scene);
  const double rounding = 2 * sample.position_rounding;
  const double flight = rounding + (3 * sample.velocity_rounding + kDriftShare * tolerance +
                                    judging::kFloatBias * length(start.position)) *
                                       seconds;
  if (kind == Episode::Kind::Flight) return flight;
  const double jolt = distance(start.velocity, episode.found[0].velocity) * seconds;
  if (kind == Episode::Kind::Platform) return flight + kPlatformGive * jolt;
  const Vec3 pull = applied_forces(scene)[0] / object_at(scene, 0).mass;
  const Vec3 normal = unit_or(episode.found[0].velocity - start.velocity - pull * seconds, Vec3(0));
  const double stepping = 2 * std::abs(dot(pull, normal)) * scene.time_step * seconds;
  const double place = rounding + judging::kLateness * tolerance / 2;
  if (kind == Episode::Kind::Wall) return flight + stepping + place;
  const double closing = distance(start.velocity, state_of(scene, 1).velocity) * seconds;
  return flight + stepping +
         place * (1 + 2 * closing /
                          (bounding_sphere(scene, 0).radius + bounding_sphere(scene, 1).radius));
}

struct Estimate {
  double value = 0;
  double slope = 0;  ///< of the miss, in metres for each unit of the value
};

/// Gauss–Newton in one unknown, with secants for the slope.
std::optional<Estimate> fit_to(const Model& model, const Episode& episode) {
  constexpr int kSecantSteps = 4;
  constexpr double kSettled = 1e-3;  // of the distance from the right value
  constexpr double kDiverged = 1e3;
  double before = model.values[0];
  double value = model.values[1];
  double slope = 0;
  std::vector<Vec3> earlier = residuals(episode, model.run(episode, before));
  for (int step = 0; step < kSecantSteps &&
                     std::abs(value - before) > kSettled * std::abs(value - model.values[0]);
       ++step) {
    const std::vector<Vec3> latest = residuals(episode, model.run(episode, value));
    double along = 0;
    double change = 0;
    for (std::size_t i = 0; i < std::min(latest.size(), earlier.size()); ++i) {
      along += dot(latest[i], latest[i] - earlier[i]);
      change += squared(latest[i] - earlier[i]);
    }
    if (!(change > 0)) break;
    const double stride = value - before;
    before = value;
    value -= stride * along / change;
    slope = std::sqrt(change) / std::abs(stride);
    if (!(std::abs(value) < kDiverged)) return std::nullopt;
    earlier = latest;
  }
  return slope > 0 ? std::optional(Estimate{value, slope}) : std::nullopt;
}

}  // namespace

Evidence::Evidence(Episode::Kind kind, std::vector<Episode> episodes,
                   const Submission& submission) {
  constexpr double kClearlyWrong = 2;  // slacks
  for (Episode& episode : episodes) {
    const double slack = slack_of(kind, episode, submission.samples[episode.first]);
    const double miss = miss_of(episode, right_outcome(episode.from, episode.seconds));
    if (miss == kInfinity || (miss > slack && miss <= kClearlyWrong * slack)) continue;
    ++(miss > slack ? wrong_count_ : right_count_);
    if (std::vector<Case>& cases = miss > slack ? wrong_ : right_; cases.size() < kMostCases)
      cases.push_back({std::move(episode), slack, miss});
  }
}

/// The median of fits to the episodes that miss most plainly.
std::optional<double> Evidence::fitted_value(const Model& model) const {
  std::vector<const Case*> plainest;
  for (const Case& each : wrong_) plainest.push_back(&each);
  std::ranges::sort(plainest, {}, [](const Case* each) { return each->slack / each->miss; });
  constexpr double kNearlyAsPlain = 3;
  std::vector<std::pair<double, double>> fits;  // each with its uncertainty
  for (const Case* each : plainest) {
    if (fits.size() == kCasesFitted ||
        (!fits.empty() &&
         each->slack / each->miss > kNearlyAsPlain * plainest[0]->slack / plainest[0]->miss))
      break;
    if (const std::optional<Estimate> fit = fit_to(model, each->episode))
      fits.emplace_back(fit->value, each->slack / 2 / fit->slope);
  }
  if (fits.empty()) return std::nullopt;
  std::ranges::sort(fits);
  return std::apply(rounded_within, fits[fits.size() / 2]);
}

std::optional<Evidence::Score> Evidence::score_of(const Model& model, double value) const {
  const auto spare = [](const std::vector<Case>& cases) {
    return (1 - kEnoughReproduced) * static_cast<double>(cases.size());
  };
  const double likeness = wrong_.size() < kFewCases ? kLikeness / 10 : kLikeness;
  Score score;
  double failures = 0;
  for (const Case& each : wrong_) {
    const double miss = miss_of(each.episode, model.run(each.episode, value));
    if (miss < std::min(kRoughLikeness * each.miss, likeness * each.miss + each.slack)) {
      ++score.reproduced;
      score.residual += (miss / each.miss - score.residual) / static_cast<double>(score.reproduced);
    } else if (++failures > spare(wrong_)) {
      return std::nullopt;
    }
  }
  double spoiled = 0;
  for (const Case& each : right_)
    if (!model.is_occasional &&
        miss_of(each.episode, model.run(each.episode, value)) > kSpoiled * each.slack &&
        ++spoiled > spare(right_) / 2)
      return std::nullopt;
  return score;
}

std::vector<double> Evidence::values_to_try(const Model& model) const {
  if (!model.is_fitted) return model.values;
  const std::optional<double> fitted = fitted_value(model);
  return fitted ? std::vector{*fitted} : std::vector<double>();
}

// A later model is less simple, so it must do clearly better.
std::string Evidence::best_of(const std::vector<Model>& models) const {
  constexpr double kClearlyBetter = 0.3;
  constexpr double kExact = 1e-3;
  std::string name;
  Score best;
  for (const Model& model : models) {
    if (wrong_.empty() || (best.reproduced == wrong_.size() && best.residual < kExact)) break;

    for (const double value : values_to_try(model)) {
      const std::optional<Score> score =
          model.name(value).empty() ? std::nullopt : score_of(model, value);
      if (!score || score->reproduced < best.reproduced ||
          (score->reproduced == best.reproduced &&
           score->residual > kClearlyBetter * best.residual))
        continue;
      best = *score;
      name = wrong_.size() < model.fewest_cases ? "" : model.name(value);
    }
  }
  return name;
}

}  // namespace carom
