#include <fmt/format.h>

#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/check/grading/turning.hpp"
#include "core/io/scene_files.hpp"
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
      const SharedFrame frame = load_draft(source, options, warnings).now;
      within(source_name(source), [&] { refuse_unjudged_turning(frame->scene); });
      print(fmt::format("{}: ok, {} solver{}\n", source_name(source), name_of(frame->solver),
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
