#include "core/check/judge.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/check/sample_times.hpp"
#include "core/check/tolerances.hpp"

namespace carom {

namespace {

/// The first of its numbers that is too far off, in words.
std::string miss_in_words(const Trial& trial, std::size_t slot) {
  const double limit = trial.limit(slot);
  const double radians = kDegree * trial.turning_radius(slot);
  if (length(trial.position_miss(slot)) > limit)
    return fmt::format("is {:.3g} m from its place", length(trial.position_miss(slot)));
  if (length(trial.turn_miss(slot)) > limit)
    return fmt::format("is turned {:.3g}° from its orientation",
                       length(trial.turn_miss(slot)) / radians);
  if (length(trial.spin_miss(slot)) > length(trial.velocity_miss(slot)))
    return fmt::format("has a spin that is {:.3g}°/s off", length(trial.spin_miss(slot)) / radians);
  return fmt::format("has a velocity that is {:.3g} m/s off", length(trial.velocity_miss(slot)));
}

/// What is wrong with a row by itself, whatever the reference says; empty if nothing.
std::string flaw_in_row(const Trial& trial, std::size_t slot) {
  const TrajectoryRow& row = trial.sample().rows[slot];
  if (!is_sane(row))
    return trial.turning_radius(slot) > 0 ? "has no finite position, velocity, orientation or spin"
                                          : "has no finite position or velocity";
  if (std::abs(length(row.orientation) - 1) >
      judging::kMostUnnormalised + trial.sample().turn_rounding)
    return fmt::format("has a quaternion of length {:.6g}, which should be 1",
                       length(row.orientation));
  if (trial.looseness(slot) > trial.limit(slot))
    return fmt::format("is {:.3g} m from what its joints allow", trial.looseness(slot));
  return {};
}

}  // namespace

Judge::Judge(std::string name, const Scene& start, const std::function<std::string()>& read)
    : comparison_{std::move(name), start} {
  try {
    comparison_.submission = submission_of(read_trajectory(read()), start);
  } catch (const InputError& error) {
    comparison_.judgement = {Verdict::Unreadable, error.what()};
    is_done_ = true;
    return;
  }
  begin();
}

void Judge::begin() {
  state_ = comparison_.start;
  state_.contact.merge = false;  // the reference finds every impact
  state_.measures = {};
  origin_ = state_;
  next_ = 0;
  undecided_ = {};
  energy_ = {};
  drift_ = DriftCheck(comparison_.submission.objects.size());
  last_impacts_.assign(comparison_.submission.objects.size(), {});
}

/// A clock that adds up floats runs a little fast or slow. Only the motion can tell that from an
/// interval that is not a round number, so the reading that agrees for longer stands.
void Judge::try_summed_clock() {
  Submission& submission = comparison_.submission;
  by_written_clock_ = comparison_;
  space_evenly(submission.samples, *std::exchange(submission.summed_interval, std::nullopt));
  submission.time_error = 0;
  comparison_.judgement = {};
  comparison_.before_difference.reset();
  begin();
}

void Judge::stop_at_duration() {
  Submission& submission = comparison_.submission;
  const double end =
      comparison_.start.time + comparison_.start.assignment.duration.value_or(kNever);
  const auto last =
      std::ranges::lower_bound(submission.samples, end - judging::kSameTime, {}, &Sample::time);
  if (last == submission.samples.end()) return;
  const bool is_near =
      last->time <= end + std::max(judging::kMostOverrun, program_step_of(comparison_.start));
  submission.gap =
      is_near ? ""
              : fmt::format("its times leap past the duration, to {:.6g}; give them in seconds",
                            last->time);
  submission.samples.erase(is_near ? last + 1 : last, submission.samples.end());
}

double Judge::step() {
  const std::vector<Sample>& samples = comparison_.submission.samples;
  if (is_done_) return 1;
  if (comparison_.judgement.difference && comparison_.submission.summed_interval)
    try_summed_clock();
  else if (next_ >= samples.size() ||
           undecided_.whole_intervals > judging::kMaxUndecidedIntervals ||
           comparison_.judgement.difference || !comparison_.judgement.reason.empty())
    conclude();
  else if (next_ == 0 && samples[0].time <= state_.time + judging::kSameTime)
    check_first_sample();
  else
    judge_interval();
  return is_done_ ? 1 : 0.99 * static_cast<double>(next_) / static_cast<double>(samples.size());
}

void Judge::judge_interval() {
  const Submission& submission = comparison_.submission;
  const Sample& sample = submission.samples[next_];
  std::optional<Frame> to = follow_as_asked(state_, sample.time - state_.time);
  if (!to) {
    comparison_.judgement.reason = fmt::format(
        "the reference cannot follow from the state at {:.6g} s to the next sample", state_.time);
    return;
  }
  for (const Impact& impact : to->impacts)
    for (const ObjectRef id : {impact.a.id, impact.b.id})
      if (const std::optional<std::size_t> slot = submission.slot_of(state_, id))
        last_impacts_[*slot] = impact;
  const Trial trial(submission, sample, state_, std::move(*to));
  MissCheck misses(trial, origin_);
  std::vector<RowVerdict> verdicts;
  for (std::size_t slot = 0; slot < trial.size(); ++slot)
    if (verdicts.emplace_back(judge_row(trial, slot, misses)) == RowVerdict::Differs) return;
  count(trial, verdicts);
  if (trial.seconds() >= judging::kShortestRun) restart(trial, verdicts);
  ++next_;
}

RowVerdict Judge::judge_row(const Trial& trial, std::size_t slot, MissCheck& misses) {
  const Sample& sample = trial.sample();
  if (std::string flaw = flaw_in_row(trial, slot); !flaw.empty()) {
    note_difference(trial, {slot, std::move(flaw)});
    return RowVerdict::Differs;
  }
  const double distance_off = length(trial.position_miss(slot));
  const double miss = trial.distance_between(slot, trial.expected(slot).state, trial.found(slot));
  Judgement& judgement = comparison_.judgement;
  if (!trial.expected(slot).has_impact)
    judgement.least_tolerance = std::max(judgement.least_tolerance, miss - trial.allowance(slot));
  if (!trial.submission().has_orientation && is_turning_body(trial.to().scene, trial.object(slot)))
    judgement.lacks_turning = true;
  const RowVerdict verdict = miss <= trial.tolerance() || miss <= trial.limit(slot)
                                 ? RowVerdict::Agrees
                                 : misses.judge(slot);
  if (verdict == RowVerdict::Agrees) judgement.worst = std::max(judgement.worst, distance_off);
  if (miss > trial.tolerance() &&
      sample.position_rounding + trial.turning_radius(slot) * sample.turn_rounding +
              (sample.velocity_rounding + trial.turning_radius(slot) * sample.spin_rounding) *
                  judging::kShortestRun >
          trial.tolerance())
    undecided_.hides_misses = true;
  if (verdict == RowVerdict::Differs) note_difference(trial, {slot, miss_in_words(trial, slot)});
  return verdict;
}

void Judge::count(const Trial& trial, std::span<const RowVerdict> verdicts) {
  if (2 * std::ranges::count(verdicts, RowVerdict::Undecided) > std::ssize(verdicts) &&
      verdicts.size() > 2)
    ++undecided_.whole_intervals;
  const double since = next_ > 0 ? comparison_.submission.samples[next_ - 1].time : state_.time;
  for (std::size_t slot = 0; slot < trial.size(); ++slot) {
    const bool is_undecided = verdicts[slot] == RowVerdict::Undecided;
    undecided_.rows_after_impacts += is_undecided || trial.expected(slot).has_impact ? 1 : 0;
    if (!is_undecided) continue;
    ++undecided_.rows;
    undecided_.seconds += (trial.sample().time - since) / static_cast<double>(trial.size());
  }
}

void Judge::restart(const Trial& trial, std::span<const RowVerdict> verdicts) {
  if (!comparison_.submission.has_velocities) {
    state_ = trial.to().scene;
    return;
  }
  origin_ = state_ = trial.found_scene();
  std::optional<Fault> fault = drift_.add(trial, verdicts);
  if (!fault) fault = energy_.add(trial, state_);
  if (fault) note_difference(trial, *fault);
}

}  // namespace carom
