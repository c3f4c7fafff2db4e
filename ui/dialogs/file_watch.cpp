#include "ui/dialogs/file_watch.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/panels/panels.hpp"

namespace carom {
namespace {

constexpr double kSecondsBetweenLooks = 0.4;

/// Keeps the camera, and can be undone. A file that cannot be read leaves the scene as it is.
void reload(Workbench& bench) {
  Document& document = bench.original();
  const FilePath path = document.file().value();
  bench.attempt([&] {
    Warnings warnings;
    document.reload(within(source_name(path.string()), [&] {
      SceneFile file = load_scene(path.string(), warnings);
      file.lab = bench.tab().lab->about.name;
      return open_draft(std::move(file), warnings);
    }));
    if (bench.shows_lesson()) {
      const Student student = bench.homework().student();
      bench.leave_student_view();
      if (bench.scene().lesson) bench.show_to(student);
    }
    bench.inform("Reloaded " + name_of(document));
    bench.warn(warnings);
  });
}

}  // namespace

void FileWatch::tick(Ui& ui) {
  if (ImGui::GetTime() - last_look_ < kSecondsBetweenLooks || ImGui::IsMouseDown(0)) return;
  last_look_ = ImGui::GetTime();
  Recovery* const recovery = ui.files.recovery();
  if (const std::string failure = recovery != nullptr ? recovery->keep_up(ui.bench) : "";
      !failure.empty())
    ui.bench.notify(Notice::Level::Warning,
                    {at_source("Autosave failed"), Problem::System, failure});
  // Nothing else can change a page's files.
  if (is_in_browser() || ui.dialogs.any() || !ui.bench.original().take_change_on_disk()) return;
  if (!ui.bench.tab().has_unsaved_work()) return reload(ui.bench);
  ui.dialogs.open(
      question("The file has changed",
               fmt::format("Something else has changed {}, and you have unsaved edits here.",
                           name_of(ui.bench.original())),
               {{"Reload", [&bench = ui.bench] { reload(bench); }}, {"Keep my edits"}}));
}

}  // namespace carom
