#include "core/workbench/assignments.hpp"

#include "core/check/judge.hpp"
#include "core/reflect/pointer.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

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

}  // namespace carom
