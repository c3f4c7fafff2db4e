// The verbs share and quiz.

#include <fmt/format.h>

#include "app/headless_context.hpp"
#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/progress.hpp"
#include "app/screen.hpp"
#include "app/verbs.hpp"
#include "core/export/quiz.hpp"
#include "core/export/sharing.hpp"
#include "core/io/scene_files.hpp"

namespace carom {
namespace {

void check_endings(const Options& options, std::initializer_list<std::string_view> endings,
                   const char* rule) {
  for (const std::string& out : options.outs)
    if (std::ranges::count(endings, extension_of(out)) == 0)
      throw InputError(at_source("--out " + out), Problem::Value, rule);
}

}  // namespace

int share_scenes(const Options& options) {
  check_endings(options, {".html", ".htm", ".zip"},
                "a page's name ends in .html, and a package's in .zip");
  std::vector<SceneFile> files;
  for (const std::string& source : options.scenes) {
    Warnings warnings;
    const Draft draft = load_draft(source, options, warnings);
    within(source_name(source), [&] { refuse_gaps(try_draws(draft.start)); });
    const SceneFile& file = files.emplace_back(to_file(draft));
    if (file.lesson && file.time > 0 && !has_draws(file))
      print_warning(fmt::format(
          "the lesson will open {:.4g} s into its run; add --from start for its start", file.time));
  }
  for (const std::string& out : options.outs)
    write_file(out, within(source_name(files.size() == 1 ? options.scenes[0] : out), [&] {
                 return (extension_of(out) == ".zip" ? scorm_package_of : page_of)(files,
                                                                                   web_page());
               }));
  return 0;
}

int write_quiz(const Options& options) {
  const Interruptions interruptions;
  check_endings(options, {".xml", ".zip"},
                "a quiz's name ends in .xml for Moodle, or in .zip for Canvas");
  std::vector<Scene> lessons;
  for (const std::string& source : options.scenes) {
    Warnings printed;
    lessons.push_back(load_draft(source, options, printed).start);
  }
  std::optional<HeadlessContext> context;
  std::optional<Screen> screen;
  Warnings warnings;
  QuizMaker maker(
      std::move(lessons), options.variants,
      [&](const Frame& frame, const Viewpoint& viewpoint) {
        return screen->picture_of(frame, viewpoint);
      },
      warnings);
  for (const Diagnostic& warning : warnings) print_warning(message_of(warning));
  context.emplace();
  screen.emplace();
  ProgressLine progress;
  for (double share = 0; share < 1; share = maker.advance()) {
    stop_if_interrupted();
    progress.show(share);
  }
  for (const std::string& out : options.outs)
    write_file(out, (extension_of(out) == ".zip" ? canvas_package : moodle_xml)(maker.quiz()));
  return 0;
}

}  // namespace carom
