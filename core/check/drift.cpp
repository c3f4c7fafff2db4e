#include "core/check/drift.hpp"

#include <fmt/format.h>

#include "core/check/mistakes/mistakes.hpp"
#include "core/check/tolerances.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"

namespace carom {
namespace {

/// What friction can add to a slide in the hop that a sample has caught, in m/s. Three of these are
/// allowed, as of any bias.
double hop_of(const Trial& trial, std::size_t slot) {
  const Vec3 miss = trial.velocity_miss(slot);
  return trial.expected(slot).friction * distance(miss, trial.along_supports(slot, miss)) /
         judging::kDriftDeviations;
}

bool has_met_platform(const Trial& trial, std::size_t slot, const Vec3& change) {
  const Scene& scene = trial.from();
  const std::size_t object = trial.object(slot);
  if (!scene.platform || body_at(scene, object) != nullptr) return false;
  const double height = trial.expected(slot).state.position.y - scene.balls[object].radius;
  const double top_speed = std::max(length(trial.found(slot).velocity), length(change));
  return height < top_speed * trial.longest_step() ||
         (height < top_speed * trial.seconds() &&
          change.y > uniform_gravity(scene).y * trial.seconds() / 2) ||
         is_on_platform(scene, object);
}

/// How the platform bounces and rubs a ball depends a little on the step, which is no mistake.
Vec3 beyond_step_error(Vec3 miss, Vec3 change) {
  constexpr double kGive = 0.1;
  miss.y = change.y = 0;
  return miss * std::max(0.0, 1 - kGive * length(change) / (length(miss) + 1e-300));
}

}  // namespace

// A jolt that does not go on is a slow impact, which rounding has moved across a sample.
void Drift::add(const Miss& miss, double tolerance) {
  const double most = judging::kMostOfOneMiss * tolerance + judging::kTwoRoundings * miss.rounding;
  constexpr double kJolt = 3;      // times that
  constexpr int kLongestJolt = 2;  // intervals
  jolts_ = length(miss.offset) > kJolt * most ? jolts_ + 1 : 0;
  if (jolts_ > 0 && jolts_ <= kLongestJolt) return end_flight();
  sum_ += miss.offset * std::min(1.0, most / (length(miss.offset) + 1e-300));
  rounding_ = std::max(rounding_, miss.rounding);
  bias_ += miss.bias;
}

void Drift::end_flight() {
  past_variance_ = variance();
  rounding_ = bias_ = 0;
}

/// Whether it is more than `leeway` tolerances, beyond what rounding can add up to.
bool DriftCheck::exceeds(const Vec3& sum, double variance, double leeway, const Trial& trial) {
  const double excess = length(sum) - judging::kDriftDeviations * std::sqrt(variance);
  if (excess > leeway * least_tolerance_) least_tolerance_ = excess / leeway;
  return excess > leeway * trial.tolerance();
}

std::optional<Fault> DriftCheck::add(const Trial& trial, std::span<const RowVerdict> verdicts) {
  for (std::size_t slot = 0; slot < objects_.size(); ++slot) {
    if (std::optional<Fault> fault = check_rest(trial, slot)) return fault;
    // What excuses the miss of an object that lies on something does not excuse its sliding
    // wrongly.
    const Trial::Expectation& expected = trial.expected(slot);
    if (expected.is_struck || verdicts[slot] == RowVerdict::Undecided ||
        (verdicts[slot] != RowVerdict::Agrees && expected.supports.empty())) {
      Sums& sums = objects_[slot];
      for (Drift* drift : {&sums.position, &sums.velocity, &sums.turn, &sums.spin})
        drift->end_flight();
    } else if (std::optional<Fault> fault = add_flight(trial, slot)) {
      return fault;
    }
  }
  return check_mean(trial);
}

// A velocity counts as the distance that it makes in a second.
std::optional<Fault> DriftCheck::add_flight(const Trial& trial, std::size_t slot) {
  const Trial::Expectation& expected = trial.expected(slot);
  const Sample& sample = trial.sample();
  const double time_error = trial.submission().time_error;
  const double place = length(expected.state.position);
  const double speed = length(expected.state.velocity);
  const Vec3 change = expected.state.velocity - state_of(trial.from(), trial.object(slot)).velocity;
  const Vec3 miss =
      objects_[slot].jitters > 0 ? Vec3(0) : trial.along_supports(slot, trial.velocity_miss(slot));
  const double hop = hop_of(trial, slot);
  // What holds an object in place undoes each sample's rounding, so the next one's does not cancel
  // it.
  const bool is_held = expected.vibrates || !trial.to().contacts.empty() ||
                       is_on_platform(trial.to().scene, trial.object(slot));
  Drift& position = objects_[slot].position;
  Drift& velocity = objects_[slot].velocity;
  position.add({trial.along_supports(slot, trial.position_miss(slot)),
                sample.position_rounding + time_error * speed,
                (sample.velocity_rounding + float_bias_of(trial.from()) * place) * trial.seconds() +
                    (is_held ? sample.position_rounding : 0) + hop * trial.seconds()},
               trial.tolerance());
  velocity.add({has_met_platform(trial, slot, change) ? beyond_step_error(miss, change) : miss,
                sample.velocity_rounding + expected.most_lag / 2 +
                    time_error * length(change) / trial.seconds(),
                float_bias_of(trial.from()) * speed * trial.seconds() +
                    (is_held ? sample.velocity_rounding : 0) + hop},
               trial.tolerance());
  const double leeway = expected.vibrates ? judging::kLinkedLeeway : 1;
  if (exceeds(position.sum(), position.variance(), leeway, trial))
    return Fault{slot, fmt::format("has drifted {:.3g} m from its path, a little in each interval",
                                   length(position.sum()))};
  if (exceeds(velocity.sum(), velocity.variance(), leeway, trial))
    return Fault{slot,
                 fmt::format("has drifted {:.3g} m/s from its velocity, a little in each interval",
                             length(velocity.sum()))};
  return add_turning(trial, slot);
}

std::optional<Fault> DriftCheck::add_turning(const Trial& trial, std::size_t slot) {
  const double radius = trial.turning_radius(slot);
  if (radius == 0 || trial.expected(slot).has_impact) return std::nullopt;
  const Sample& sample = trial.sample();
  const double bias = radius * float_bias_of(trial.from()) * trial.seconds();
  const double rate = length(trial.expected(slot).state.spin);
  // Each sample's rounding is turned before the next one's could cancel it.
  const double turned = radius * std::min(1.0, rate * trial.seconds());
  Drift& turn = objects_[slot].turn;
  Drift& spin = objects_[slot].spin;
  turn.add({trial.turn_miss(slot),
            radius * (sample.turn_rounding + trial.submission().time_error * rate),
            bias + radius * sample.spin_rounding * trial.seconds() + turned * sample.turn_rounding},
           trial.tolerance());
  spin.add({trial.spin_miss(slot), radius * sample.spin_rounding,
            bias * rate + turned * (sample.spin_rounding + rate * sample.turn_rounding)},
           trial.tolerance());
  if (exceeds(turn.sum(), turn.variance(), 1, trial))
    return Fault{slot,
                 fmt::format("has drifted {:.3g}° from its orientation, a little in each interval",
                             length(turn.sum()) / radius / kDegree)};
  if (exceeds(spin.sum(), spin.variance(), 1, trial))
    return Fault{slot, fmt::format("has drifted {:.3g}°/s from its spin, a little in each interval",
                                   length(spin.sum()) / radius / kDegree)};
  return std::nullopt;
}

/// Friction that reverses a slide leaves one that flips at each step and never ends. It is too slow
/// to show as a distance, and its phase too fickle for a model to follow.
std::optional<Fault> DriftCheck::check_rest(const Trial& trial, std::size_t slot) {
  constexpr int kLongJitter = 15;
  constexpr double kFaintest = 0.01;  // of what friction takes in one step
  const Scene& scene = trial.from();
  if (!scene.platform && scene.contact.friction == 0) return std::nullopt;
  const double loss = (scene.platform ? scene.platform->friction : scene.contact.friction) *
                      length(uniform_gravity(scene));
  const double slide = length(across(trial.found(slot).velocity, {0, 1, 0}));
  const bool is_jittering =
      !trial.expected(slot).is_linked &&
      length(across(trial.expected(slot).state.velocity, {0, 1, 0})) < 1e-9 &&
      slide > std::max(trial.sample().velocity_rounding, kFaintest * loss * program_step_of(scene));
  int& count = objects_[slot].jitters;
  count = is_jittering ? count + 1 : std::max(0, count - 1);
  if (count < kLongJitter) return std::nullopt;
  return Fault{
      slot,
      fmt::format("still slides at {:.3g} m/s, long after friction should have stopped it", slide),
      slide < 2 * loss * trial.seconds() ? kReversingFriction : std::string_view()};
}

/// Objects round differently, so the mean of their sums shows a fault that no one of them does.
std::optional<Fault> DriftCheck::check_mean(const Trial& trial) {
  Vec3 sum;
  double variance = 0;
  double count = 0;
  std::size_t furthest = 0;
  for (std::size_t slot = 0; slot < objects_.size(); ++slot) {
    if (trial.expected(slot).is_linked) continue;
    const Drift& drift = objects_[slot].position;
    if (count++ == 0 || squared(drift.sum()) > squared(objects_[furthest].position.sum()))
      furthest = slot;
    sum += drift.sum();
    variance += drift.variance();
  }
  if (!exceeds(sum, variance, count, trial)) return std::nullopt;
  return Fault{
      furthest,
      fmt::format("and the others have drifted {:.3g} m the same way, a little in each interval",
                  length(sum) / count)};
}

}  // namespace carom
