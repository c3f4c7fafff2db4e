#include <fmt/format.h>

#include "core/check/judge.hpp"
#include "core/check/mistakes/mistakes.hpp"
#include "core/check/tolerances.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

std::string event_before(const Scene& scene, ObjectRef id, const std::optional<Impact>& impact) {
  if (!impact) return "no recent collision of this object";
  return fmt::format("{} meets {} at {:.6g} s", object_name(scene, id),
                     object_name(scene, impact->a.id == id ? impact->b.id : impact->a.id),
                     impact->time);
}

/// A file may end one sample short.
bool ends_early(const Judgement& judgement, double duration) {
  const double interval = judgement.duration / static_cast<double>(judgement.samples - 1);
  return judgement.duration <
         duration - std::min(judging::kMostShortfall * duration, 1.5 * interval);
}

}  // namespace

void Judge::check_first_sample() {
  const Submission& submission = comparison_.submission;
  const Sample& sample = submission.samples[next_++];
  for (std::size_t slot = 0; slot < submission.objects.size(); ++slot) {
    const TrajectoryRow& row = sample.rows[slot];
    const KinematicState expected = state_of(state_, submission.objects[slot]);
    const double radius = submission.gives_turning(state_, submission.objects[slot])
                              ? bounding_sphere(state_, submission.objects[slot]).radius
                              : 0;
    const double miss =
        length(offset_between(state_, expected.position, row.position)) +
        (submission.has_velocities ? distance(expected.velocity, row.velocity) : 0) +
        radius * (length(turn_between(expected.orientation, state_of(row).orientation)) +
                  distance(expected.spin, row.spin));
    const double noise =
        judging::kTwoRoundings * (sample.position_rounding + sample.velocity_rounding +
                                  radius * (sample.turn_rounding + sample.spin_rounding)) +
        judging::kFloatNoise * (length(expected.position) + length(expected.velocity) +
                                radius * (1 + length(expected.spin)));
    const double tolerance = tolerance_of(state_);
    if (miss <= tolerance + std::min(noise, judging::kWorstStart * tolerance)) continue;
    comparison_.judgement.difference = {state_.time,
                                        0,
                                        object_at(state_, submission.objects[slot]).id,
                                        row.line,
                                        expected,
                                        state_of(row),
                                        "does not begin as the scene has it",
                                        "nothing: this is the start",
                                        name_wrong_start(state_, submission, slot)};
    return;
  }
  if (submission.has_velocities) origin_ = state_ = with_sample(state_, submission, sample);
}

void Judge::note_difference(const Trial& trial, const Fault& fault) {
  const ObjectRef id = object_at(trial.from(), trial.object(fault.slot)).id;
  comparison_.before_difference = trial.from();
  comparison_.judgement.difference = {trial.sample().time,
                                      next_,
                                      id,
                                      trial.sample().rows[fault.slot].line,
                                      trial.expected(fault.slot).state,
                                      state_of(trial.sample().rows[fault.slot]),
                                      fault.what,
                                      event_before(trial.from(), id, last_impacts_[fault.slot]),
                                      std::string(fault.mistake)};
}

std::string Judge::reason_to_doubt() const {
  constexpr std::size_t kFewRows = 4;
  const Submission& submission = comparison_.submission;
  const Judgement& judgement = comparison_.judgement;
  const std::optional<double>& duration = comparison_.start.assignment.duration;
  if (!judgement.reason.empty()) return judgement.reason;
  if (!submission.gap.empty()) return submission.gap;
  if (judgement.duration <= 0 || submission.objects.empty())
    return "there is no sample after the start to judge";
  if (duration && ends_early(judgement, *duration))
    return fmt::format("it ends after {:.6g} s of {:.6g} s, so the file is cut short",
                       judgement.duration, *duration);
  if (undecided_.hides_misses)
    return fmt::format(
        "its numbers have too few digits for a tolerance of {} m; print six decimals or more",
        tolerance_of(comparison_.start));
  if (undecided_.whole_intervals > judging::kMaxUndecidedIntervals ||
      undecided_.seconds > judging::kMaxUndecided * judgement.duration ||
      (undecided_.rows > kFewRows &&
       static_cast<double>(undecided_.rows) >
           judging::kMaxUndecidedImpacts * static_cast<double>(undecided_.rows_after_impacts)))
    return submission.has_velocities
               ? fmt::format(
                     "rounding alone could explain {} rows that miss, so the samples are too "
                     "sparse or have too few digits; "
                     "log every 0.02 s, with six decimals or more",
                     undecided_.rows)
               : "the motion is too sensitive to judge by positions alone; add vx, vy and vz";
  return {};
}

void Judge::conclude() {
  if (const std::optional<Difference>& latest = comparison_.judgement.difference;
      latest && by_written_clock_ &&
      by_written_clock_->judgement.difference->sample > latest->sample)
    comparison_ = std::move(*by_written_clock_);
  const Submission& submission = comparison_.submission;
  Judgement& judgement = comparison_.judgement;
  std::optional<Difference>& difference = judgement.difference;
  is_done_ = true;
  judgement.least_tolerance = std::max(judgement.least_tolerance, drift_.least_tolerance());
  judgement.least_energy_tolerance = energy_.least_tolerance();
  judgement.samples = submission.samples.size();
  judgement.duration =
      submission.samples.empty() ? 0 : submission.samples.back().time - comparison_.start.time;
  if (difference && difference->line == submission.open_line &&
      distance(difference->expected.position, difference->found.position) <= tolerance_of(state_)) {
    judgement.reason = fmt::format(
        "line {} differs and has no line end, so the file may be cut short", submission.open_line);
    difference.reset();
  }
  if (difference) {
    judgement.verdict = Verdict::Differs;
    if (names_mistake_ && difference->mistake.empty() && comparison_.before_difference)
      difference->mistake = name_mistake(comparison_);
    return;
  }
  judgement.reason = reason_to_doubt();
  if (!judgement.reason.empty()) judgement.verdict = Verdict::Inconclusive;
}

}  // namespace carom
