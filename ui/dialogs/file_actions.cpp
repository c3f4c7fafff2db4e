#include "ui/dialogs/file_actions.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "core/workbench/assignments.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/panels.hpp"

namespace carom {

void FileActions::new_scene() {
  const Lab& lab = *bench_.tab().lab;
  after_asking({lab.about.name}, [this, &lab] {
    SceneFile file;
    file.lab = lab.about.name;
    if (lab.furnish) lab.furnish(file);
    if (lab.is_editor) bench_.tab_of(file.lab).running = false;
    Warnings none;
    bench_.open(open_draft(file, none), std::nullopt);
  });
}

void FileActions::new_in_editor() {
  bench_.show(std::ranges::find_if(bench_.tabs(), [](const Tab& tab) {
                return tab.lab->is_editor;
              })->lab->about.name);
  new_scene();
}

FilePath FileActions::usual_folder() const {
  if (bench_.document().file()) return bench_.document().file()->parent_path();
  for (const FilePath& file : preferences_.recent_files)
    if (is_folder(file.parent_path())) return file.parent_path();
  return ".";
}

void FileActions::browse_to_open() {
  dialogs_.choose_file(
      {"Open a scene", false, {".json"}, usual_folder() / "", [this](const FilePath& path) {
         open(path);
       }});
}

std::optional<Draft> FileActions::load(const FilePath& path, Warnings& warnings) {
  try {
    return open_draft(load_scene(path.string(), warnings), warnings);
  } catch (const InputError& error) {
    dialogs_.open(question("This scene cannot be opened",
                           fmt::format("{}: {}", source_name(path.string()), error.what()),
                           {{"Close"}}));
    return std::nullopt;
  }
}

void FileActions::open_assignment(const std::string& source) {
  try {
    Warnings warnings;
    const auto trial = std::make_shared<AssignmentTrial>(load_assignment(source, warnings),
                                                         PartTrial::Extent::Tolerances);
    const auto open_first = [this, trial, warnings] {
      open_part(std::make_shared<const Assignment>(trial->assignment()), 0,
                [this, warnings] { bench_.warn(warnings); });
    };
    if (std::ranges::none_of(trial->assignment().parts, awaits_trial)) return open_first();
    dialogs_.open(progress_dialog("Setting the tolerances", [trial, open_first](Ui& /*ui*/) {
      const double share = trial->advance();
      if (share >= 1) open_first();
      return share;
    }));
  } catch (const InputError& error) {
    dialogs_.open(question("This assignment cannot be opened",
                           fmt::format("{}: {}", source_name(source), error.what()), {{"Close"}}));
  }
}

void FileActions::open_part(const std::shared_ptr<const Assignment>& assignment, std::size_t part,
                            const Then& then) {
  try {
    Warnings unseen;
    const Draft draft = draft_of_part(*assignment, part, assignment->seed, unseen);
    after_asking({bench_.tab_of(draft.now->scene.lab).lab->about.name},
                 [this, assignment, part, then] {
                   bench_.open_part(assignment, part);
                   if (then) then();
                 });
  } catch (const InputError& error) {
    dialogs_.open(question("This part cannot be opened", error.what(), {{"Close"}}));
  }
}

void FileActions::open(const FilePath& path) {
  if (names_assignment(path.string())) return open_assignment(path.string());
  Warnings warnings;
  const std::optional<Draft> draft = load(path, warnings);
  if (!draft) return;
  after_asking({bench_.tab_of(draft->now->scene.lab).lab->about.name},
               [this, draft, path, warnings, saves = saves_] {
                 if (saves != saves_)
                   return open(path);  // the answer was to save, perhaps over this very file
                 bench_.open(*draft, path);
                 preferences_.remember(path);
                 bench_.warn(warnings);
               });
}

void FileActions::save_to(std::string_view lab, const FilePath& path, const Then& then) {
  const Tab& tab = bench_.tab_of(lab);
  write(
      path,
      [&] {
        tab.document->save(path);
        if (is_in_browser() && recovery_ != nullptr)
          recovery_->set_aside(tab, Recovery::Reason::Downloaded);
      },
      then);
}

void FileActions::save(std::string_view lab, const Then& then) {
  const std::optional<FilePath> path = bench_.tab_of(lab).document->file();
  path ? save_to(lab, *path, then) : save_as(lab, then);
}

void FileActions::save_as(std::string_view lab, const Then& then) {
  const Choice& about = bench_.tab_of(lab).lab->about;
  const FilePath suggestion = bench_.tab_of(lab).document->file().value_or(
      usual_folder() / fmt::format("my-{}.json", about.name));
  dialogs_.choose_file({fmt::format("Save the {} scene", about.label),
                        true,
                        {".json"},
                        suggestion,
                        [this, lab, then](const FilePath& path) { save_to(lab, path, then); }});
}

void FileActions::save_start_as() {
  dialogs_.choose_file(
      {"Save the start alone",
       true,
       {".json"},
       usual_folder() / "start.json",
       [this](const FilePath& path) {
         write(path, [&] { save_for_user(bench_.original().start_as_file(), path); }, {});
       }});
}

void FileActions::write(const FilePath& path, const Then& writer, const Then& then) {
  try {
    writer();
  } catch (const RunError& error) {
    return dialogs_.open(question("The scene was not saved", error.what(), {{"Close"}}));
  }
  ++saves_;
  preferences_.remember(path);
  bench_.inform("Saved " + printable(path.filename().string()));
  if (then) then();
}

void FileActions::save_each(std::vector<std::string_view> labs, const Then& then) {
  if (labs.empty()) return then();
  const std::string_view first = labs.front();
  labs.erase(labs.begin());
  save(first, [this, labs, then] { save_each(labs, then); });
}

void FileActions::after_asking(std::vector<std::string_view> labs, const Then& then) {
  bench_.finish_typing();
  std::erase_if(labs, [&](std::string_view lab) { return !bench_.tab_of(lab).has_unsaved_work(); });
  if (labs.empty()) return then();
  std::string message = "These edits have not been saved:\n";
  for (const std::string_view lab : labs) {
    const Document& document = *bench_.tab_of(lab).document;
    const std::string title = printable(document.scene().title);
    message += fmt::format(
        "\n  •  {}: {}", bench_.tab_of(lab).lab->about.label,
        document.file() || !document.scene().lesson || title.empty() ? name_of(document) : title);
  }
  dialogs_.open(question(
      "Save your edits first?", message,
      {{"Don't save", then}, {"Cancel"}, {"Save", [this, labs, then] { save_each(labs, then); }}}));
}

void FileActions::quit() {
  if (has_unsaved_assignment)
    return dialogs_.open(question("The assignment is not saved",
                                  "To keep the one that you were making, choose File → Make an "
                                  "assignment, preview it and save it.",
                                  {{"Don't save",
                                    [this] {
                                      has_unsaved_assignment = false;
                                      quit();
                                    }},
                                   {"Cancel"}}));
  std::vector<std::string_view> labs;
  for (const Tab& tab : bench_.tabs()) labs.push_back(tab.lab->about.name);
  after_asking(labs, [this] { has_quit_ = true; });
}

}  // namespace carom
