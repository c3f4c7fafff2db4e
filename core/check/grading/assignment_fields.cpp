#include "core/check/grading/assignment.hpp"
#include "core/scene/descriptions/descriptions.hpp"

namespace carom {

extern template const Type& type_of<Scene>();

std::vector<Choice> choices_of(PartOutput /*unused*/) {
  return {{"motion", "Motion", "A trajectory."},
          {"plates", "Plates", "The table of the mobile's matrices."},
          {"curve", "Curve", "The table of the bump map's heights and normals."},
          {"links", "Links", "The table of when links snap."},
          {"normals", "Normals", "The table of the skins' normals."},
          {"picture", "Picture", "A PNG in the handout look."}};
}

void describe(Table<AssignmentPart>& table) {
  table.add(&AssignmentPart::name,
            {"name", "Name", "", "What reports call it. No two may be the same."});
  table.add(&AssignmentPart::task,
            {.name = "task", .label = "Task", .help = "What is asked.", .sparse = true});
  table.add(
      &AssignmentPart::hint,
      {.name = "hint", .label = "Hint", .help = "Shown when the output differs.", .sparse = true});
  table.add(&AssignmentPart::points, {.name = "points",
                                      .label = "Points",
                                      .help = "Earned whole or not at all.",
                                      .range = {0, 1e6}});
  table.add(&AssignmentPart::extra, {"extra", "Extra credit", "", "Full marks do not need it."});
  table.add(&AssignmentPart::output, {"output", "Output", "", "What the program writes."});
  table.add(&AssignmentPart::time_limit, {.name = "time_limit",
                                          .label = "Time limit",
                                          .unit = "s",
                                          .help = "For the program.",
                                          .range = {0.01, 3600}});
  table.add(&AssignmentPart::file, {.name = "file",
                                    .label = "File",
                                    .help = "A scene's file, in place of `scene`.",
                                    .sparse = true});
  table.add(&AssignmentPart::scene,
            {"scene", "Scene", "",
             "Its `assignment` gives the duration, the tolerance and the integrators."});
}

void describe(Table<Assignment>& table) {
  table.add(&Assignment::version,
            {.name = "version",
             .label = "Version",
             .help = "The format of each part's scene, unless that states its own.",
             .range = {1, kFormatVersion},
             .sparse = true});
  table.add(&Assignment::title, {"title", "Title", "", "What reports call it."});
  table.add(&Assignment::description, {"description", "Description", "", "The task as a whole."});
  table.add(&Assignment::seed, {.name = "seed",
                                .label = "Seed",
                                .help = "Of the samples, and in the window.",
                                .range = {-1e15, 1e15}});
  table.add(&Assignment::parts, {.name = "parts",
                                 .label = "Parts",
                                 .help = "Each is run and marked by itself.",
                                 .max_items = Assignment::kMaxParts});
}

View view_of(const Assignment& assignment) {
  return {&type_of<Assignment>(), &assignment};
}

Ref ref_of(Assignment& assignment) {
  return {&type_of<Assignment>(), &assignment};
}

std::string_view name_of(PartOutput output) {
  return choices_of(output)[static_cast<std::size_t>(output)].name;
}

}  // namespace carom
