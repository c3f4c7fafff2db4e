#include "core/workbench/assignments.hpp"

#include "core/check/judge.hpp"
#include "core/export/recording.hpp"
#include "core/io/delimited.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

std::string place_of_part(std::size_t part) {
  return "in " + child_pointer("/parts", part) + "/scene";
}

/// Whether a body turns during the assignment, while everything follows the same path if it cannot.
bool turns_to_no_effect(const Scene& start, std::size_t body) {
  Scene stiff = start;
  stiff.bodies.edit()[body].tumbles = false;
  std::array runs{Simulation(opening_frame(start)), Simulation(opening_frame(stiff))};
  const Sampling sampling(*start.assignment.duration, kUsualSampleInterval);
  const double tolerance = start.assignment.tolerance;
  bool turns = false;
  for (std::uint64_t sample = 0; sample < sampling.count(); ++sample) {
    const double time = start.time + sampling.time_of(sample);
    for (Simulation& run : runs) run.advance(time);
    const Scene turning = runs[0].sample(time).scene;
    const Scene still = runs[1].sample(time).scene;
    for (std::size_t i = 0; i < object_count(turning); ++i)
      if (distance(object_at(turning, i).position, object_at(still, i).position) > tolerance)
        return false;
    const Mat3 turn = placed(turning.bodies[body]).pose.axes - placed(still.bodies[body]).pose.axes;
    turns = turns || start.bodies[body].solid->radius *
                             std::max({length(turn[0]), length(turn[1]), length(turn[2])}) >
                         tolerance;
  }
  return turns;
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
    Draft draft = open_draft(std::move(file), own);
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

void refuse_unjudged_turning(const Scene& start) {
  for (std::size_t body = 0; start.assignment.duration && body < start.bodies.size(); ++body)
    if (start.bodies[body].tumbles && turns_to_no_effect(start, body))
      throw InputError(at_pointer(child_pointer("/bodies", body)), Problem::Conflict,
                       "this body turns, but only its path is judged, so a program that never "
                       "turned it would earn the marks",
                       "set its \"tumbles\" to false, or let it strike something so that its "
                       "turning changes its path");
}

void refuse_unjudged_turning(const Assignment& assignment) {
  for (std::size_t i = 0; i < assignment.parts.size(); ++i) {
    if (assignment.parts[i].output != PartOutput::Motion) continue;
    Warnings unseen;
    const Scene start = draft_of_part(assignment, i, assignment.seed, unseen).opening;
    within(place_of_part(i), [&] { refuse_unjudged_turning(start); });
  }
}

}  // namespace carom
