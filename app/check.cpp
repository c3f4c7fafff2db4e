#include <fmt/format.h>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/check/grading/turning.hpp"
#include "core/io/scene_files.hpp"
#include "core/lesson/answer_key.hpp"
#include "core/reflect/json/schema.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/lab.hpp"

namespace carom {

int check_scenes(const Options& options) {
  int status = 0;
  for (const std::string& source : options.scenes) {
    try {
      if (names_assignment(source)) {
        const Assignment assignment = load_assignment_with(source, options);
        print(fmt::format(
            "{}: ok, {}\n", source_name(source),
            counted(load_exercises(source, assignment, assignment.seed).size(), "part")));
        continue;
      }
      Warnings warnings;
      const Draft draft = load_draft(source, options, warnings);
      const DrawTrial trial = within(source_name(source), [&] {
        refuse_unjudged_turning(draft.now->scene);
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
