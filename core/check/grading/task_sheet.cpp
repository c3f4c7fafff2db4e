#include "core/check/grading/task_sheet.hpp"

#include <fmt/format.h>

#include <set>

#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/check/grading/marks.hpp"

namespace carom {

namespace {

std::string markdown_text(std::string_view words) {
  constexpr std::size_t kLongestText = 100'000;
  std::string text;
  for (const char letter : printable(words, kLongestText)) {
    if (std::string_view("\\`*_[]<>&|#~$").find(letter) != std::string_view::npos) text += '\\';
    text += letter;
  }
  return text;
}

/// The headings in rules.md that bear on an exercise.
void add_topics(const Exercise& exercise, std::set<std::string_view>& topics) {
  const Scene& scene = exercise.start();
  const PartOutput output = exercise.part().output;
  const bool moves = output == PartOutput::Motion || output == PartOutput::Links;
  const bool has_pairs = moves && scene.contact.pairs;
  const bool draws = output == PartOutput::Picture;
  const auto bears = std::to_array<std::pair<std::string_view, bool>>(
      {{"Your program", true},
       {"The start", true},
       {"The trajectory", output == PartOutput::Motion},
       {"Forces", moves && !scene.forces.empty()},
       {"Bodies", moves && !scene.bodies.empty()},
       {"Walls", moves && scene.box.walls != Walls::None},
       {"Planes", moves && !scene.planes.empty()},
       {"Two balls", has_pairs && scene.balls.size() > 1},
       {"Two bodies", has_pairs && !scene.bodies.empty()},
       {"Friction", moves && scene.contact.friction > 0},
       {"Links", moves && !scene.links.empty()},
       {"The platform", moves && scene.platform},
       {"Snap times", output == PartOutput::Links},
       {"Skin normals", output == PartOutput::Normals || (draws && !scene.skins.empty())},
       {"The mobile", scene.mobile && output != PartOutput::Curve},
       {"The bump map", scene.mobile && output != PartOutput::Plates},
       {"Pictures", draws},
       {"Light", draws && !scene.mobile}});
  for (const auto& [topic, applies] : bears)
    if (applies) topics.insert(topic);
}

std::string rules_on(const std::set<std::string_view>& topics) {
  constexpr std::string_view kHeading = "\n## ";
  const std::string_view all = kit_file("rules.md");
  std::string text;
  for (std::size_t at = all.find(kHeading); at != std::string_view::npos;) {
    const std::size_t next = all.find(kHeading, at + 1);
    const std::string_view section = all.substr(at, next - at);
    if (topics.contains(section.substr(kHeading.size(), section.find('\n', 1) - kHeading.size())))
      text += section;
    at = next;
  }
  return text;
}

std::string part_row(const Exercise& exercise, std::size_t index) {
  const AssignmentPart& part = exercise.part();
  const bool is_motion = part.output == PartOutput::Motion;
  const bool has_tolerance = part.output != PartOutput::Picture && part.output != PartOutput::Links;
  return fmt::format("| {}. {} | {} | {}{} | `{}` | {} | {} s |\n", index + 1,
                     markdown_text(part.name), markdown_text(part.task), points_text(part.points),
                     part.extra ? " extra" : "", file_name_of(part.output),
                     has_tolerance ? fmt::format("{}{}", exercise.start().assignment.tolerance,
                                                 is_motion ? " m" : "")
                                   : "see below",
                     part.time_limit);
}

}  // namespace

std::string task_sheet(const Assignment& assignment, const std::vector<Exercise>& exercises) {
  std::string text = fmt::format(
      "# {}\n\n{}\n\nEach part is earned whole or not at all. Full marks are {} points.\n\n"
      "| Part | Task | Points | Write | Tolerance | Time limit |\n|---|---|---|---|---|---|\n",
      markdown_text(assignment.title.empty() ? "Assignment" : assignment.title),
      markdown_text(assignment.description), points_text(full_marks(assignment)));
  std::set<std::string_view> topics;
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    text += part_row(exercises[i], i);
    add_topics(exercises[i], topics);
  }
  return text + rules_on(topics);
}

}  // namespace carom
