#include <fmt/format.h>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/check/tolerances.hpp"
#include "core/io/scene_files.hpp"
#include "core/lesson/answer_key.hpp"
#include "core/reflect/json/schema.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/workbench/lab.hpp"

namespace carom {

namespace {

/// With each tolerance that the trial set.
std::string assignment_report(const std::string& source, const Options& options) {
  const Assignment stated = load_assignment_with(source, options);
  const Handout handout = try_assignment(source, stated);
  std::string report =
      fmt::format("{}: ok, {}\n", source_name(source), counted(stated.parts.size(), "part"));
  for (std::size_t i = 0; i < stated.parts.size(); ++i)
    if (awaits_trial(stated.parts[i]))
      report += fmt::format("  {}: the tolerance is {:g} m\n", printable(stated.parts[i].name),
                            tolerance_of(handout.exercises[i].start()));
  return report;
}

}  // namespace

int check_scenes(const Options& options) {
  int status = 0;
  for (const std::string& source : options.scenes) {
    try {
      if (names_assignment(source)) {
        print(assignment_report(source, options));
        continue;
      }
      Warnings warnings;
      const Draft draft = load_draft(source, options, warnings);
      const DrawTrial trial = within(source_name(source), [&] {
        if (draft.start.assignment.duration && !draft.start.lesson) {
          AssignmentTrial as_part(assignment_of(in_file_form(draft.start)),
                                  PartTrial::Extent::Whole);
          for (double share = 0; share < 1;) share = as_part.advance();
        }
        DrawTrial tried = try_draws(draft.start);
        refuse_gaps(tried);
        return tried;
      });
      print(fmt::format("{}: ok, {} solver{}{}\n", source_name(source), name_of(draft.now->solver),
                        trial.tried > 1 ? ", " + counted(trial.tried, "draw") + " tried" : "",
                        warnings.empty() ? "" : ", " + counted(warnings.size(), "warning")));
    } catch (const InputError& error) {
      print_error(error.what());
      status = kBadInput;
    }
  }
  return status;
}

int print_kit() {
  print(kit_file("carom_kit.h"));
  return 0;
}

int print_schema(const Options& options) {
  print(options.markdown ? field_reference(lab_vocabulary()) : scene_schema(lab_vocabulary()));
  return 0;
}

}  // namespace carom
