#include "core/workbench/recovery.hpp"

#include <fmt/format.h>

#include <chrono>

#include "core/io/scene_files.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/queries.hpp"

namespace carom {
namespace {

// Notes beside a copy, by their extensions: the path of its file; a pointer and on the next lines
// the text being typed there; and an empty one once it has been offered.
constexpr const char* kOriginNote = ".origin";
constexpr const char* kTypedNote = ".typed";
constexpr const char* kOfferNote = ".offered";

constexpr std::string_view kDownloaded = "downloaded";

FilePath note_beside(FilePath copy, const char* extension) {
  return copy.replace_extension(extension);
}

std::string read_note(const FilePath& copy, const char* extension) {
  try {
    return read_file(note_beside(copy, extension));
  } catch (const InputError&) {
    return "";
  }
}

struct Backup {
  FilePath copy;
  std::optional<SceneFile> scene;  ///< without one, the copy is removed
  std::string origin;
  std::string typed;

  Backup(FilePath path, const Tab* tab) : copy(std::move(path)) {
    if (tab == nullptr) return;
    scene = tab->document->as_file();
    if (tab->document->file()) origin = whole_path(*tab->document->file()).string();
    if (tab->typed) typed = tab->typed->pointer + "\n" + tab->typed->text;
  }

  void write() const {
    if (!scene) return Recovery::discard({copy});
    write_file(note_beside(copy, kOriginNote), origin);
    save_scene(*scene, copy);
    write_file(note_beside(copy, kTypedNote), typed);
  }
};

std::string write_backups(const std::vector<Backup>& backups) {
  try {
    for (const Backup& backup : backups) backup.write();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

OrphanedCopy orphan_at(const FilePath& copy) {
  OrphanedCopy orphan{.copy = copy,
                      .stamp = stamp_of(copy),
                      .was_downloaded = copy.stem().string().starts_with(kDownloaded),
                      .is_news = !path_exists(note_beside(copy, kOfferNote))};
  if (const std::string origin = read_note(copy, kOriginNote); !origin.empty())
    orphan.file = origin;
  const std::string typed = read_note(copy, kTypedNote);
  if (const std::size_t end = typed.find('\n'); end != std::string::npos)
    orphan.typed = {typed.substr(0, end), typed.substr(end + 1)};
  try {
    Warnings unseen;
    const SceneFile scene = load_scene(copy.string(), unseen);
    orphan.title =
        orphan.typed && orphan.typed->pointer == "/title" ? orphan.typed->text : scene.title;
    orphan.lab = lab_name_for(scene.lab);
    orphan.objects = object_count(scene) + total_yield(scene, &Yield::balls) +
                     total_yield(scene, &Yield::bodies);
  } catch (const InputError&) {
    orphan.lab = lab_name_for("");  // recovering it will say what is wrong
  }
  return orphan;
}

std::vector<FilePath> copies_in(const FilePath& folder) {
  std::vector<FilePath> copies = list_folder(folder).entries;
  std::erase_if(copies, [](const FilePath& entry) { return entry.extension() != ".json"; });
  return copies;
}

}  // namespace

Recovery::Recovery(const FilePath& config) {
  if (config.empty()) return;
  root_ = config / "recovery";
  folder_ = root_ / random_name();
  make_folders(folder_);
  lock_.emplace(folder_ / "lock");
}

Recovery::~Recovery() {
  wait();
  if (!lock_ || std::uncaught_exceptions() > 0) return;
  lock_.reset();  // Windows removes no open file
  for (const auto& [copy, kept] : kept_) discard({copy});
  if (copies_in(folder_).empty()) remove_path(folder_);
}

void Recovery::wait() {
  if (writing_.valid()) writing_.wait();
}

FilePath Recovery::copy_of(const Lab& lab) const {
  return folder_ / fmt::format("{}.json", lab.about.name);
}

std::string Recovery::keep_up(const Workbench& bench) {
  if (!lock_ || (writing_.valid() &&
                 writing_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout))
    return "";
  const std::string failure = writing_.valid() ? writing_.get() : failure_;
  std::vector<Backup> backups;
  for (const Tab& tab : bench.tabs()) {
    const Kept wanted =
        tab.has_unsaved_work() ? Kept{tab.openings, tab.document->revision(), tab.typed} : Kept();
    const bool is_retried = !failure.empty() && tab.has_unsaved_work();
    if (std::exchange(kept_[copy_of(*tab.lab)], wanted) != wanted || is_retried)
      backups.emplace_back(copy_of(*tab.lab), tab.has_unsaved_work() ? &tab : nullptr);
  }
  const bool is_sliced = bench.mode() == Runner::Mode::Sliced;
  if (!backups.empty())
    writing_ = std::async(is_sliced ? std::launch::deferred : std::launch::async, write_backups,
                          std::move(backups));
  if (is_sliced) wait();
  return std::exchange(failure_, failure) != failure ? failure : "";
}

bool Recovery::keep_now(const Workbench& bench) {
  for (int round = 0; round < 2; ++round) {
    wait();
    keep_up(bench);
  }
  return failure_.empty();
}

void Recovery::set_aside(const Tab& tab, Reason reason) const {
  if (!lock_) return;
  Backup(folder_ / fmt::format("{}-{}-{}.json",
                               reason == Reason::Downloaded ? kDownloaded : "replaced",
                               tab.lab->about.name, tab.openings),
         &tab)
      .write();
}

std::vector<OrphanedCopy> Recovery::find_orphans() const {
  std::vector<OrphanedCopy> orphans;
  for (const FilePath& folder : list_folder(root_).entries) {
    if (folder != folder_ && !FileLock(folder / "lock").is_held()) continue;
    const std::vector<FilePath> copies = copies_in(folder);
    for (const FilePath& copy : copies)
      if (!kept_.contains(copy)) orphans.push_back(orphan_at(copy));
    if (copies.empty() && folder != folder_) remove_path(folder);
  }
  std::ranges::stable_sort(orphans, std::greater(),
                           [](const OrphanedCopy& orphan) { return orphan.stamp.written; });
  return orphans;
}

void Recovery::note_offer(const OrphanedCopy& orphan) {
  if (orphan.was_downloaded) write_file(note_beside(orphan.copy, kOfferNote), "");
}

void Recovery::discard(const OrphanedCopy& orphan) {
  remove_path(orphan.copy);
  for (const char* note : {kOriginNote, kTypedNote, kOfferNote})
    remove_path(note_beside(orphan.copy, note));
}

}  // namespace carom
