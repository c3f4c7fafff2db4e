#include "core/check/mistakes/mistakes.hpp"

#include <fmt/format.h>

#include "core/check/mistakes/fit.hpp"
#include "core/check/reference.hpp"
#include "core/check/tolerances.hpp"
#include "core/sim/ledger.hpp"

namespace carom {
namespace {

/// How far ahead in time each moving object is of an outcome, in rising order.
std::vector<double> slips_of(const Outcome& outcome, const Scene& scene,
                             const Submission& submission, const Sample& sample) {
  std::vector<double> slips;
  for (std::size_t slot = 0; slot < sample.rows.size() && !outcome.empty(); ++slot)
    if (const Path& state = outcome[submission.objects[slot]]; squared(state.velocity) > 0)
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
  if (!std::ranges::all_of(sample.rows, is_sane)) return std::nullopt;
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
      const Path& state = outcome[submission.objects[slot]];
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
    case Episode::Kind::Platform:
      return platform_models(scene);
    default:
      return link_models(scene);
  }
}

}  // namespace

// Flight comes first, since every other kind of episode has some in it.
std::string name_mistake(const Scene& before, const Submission& submission,
                         const Difference& difference) {
  constexpr std::size_t kFlightsTried = 40;
  constexpr std::size_t kOthersTried = 100;

  constexpr double kLongestInterval =
      0.5;  // s; with longer ones, no episode has just one rule at work
  if (!submission.has_velocities || difference.time - before.time > kLongestInterval) return {};
  if (const std::optional<double> jump = clock_jump(before, submission, difference.sample))
    return fmt::format("the clock jumps by {:.2g} s", *jump);
  const EpisodeFinder finder(before, submission, difference.sample,
                             submission.slot_of(before, difference.object).value());
  using Kind = Episode::Kind;
  const Evidence flights(Kind::Flight, finder.find(Kind::Flight, kFlightsTried), submission);
  if (std::string name = flights.best_of(flight_models(before)); !name.empty()) return name;

  if (flights.is_mostly_wrong()) return {};
  for (const Kind kind : {Kind::Wall, Kind::Pair, Kind::Platform, Kind::Linked})
    if (std::string name = Evidence(kind, finder.find(kind, kOthersTried), submission)
                               .best_of(models_of(kind, before, submission));
        !name.empty())
      return name;
  return {};
}

std::string name_wrong_start(const Scene& start, const Submission& submission) {
  const std::optional<double> slip = time_slip(start, 0, submission, submission.samples[0]);
  return slip
             ? fmt::format(
                   "the first sample is written after a step of {:.2g} s, and not before it", *slip)
             : "another scene or seed, or a start that is read wrongly";
}

}  // namespace carom
