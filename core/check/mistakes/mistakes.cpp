#include "core/check/mistakes/mistakes.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "core/check/mistakes/equation_fit.hpp"
#include "core/check/mistakes/fit.hpp"
#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"
#include "core/export/flat_text.hpp"
#include "core/sim/ledger.hpp"

namespace carom {
namespace {

/// How far ahead in time each moving object is of an outcome, in rising order.
std::vector<double> slips_of(const Outcome& outcome, const Scene& scene,
                             const Submission& submission, const Sample& sample) {
  std::vector<double> slips;
  for (std::size_t slot = 0; slot < sample.rows.size() && !outcome.empty(); ++slot)
    if (const KinematicState& state = outcome[submission.objects[slot]];
        squared(state.velocity) > 0)
      slips.push_back(
          dot(offset_between(scene, state.position, sample.rows[slot].position), state.velocity) /
          squared(state.velocity));
  std::ranges::sort(slips);
  return slips;
}

/// How much longer than `seconds` the motion must run to put nearly every object where a sample has
/// it, if some time does.
std::optional<double> time_slip(const Scene& from, double seconds, const Submission& submission,
                                const Sample& sample) {
  constexpr double kShareLeft = 0.1;
  if (!is_sane(sample.rows)) return std::nullopt;
  const Outcome expected = right_outcome(from, seconds);
  Outcome slipped = expected;
  double slip = 0;
  std::vector<double> slips;
  for (int pass = 0; pass < 2 && std::abs(slip) < 1; ++pass) {
    slips = slips_of(slipped, from, submission, sample);
    if (slips.empty()) return std::nullopt;
    slip = std::clamp(slip + slips[slips.size() / 2], -seconds, 1.0);
    slipped = right_outcome(from, seconds + slip);
  }
  std::size_t reproduced = 0;
  for (std::size_t slot = 0; slot < sample.rows.size() && !slipped.empty(); ++slot) {
    const auto miss = [&](const Outcome& outcome) {
      const KinematicState& state = outcome[submission.objects[slot]];
      return length(offset_between(from, state.position, sample.rows[slot].position)) +
             distance(state.velocity, sample.rows[slot].velocity) * std::abs(slip);
    };
    const double noise = judging::kTwoRoundings * sample.position_rounding;
    reproduced +=
        miss(expected) > 2 * noise && miss(slipped) < kShareLeft * miss(expected) + noise ? 1 : 0;
  }
  return 4 * reproduced >= 3 * slips.size() ? std::optional(slip) : std::nullopt;
}

/// A slip in one interval and none in the next. Among few objects, a late bounce would pass for
/// one.
std::optional<double> clock_jump(const Scene& before, const Submission& submission,
                                 std::size_t at) {
  constexpr double kLeastJump = 0.1;  // of an interval
  constexpr std::size_t kFewObjects = 2;
  const Sample& sample = submission.samples[at];
  const double seconds = sample.time - before.time;
  const std::optional<double> slip = time_slip(before, seconds, submission, sample);
  if (!slip || std::abs(*slip) < kLeastJump * (seconds + *slip)) return std::nullopt;
  if (const std::optional<Frame> frame = follow(before, seconds + std::max(*slip, 0.0));
      sample.rows.size() <= kFewObjects && frame && !frame->impacts.empty())
    return std::nullopt;
  const double jump = rounded_within(
      -*slip, judging::kTwoRoundings * sample.position_rounding / root_mean_square_speed(before));
  if (at + 1 == submission.samples.size()) return jump;
  const Sample& next = submission.samples[at + 1];
  const double next_slip =
      time_slip(with_sample(before, submission, sample), next.time - sample.time, submission, next)
          .value_or(0);
  return std::abs(next_slip) < std::abs(*slip) / 2 ? std::optional(jump) : std::nullopt;
}

std::vector<Model> models_of(Episode::Kind kind, const Scene& scene, const Submission& submission) {
  switch (kind) {
    case Episode::Kind::Wall:
      return wall_models(scene);
    case Episode::Kind::Pair:
      return pair_models(scene, [&](std::size_t sample) {
        return with_sample(scene, submission, submission.samples[sample]);
      });
    default:
      return platform_models(scene);
  }
}

// Flight comes first, since every other kind of episode has some in it.
std::string name_by_episodes(const Comparison& comparison, std::size_t slot, bool tries_flights) {
  constexpr std::size_t kFlightsTried = 40;
  constexpr std::size_t kOthersTried = 100;
  const Scene& before = *comparison.before_difference;
  const Submission& submission = comparison.submission;
  const std::size_t sample = comparison.judgement.difference->sample;
  if (const std::optional<double> jump = clock_jump(before, submission, sample))
    return fmt::format("the clock jumps by {:.2g} s", *jump);
  const EpisodeFinder finder(before, submission, sample, slot);
  const Evidence flights(Episode::Kind::Flight, finder.find(Episode::Kind::Flight, kFlightsTried),
                         submission);
  std::string name = tries_flights ? flights.best_of(flight_models(before)) : "";
  for (const Episode::Kind kind :
       {Episode::Kind::Wall, Episode::Kind::Pair, Episode::Kind::Platform})
    if (name.empty() && !flights.is_mostly_wrong())
      name = Evidence(kind, finder.find(kind, kOthersTried), submission)
                 .best_of(models_of(kind, before, submission));
  return name;
}

// The next two need no model, since the file shows them.

std::string name_moved_lock(const Scene& scene, const Submission& submission) {
  const auto is_sound = [](const Sample& sample) { return is_sane(sample.rows); };
  const Sample& last =
      *std::find_if(submission.samples.rbegin(), submission.samples.rend() - 1, is_sound);
  for (std::size_t slot = 0; slot < last.rows.size(); ++slot) {
    const Object& object = object_at(scene, submission.objects[slot]);
    if (!object.locked) continue;
    if (distance(last.rows[slot].position, object.position) >
        tolerance_of(scene) + judging::kTwoRoundings * last.position_rounding)
      return "a locked object moves";
    if (length(last.rows[slot].velocity) > tolerance_of(scene))
      return "a locked object's velocity is changed, though it stays in its place";
  }
  return {};
}

std::string name_unnormalised(const Submission& submission, std::size_t slot) {
  constexpr double kPlainlyOff = 2 * judging::kMostUnnormalised;
  double furthest = 1;
  for (const Sample& sample : submission.samples)
    if (const double size = length(sample.rows[slot].orientation);
        is_sane(sample.rows[slot]) && std::abs(size - 1) > std::abs(furthest - 1))
      furthest = size;
  return std::abs(furthest - 1) > kPlainlyOff + submission.samples[0].turn_rounding
             ? fmt::format("the quaternion is not normalised, so its length comes to {:.4g}",
                           furthest)
             : "";
}

std::string name_wrong_turning(const Object& object, const KinematicState& expected,
                               const KinematicState& found) {
  constexpr double kAlike = 2e-3;
  const auto is_at = [&](const Quat& orientation) {
    return length(turn_between(orientation, found.orientation)) < kAlike;
  };
  if (is_at(expected.orientation)) {
    const auto spins_as = [&](const Vec3& spin) {
      return distance(spin, found.spin) < kAlike * length(spin);
    };
    if (spins_as(expected.spin)) return {};
    if (spins_as(kDegree * expected.spin))
      return "the spin is written in radians a second, where degrees are asked for";
    if (spins_as(expected.spin / kDegree))
      return "the spin is in degrees a second, and is used as radians";
    return spins_as(conjugate(expected.orientation) * expected.spin)
               ? "the spin is written in the body's frame, where the world's is asked for"
               : "";
  }
  const Quat& q = expected.orientation;
  if (is_at({q.x, q.y, q.z, q.w}))
    return "the quaternion is written as x, y, z, w, where w should come first";
  if (is_at(conjugate(q))) return "the quaternion is the inverse of the body's rotation";
  if (is_at({1, 0, 0, 0})) return "the start's rotation is left out";
  if (is_at(from_angles(object.rotation / kDegree)))
    return "the start's rotation is in degrees, and is used as radians";
  return is_at(conjugate(from_angles(-object.rotation)))
             ? "the start's three turns are made in the wrong order"
             : "";
}

}  // namespace

// Among the labs' forces, lone flights are plainer evidence than whole intervals.
std::string name_mistake(const Comparison& comparison) {
  constexpr double kLongestInterval =
      0.5;  // s; with longer ones, no episode has just one rule at work
  const Scene& before = comparison.before_difference.value();
  const Submission& submission = comparison.submission;
  const Difference& difference = comparison.judgement.difference.value();
  const std::size_t slot = submission.slot_of(before, difference.object).value();
  if (!submission.has_velocities) return {};
  if (std::string name = name_moved_lock(before, submission); !name.empty()) return name;
  const bool has_episodes =
      difference.time - before.time <= kLongestInterval && can_take_apart(before);
  const bool is_of_labs = has_episodes && !names_integrators(before) && fits_flat_text(before);
  std::string name = is_of_labs ? "" : name_wrong_equation(comparison);
  if (name.empty() && has_episodes) name = name_by_episodes(comparison, slot, is_of_labs);
  if (name.empty() && is_of_labs) name = name_wrong_equation(comparison);
  return name.empty() ? name_unnormalised(submission, slot) : name;
}

std::string name_wrong_start(const Scene& start, const Submission& submission, std::size_t slot) {
  if (const std::size_t object = submission.objects[slot]; submission.gives_turning(start, object))
    if (std::string name = name_wrong_turning(object_at(start, object), state_of(start, object),
                                              state_of(submission.samples[0].rows[slot]));
        !name.empty())
      return name;
  const std::optional<double> slip = time_slip(start, 0, submission, submission.samples[0]);
  return slip
             ? fmt::format(
                   "the first sample is written after a step of {:.2g} s, and not before it", *slip)
             : "another scene or seed, or a start that is read wrongly";
}

}  // namespace carom
