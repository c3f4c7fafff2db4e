#include <fmt/format.h>

#include "core/check/judge.hpp"
#include "core/scene/names.hpp"

namespace carom {

void Judge::check_first_sample() {
  const Submission& submission = comparison_.submission;
  for (std::size_t slot = 0; slot < submission.objects.size() && !comparison_.verdict.difference;
       ++slot) {
    const Path expected = state_of(state_, submission.objects[slot]);
    const double miss = length(offset_between(state_, expected.position, row(slot).position)) +
                        distance(expected.velocity, row(slot).velocity);
    if (miss <= tolerance() + 4 * submission.rounding.of(length(expected.position) +
                                                         length(expected.velocity)) &&
        is_sane(row(slot)) && miss < 100 * tolerance())
      continue;
    comparison_.verdict.difference = {
        state_.time,
        0,
        object_at(state_, submission.objects[slot]).id,
        row(slot).line,
        expected,
        {row(slot).position, row(slot).velocity},
        "does not begin as the scene has it",
        "nothing: this is the start",
        "another scene or seed, or a first sample written after the first step"};
  }
  if (comparison_.verdict.difference) return conclude();
  state_ = with_sample(state_, submission, submission.samples[next_++]);
}

void Judge::note_difference(const Trial& trial, std::size_t slot, const std::string& what) {
  const std::size_t object = comparison_.submission.objects[slot];
  const ObjectRef id = object_at(trial.from, object).id;
  const Evidence& evidence =
      evidence_.emplace_back(Evidence{trial.from,
                                      trial.seconds,
                                      object,
                                      state_of(trial.to.scene, object),
                                      {row(slot).position, row(slot).velocity}});
  if (comparison_.verdict.difference) return;
  comparison_.before_difference = trial.from;
  const auto hit = last_impacts_.find(id);
  const std::string event =
      hit == last_impacts_.end()
          ? "no recent collision of this object"
          : fmt::format("{} meets {} at {:.6g} s", object_name(trial.from, id),
                        object_name(trial.from,
                                    hit->second.a.id == id ? hit->second.b.id : hit->second.a.id),
                        hit->second.time);
  comparison_.verdict.difference = {comparison_.submission.samples[next_].time,
                                    next_,
                                    id,
                                    row(slot).line,
                                    evidence.expected,
                                    evidence.found,
                                    what,
                                    event};
}

void Judge::conclude() {
  const Submission& submission = comparison_.submission;
  Judgement& verdict = comparison_.verdict;
  is_done_ = true;
  verdict.samples = submission.samples.size();
  verdict.duration =
      submission.samples.empty() ? 0 : submission.samples.back().time - comparison_.start.time;
  if (verdict.difference && verdict.difference->line == submission.open_line &&
      length(verdict.difference->expected.position - verdict.difference->found.position) <=
          tolerance()) {
    verdict.reason = fmt::format(
        "line {} differs and has no line end, so the file may be cut short", submission.open_line);
    verdict.difference.reset();
  }
  if (verdict.difference) {
    verdict.result = Judgement::Result::Differs;
    if (!evidence_.empty()) verdict.difference->mistake = name_mistake(evidence_);
    return;
  }
  const std::optional<double>& duration = comparison_.start.assignment.duration;
  if (!submission.gap.empty())
    verdict.reason = submission.gap;
  else if (verdict.duration <= 0 || submission.objects.empty())
    verdict.reason = "there is no sample after the start to judge";
  else if (duration &&
           verdict.duration <
               *duration - std::min(0.011 * *duration,
                                    1.1 * verdict.duration / static_cast<double>(verdict.samples)))
    verdict.reason = fmt::format("it ends after {:.6g} s of {:.6g} s, so the file is cut short",
                                 verdict.duration, *duration);
  else if (unjudged_seconds_ > kMaxUnjudged * verdict.duration)
    verdict.reason = fmt::format(
        "for {:.3g} s of {:.3g} s rounding alone moves an object past the tolerance; the samples "
        "are too sparse, or have too few digits",
        unjudged_seconds_, verdict.duration);
  if (!verdict.reason.empty()) verdict.result = Judgement::Result::Inconclusive;
}

}  // namespace carom
