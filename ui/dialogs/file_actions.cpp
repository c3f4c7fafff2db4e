#include "ui/dialogs/file_actions.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "ui/dialogs/file_browser.hpp"
#include "ui/panels/panels.hpp"

namespace carom {

void FileActions::new_scene() {
  const LabId lab = bench_.tab().lab->id;
  after_asking({lab}, [this, lab] {
    SceneFile file;
    file.lab = lab;
    if (lab == LabId::Mobile) file.mobile.emplace();
    Warnings none;
    if (lab == LabId::Sandbox) {
      file.look.walls = WallStyle::Closed;
      file.lighting.direction = {0.35, -0.8, -0.5};
      file.camera = {{0, 0, 3.6}};
      bench_.tab_of(lab).running = false;
    }
    bench_.open(open_draft(file, none), std::nullopt);
  });
}

FilePath FileActions::usual_folder() const {
  if (bench_.document().file()) return bench_.document().file()->parent_path();
  std::error_code ignored;
  for (const FilePath& file : preferences_.recent_files)
    if (std::filesystem::is_directory(file.parent_path(), ignored)) return file.parent_path();
  return ".";
}

void FileActions::browse_to_open() {
  dialogs_.open(file_browser(
      {"Open a scene", false, {".json"}, usual_folder() / "", [this](const FilePath& path) {
         open(path);
       }}));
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

void FileActions::open(const FilePath& path) {
  Warnings warnings;
  const std::optional<Draft> draft = load(path, warnings);
  if (!draft) return;
  after_asking({draft->now->scene.lab}, [this, draft, path, warnings, saves = saves_] {
    if (saves != saves_) return open(path);  // the answer was to save, perhaps over this very file
    bench_.open(*draft, path);
    preferences_.remember(path);
    bench_.warn(warnings);
  });
}

void FileActions::save(LabId lab, const Then& then) {
  Document& document = *bench_.tab_of(lab).document;
  if (!document.file()) return save_as(lab, then);
  const FilePath path = *document.file();
  write(
      path, [&] { document.save(path); }, then);
}

void FileActions::save_as(LabId lab, const Then& then) {
  const Choice& about = description_of(lab);
  const FilePath suggestion = bench_.tab_of(lab).document->file().value_or(
      usual_folder() / fmt::format("my-{}.json", about.name));
  dialogs_.open(file_browser({fmt::format("Save the {} scene", about.label),
                              true,
                              {".json"},
                              suggestion,
                              [this, lab, then](const FilePath& path) {
                                write(
                                    path, [&] { bench_.tab_of(lab).document->save(path); }, then);
                              }}));
}

void FileActions::save_start_as() {
  dialogs_.open(
      file_browser({"Save the start alone",
                    true,
                    {".json"},
                    usual_folder() / "start.json",
                    [this](const FilePath& path) {
                      write(path, [&] { save_scene(bench_.document().start_as_file(), path); }, {});
                    }}));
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

void FileActions::save_each(std::vector<LabId> labs, const Then& then) {
  if (labs.empty()) return then();
  const LabId first = labs.front();
  labs.erase(labs.begin());
  save(first, [this, labs, then] { save_each(labs, then); });
}

void FileActions::after_asking(std::vector<LabId> labs, const Then& then) {
  std::erase_if(labs, [&](LabId lab) {
    const Tab& tab = bench_.tab_of(lab);
    return !tab.document || !tab.document->has_unsaved_edits();
  });
  if (labs.empty()) return then();
  std::string message = "These edits have not been saved:\n";
  for (const LabId lab : labs)
    message += fmt::format("\n  •  {}: {}", description_of(lab).label,
                           name_of(*bench_.tab_of(lab).document));
  dialogs_.open(question(
      "Save your edits first?", message,
      {{"Don't save", then}, {"Cancel"}, {"Save", [this, labs, then] { save_each(labs, then); }}}));
}

void FileActions::quit() {
  std::vector<LabId> labs;
  for (const Tab& tab : bench_.tabs()) labs.push_back(tab.lab->id);
  after_asking(labs, [this] { has_quit_ = true; });
}

}  // namespace carom
