#include "core/workbench/assignments.hpp"

#include "core/check/judge.hpp"
#include "core/check/tolerances.hpp"
#include "core/io/delimited.hpp"
#include "core/reflect/pointer.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

/// What is allowed for a program's steps grows with them, so a scene's usual step would let
/// mistakes through. Flat text keeps the scene's own step, as does a scene on a longer scale of
/// time.
bool needs_shorter_step(const Scene& start, const AssignmentPart& part) {
  return !start.assignment.step && !start.assignment.exactly &&
         start.time_step > judging::kUsualProgramStep && start.time_step <= kUsualSampleInterval &&
         start_file_of(start, part).is_json();
}

std::string place_of_part(std::size_t part) {
  return "in " + child_pointer("/parts", part) + "/scene";
}

}  // namespace

Draft draft_of_part(const Assignment& assignment, std::size_t part, std::int64_t seed,
                    Warnings& warnings) {
  return within(place_of_part(part), [&] {
    const AssignmentPart& chosen = assignment.parts[part];
    SceneFile file{seeded_scene(chosen, seed)};
    if (file.title.empty()) file.title = chosen.name;
    if (file.description.empty()) file.description = chosen.task;
    file.look.handout = file.look.handout || chosen.output == PartOutput::Picture;
    Warnings own;
    Draft draft = open_draft(file, own);
    if (needs_shorter_step(draft.now->scene, chosen)) {
      file.assignment.step = judging::kUsualProgramStep;
      own.clear();
      draft = open_draft(std::move(file), own);
    }
    for (const Diagnostic& warning : own) warnings.push_back(warning.within(place_of_part(part)));
    return draft;
  });
}

std::vector<Exercise> exercises_of(const Assignment& assignment, std::int64_t seed,
                                   Warnings& warnings) {
  check_assignment(assignment);
  std::vector<Exercise> exercises;
  exercises.reserve(assignment.parts.size());
  for (std::size_t i = 0; i < assignment.parts.size(); ++i) {
    const Scene start = draft_of_part(assignment, i, seed, warnings).now->scene;
    within(place_of_part(i),
           [&] { exercises.emplace_back(assignment.parts[i], start, style_of(start.lab)); });
  }
  return exercises;
}

std::size_t part_begun_by(const Assignment& assignment, const std::string& trajectory,
                          std::size_t usual) {
  for (std::size_t tried = 0; tried < assignment.parts.size(); ++tried) {
    const std::size_t i = (usual + tried) % assignment.parts.size();
    if (assignment.parts[i].output != PartOutput::Motion) continue;
    Warnings unseen;
    Judge judge({}, draft_of_part(assignment, i, assignment.seed, unseen).opening,
                [&] { return trajectory; });
    judge.step();
    const Comparison& comparison = judge.comparison();
    if (!comparison.submission.samples.empty() && !comparison.judgement.difference) return i;
  }
  return usual;
}

std::size_t part_tabled_by(const Assignment& assignment, const std::string& table,
                           std::size_t usual) {
  const auto rows_in = [](const std::string& text) {
    return std::ranges::count_if(records_of(text), std::not_fn(is_filler));
  };
  const std::string_view kind = table_kind_of(table);
  const std::ptrdiff_t rows = rows_in(plain_text(table));
  std::optional<std::pair<bool, std::ptrdiff_t>> least_misfit;
  std::size_t best = usual;
  for (std::size_t tried = 0; tried < assignment.parts.size(); ++tried) {
    const std::size_t i = (usual + tried) % assignment.parts.size();
    if (name_of(assignment.parts[i].output) != kind) continue;
    Warnings unseen;
    const Scene start = draft_of_part(assignment, i, assignment.seed, unseen).opening;
    const Scene end = end_of(start).scene;
    const std::pair misfit(judge_table(kind, start, end, table).verdict != Verdict::Pass,
                           std::abs(rows - rows_in(right_table(kind, end))));
    if (!least_misfit || misfit < *least_misfit)
      std::tie(least_misfit, best) = std::pair(misfit, i);
  }
  return best;
}

AssignmentTrial::AssignmentTrial(Assignment assignment, PartTrial::Extent extent)
    : assignment_(std::move(assignment)), extent_(extent) {
  check_assignment(assignment_);
}

void AssignmentTrial::begin_part() {
  constexpr std::int64_t kSeedsForAdvice = 3;
  constexpr std::int64_t kSeedsForTolerance = 6;
  const std::size_t index = advice_.size();
  const AssignmentPart& part = assignment_.parts[index];
  if (part.output != PartOutput::Motion ||
      (extent_ == PartTrial::Extent::Tolerances && !awaits_trial(part)))
    return void(advice_.emplace_back());
  std::vector<Exercise> exercises;
  for (std::int64_t seed = 1;
       seed <= (part.scene->assignment.integrators.empty() ? kSeedsForAdvice : kSeedsForTolerance);
       ++seed) {
    Warnings unseen;
    const Scene start = draft_of_part(assignment_, index, seed, unseen).now->scene;
    within(place_of_part(index), [&] { exercises.emplace_back(part, start, LabStyle()); });
    if (part.scene->make.empty() &&
        std::ranges::none_of(part.scene->parameters,
                             [](const Parameter& each) { return each.range.has_value(); }))
      break;
  }
  part_.emplace(std::move(exercises), extent_);
}

double AssignmentTrial::advance() {
  double share = 0;
  if (!part_) {
    begin_part();
  } else if (share = within(place_of_part(advice_.size()), [&] { return part_->advance(); });
             share >= 1) {
    Criteria& criteria = assignment_.parts.edit()[advice_.size()].scene->assignment;
    std::tie(criteria.tolerance, criteria.energy_tolerance) =
        std::tie(part_->criteria().tolerance, part_->criteria().energy_tolerance);
    advice_.push_back(part_->advice());
    part_.reset();
    share = 0;
  }
  return (static_cast<double>(advice_.size()) + share) /
         static_cast<double>(assignment_.parts.size());
}

Handout AssignmentTrial::handout(Warnings& warnings) const {
  for (std::size_t i = 0; i < advice_.size(); ++i)
    for (const Diagnostic& warning : advice_[i].warnings)
      warnings.push_back(warning.within(place_of_part(i)));
  return {assignment_, exercises_of(assignment_, assignment_.seed, warnings), advice_};
}

}  // namespace carom
