#include "ui/dialogs/drops.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/widgets/file_field.hpp"

namespace carom {
namespace {

/// In the order in which they are taken.
enum class Dropped : std::uint8_t { Scene, Results, Picture, Mesh };

Dropped kind_of_drop(const FilePath& path) {
  const std::string extension = extension_of(path);
  if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") return Dropped::Picture;
  if (extension == ".obj") return Dropped::Mesh;
  return extension == ".json" || holds_json(path) ? Dropped::Scene : Dropped::Results;
}

void tell_of_drop(Ui& ui, const FilePath& path, std::string cause, std::string remedy) {
  ui.bench.notify(Notice::Level::Warning, {at_source(printable(path.filename().string())),
                                           Problem::Conflict, std::move(cause), std::move(remedy)});
}

}  // namespace

// Meshes and pictures that come with a scene are that scene's.
void Drops::add(Ui& ui, std::vector<FilePath> paths, std::optional<int> plate) {
  if (!ui.dialogs.make_way())
    return ui.bench.inform("Close the dialog, and then drop the file again");
  std::ranges::stable_sort(paths, {}, kind_of_drop);
  if (!paths.empty() && kind_of_drop(paths[0]) == Dropped::Scene) {
    const auto scenes = std::ranges::count(paths, Dropped::Scene, kind_of_drop);
    if (scenes > 1)
      tell_of_drop(ui, paths[0], "only this scene is opened", "drop the others one at a time");
    paths.erase(
        std::remove_if(paths.begin() + 1, paths.end(),
                       [](const FilePath& path) { return kind_of_drop(path) != Dropped::Results; }),
        paths.end());
  }
  waiting_.assign(paths.begin(), paths.end());
  plate_ = plate;
  take_next(ui);
}

void Drops::take_next(Ui& ui) {
  if (waiting_.empty() || ui.dialogs.any()) return;
  const FilePath path = waiting_.front();
  waiting_.pop_front();
  take(ui, path);
  if (waiting_.empty()) return;
  ui.is_working = true;
  if (ui.dialogs.any())
    ui.bench.inform(fmt::format("Then {} more.", counted(waiting_.size(), "file")));
}

void Drops::take(Ui& ui, const FilePath& path) const {
  const Dropped kind = kind_of_drop(path);
  if (kind == Dropped::Scene) return ui.files.open(path);
  if (kind == Dropped::Results) return compare_file(ui, path);
  if (kind == Dropped::Mesh)
    return tell_of_drop(ui, path, "a mesh needs a body", "add a Mesh, and choose this as its file");
  if (ui.bench.document().part())
    return tell_of_drop(ui, path, "the window does not judge pictures",
                        "use carom grade or carom compare");
  if (!plate_)
    return tell_of_drop(ui, path, "a picture goes on a mobile's plate, and this scene has none",
                        "to judge it, use carom compare");
  const std::uint64_t before = ui.bench.document().revision();
  set_file(ui.bench, fmt::format("/mobile/plates/{}/picture", *plate_), path);
  if (ui.bench.document().revision() != before)
    ui.bench.inform(fmt::format("{} is now the picture of plate {}.",
                                printable(path.filename().string()), *plate_));
}

}  // namespace carom
