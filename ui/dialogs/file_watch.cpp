#include "ui/dialogs/file_watch.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/panels/panels.hpp"

namespace carom {
namespace {

constexpr double kSecondsBetweenLooks = 0.4;

/// Keeps the camera, and can be undone. A file that cannot be read leaves the scene as it is.
void reload(Workbench& bench) {
  Document& document = bench.document();
  const FilePath path = document.file().value();
  bench.attempt([&] {
    Warnings warnings;
    document.reload(within(source_name(path.string()), [&] {
      SceneFile file = load_scene(path.string(), warnings);
      file.lab = bench.tab().lab->about.name;
      return open_draft(std::move(file), warnings);
    }));
    bench.inform("Reloaded " + name_of(document));
    bench.warn(warnings);
  });
}

/// The old copy goes only once this program has its own. One whose tab is taken waits for next
/// time.
void recover(Workbench& bench, Recovery& recovery, const Stray& stray) {
  bench.attempt([&] {
    Warnings warnings;
    const Draft draft = within(stray.copy.string(), [&] {
      return open_draft(load_scene(stray.copy.string(), warnings), warnings);
    });
    const Tab& tab = bench.tab_of(draft.now->scene.lab);
    if (tab.document && tab.document->has_unsaved_edits())
      throw RunError(
          {}, Problem::Conflict,
          fmt::format(
              "Another {} scene is waiting, and will be offered the next time Carom starts.",
              tab.lab->about.label));
    bench.open(draft, stray.file);
    bench.document().mark_unsaved();
    bench.tab().running = false;
    if (recovery.keep_now(bench)) Recovery::discard(stray);
  });
}

}  // namespace

void FileWatch::keep_copies_with(Ui& ui, Recovery& recovery) {
  recovery_ = &recovery;
  const std::vector<Stray> strays = recovery.find_strays();
  if (strays.empty()) return;
  std::string message = "These scenes had unsaved edits when Carom was last open:\n";
  for (const Stray& stray : strays)
    message += fmt::format("\n  •  {}, in the {} lab",
                           stray.file ? printable(stray.file->filename().string()) : "untitled",
                           printable(stray.copy.stem().string()));
  ui.dialogs.open(
      question("Recover your edits?", message,
               {{"Discard", [strays] { std::ranges::for_each(strays, Recovery::discard); }},
                {"Later"},
                {"Recover", [&ui, &recovery, strays] {
                   for (const Stray& stray : strays) recover(ui.bench, recovery, stray);
                 }}}));
}

void FileWatch::tick(Ui& ui) {
  if (ImGui::GetTime() - last_look_ < kSecondsBetweenLooks || ImGui::IsMouseDown(0)) return;
  last_look_ = ImGui::GetTime();
  if (const std::string failure = recovery_ != nullptr ? recovery_->keep_up(ui.bench) : "";
      !failure.empty())
    ui.bench.notify(Notice::Level::Warning,
                    {at_source("Autosave failed"), Problem::System, failure});
  if (ui.dialogs.any() || !ui.bench.document().take_change_on_disk()) return;
  if (!ui.bench.document().has_unsaved_edits()) return reload(ui.bench);
  ui.dialogs.open(
      question("The file has changed",
               fmt::format("Something else has changed {}, and you have unsaved edits here.",
                           name_of(ui.bench.document())),
               {{"Reload", [&bench = ui.bench] { reload(bench); }}, {"Keep my edits"}}));
}

}  // namespace carom
