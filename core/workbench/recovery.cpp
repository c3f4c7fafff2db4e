#include "core/workbench/recovery.hpp"

#include <fmt/format.h>

#include <chrono>

#include "core/io/scene_files.hpp"

namespace carom {
namespace {

FilePath note_of_origin(FilePath copy) {
  return copy.replace_extension(".origin");
}

struct Backup {
  FilePath copy;
  std::optional<SceneFile> scene;  ///< without one, the copy is removed
  std::string origin;
};

std::string write_backups(const std::vector<Backup>& backups) {
  try {
    for (const Backup& backup : backups) {
      if (backup.scene) write_file(note_of_origin(backup.copy), backup.origin);
      backup.scene ? save_scene(*backup.scene, backup.copy) : Recovery::discard({backup.copy});
    }
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

std::optional<FilePath> origin_of(const FilePath& copy) {
  try {
    const std::string path = read_file(note_of_origin(copy));
    return path.empty() ? std::nullopt : std::optional<FilePath>(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Recovery::Recovery(const FilePath& config) {
  if (config.empty()) return;
  root_ = config / "recovery";
  folder_ = root_ / fmt::format("{}-{}", calendar_ticks(), process_number());
  make_folders(folder_);
  lock_.emplace(folder_ / "lock");
}

Recovery::~Recovery() {
  wait();
  if (!lock_ || std::uncaught_exceptions() > 0) return;
  lock_.reset();  // Windows removes no open file
  remove_path(folder_);
}

void Recovery::wait() {
  if (writing_.valid()) writing_.wait();
}

std::string Recovery::keep_up(const Workbench& bench) {
  if (!lock_ || (writing_.valid() &&
                 writing_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout))
    return "";
  const std::string failure = writing_.valid() ? writing_.get() : failure_;
  if (!failure.empty()) kept_.clear();  // so that it is tried again
  std::vector<Backup> backups;
  for (const Tab& tab : bench.tabs()) {
    const Document* document = tab.document.get();
    const Kept wanted = document != nullptr && document->has_unsaved_edits()
                            ? Kept{document, document->revision()}
                            : Kept();
    if (std::exchange(kept_[tab.lab], wanted) == wanted) continue;
    Backup& backup =
        backups.emplace_back(Backup{folder_ / fmt::format("{}.json", tab.lab->about.name)});
    if (wanted.document == nullptr) continue;
    backup.scene = document->as_file();
    if (document->file()) backup.origin = whole_path(*document->file()).string();
  }
  const bool is_sliced = bench.mode() == Runner::Mode::Sliced;
  if (!backups.empty())
    writing_ = std::async(is_sliced ? std::launch::deferred : std::launch::async, write_backups,
                          std::move(backups));
  if (is_sliced) wait();
  return std::exchange(failure_, failure) != failure ? failure : "";
}

std::vector<Stray> Recovery::find_strays() const {
  std::vector<Stray> strays;
  for (const FilePath& folder : list_folder(root_).entries) {
    if (folder == folder_ || !FileLock(folder / "lock").is_held()) continue;
    const std::size_t known = strays.size();
    for (const FilePath& entry : list_folder(folder).entries)
      if (entry.extension() == ".json") strays.push_back({entry, origin_of(entry)});
    if (strays.size() == known) remove_path(folder);
  }
  return strays;
}

void Recovery::discard(const Stray& stray) {
  remove_path(stray.copy);
  remove_path(note_of_origin(stray.copy));
}

bool Recovery::keep_now(const Workbench& bench) {
  for (int round = 0; round < 2; ++round) {
    wait();
    keep_up(bench);
  }
  return failure_.empty();
}

}  // namespace carom
