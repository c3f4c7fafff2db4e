#include "core/workbench/recovery.hpp"

#include <fmt/format.h>

#include <chrono>

#include "core/io/scene_files.hpp"

namespace carom {
namespace {

namespace fs = std::filesystem;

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

std::vector<FilePath> entries_of(const FilePath& folder) {
  std::vector<FilePath> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator();
       at.increment(error))
    entries.push_back(at->path());
  std::ranges::sort(entries);
  return entries;
}

}  // namespace

Recovery::Recovery(const FilePath& config) {
  if (config.empty()) return;
  root_ = config / "recovery";
  folder_ =
      root_ / fmt::format("{}-{}", std::chrono::system_clock::now().time_since_epoch().count(),
                          process_number());
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  lock_.emplace(folder_ / "lock");
}

Recovery::~Recovery() {
  wait();
  std::error_code ignored;
  if (lock_ && std::uncaught_exceptions() == 0) fs::remove_all(folder_, ignored);
}

void Recovery::wait() {
  if (writing_.valid()) writing_.wait();
}

std::string Recovery::keep_up(const Workbench& bench) {
  if (!lock_ ||
      (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
    return "";
  const std::string failure = writing_.valid() ? writing_.get() : failure_;
  if (!failure.empty()) kept_.clear();  // so that it is tried again
  std::vector<Backup> backups;
  for (const Tab& tab : bench.tabs()) {
    const Document* document = tab.document.get();
    const Kept wanted = document != nullptr && document->has_unsaved_edits()
                            ? Kept{document, document->revision()}
                            : Kept();
    if (std::exchange(kept_[tab.lab->id], wanted) == wanted) continue;
    Backup& backup = backups.emplace_back(
        Backup{folder_ / fmt::format("{}.json", description_of(tab.lab->id).name)});
    if (wanted.document == nullptr) continue;
    std::error_code ignored;
    backup.scene = document->as_file();
    if (document->file()) backup.origin = fs::absolute(*document->file(), ignored).string();
  }
  if (!backups.empty())
    writing_ = std::async(std::launch::async, write_backups, std::move(backups));
  return std::exchange(failure_, failure) != failure ? failure : "";
}

std::vector<Stray> Recovery::find_strays() const {
  std::vector<Stray> strays;
  for (const FilePath& folder : entries_of(root_)) {
    if (folder == folder_ || !FileLock(folder / "lock").is_held()) continue;
    const std::size_t known = strays.size();
    for (const FilePath& entry : entries_of(folder))
      if (entry.extension() == ".json") strays.push_back({entry, origin_of(entry)});
    std::error_code ignored;
    if (strays.size() == known) fs::remove_all(folder, ignored);
  }
  return strays;
}

void Recovery::discard(const Stray& stray) {
  std::error_code ignored;
  fs::remove(stray.copy, ignored);
  fs::remove(note_of_origin(stray.copy), ignored);
}

bool Recovery::keep_now(const Workbench& bench) {
  for (int round = 0; round < 2; ++round) {
    wait();
    keep_up(bench);
  }
  return failure_.empty();
}

}  // namespace carom
