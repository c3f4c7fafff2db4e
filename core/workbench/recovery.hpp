#pragma once

#include <future>
#include <map>

#include "core/io/platform.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

/// A copy of unsaved work that no open tab is looking after.
struct OrphanedCopy {
  FilePath copy;
  std::optional<FilePath> file;  ///< that it was opened from
  std::optional<TypedText> typed;
  std::string title;
  std::string lab;
  std::size_t objects = 0;
  FileStamp stamp;
  bool was_downloaded = false;  ///< and so is probably safe elsewhere
  bool is_news = true;          ///< otherwise it is listed only on request
};

/// Keeps a copy of each scene that has unsaved work, in a folder of this program's own, which is
/// locked while the program lives. A proper end removes the copies of the open tabs.
class Recovery {
 public:
  /// With an empty path it keeps nothing.
  explicit Recovery(const FilePath& config);
  ~Recovery();

  /// Brings the copies up to date in the background. Returns why the last attempt failed, once.
  std::string keep_up(const Workbench& bench);
  /// The same, but waits, and returns whether it worked.
  bool keep_now(const Workbench& bench);

  /// Why a copy must outlast its tab's scene.
  enum class Reason : bool {
    Replaced,    ///< by a script, which cannot be asked
    Downloaded,  ///< a page is not told whether the browser kept the file
  };
  /// Throws RunError.
  void set_aside(const Tab& tab, Reason reason) const;

  /// The newest first.
  std::vector<OrphanedCopy> find_orphans() const;
  /// A downloaded copy is offered unasked only once.
  static void note_offer(const OrphanedCopy& orphan);
  static void discard(const OrphanedCopy& orphan);

 private:
  void wait();
  FilePath copy_of(const Lab& lab) const;

  struct Kept {
    std::uint64_t opening = 0;  ///< of the tab, or 0 if there is nothing to keep
    std::uint64_t revision = 0;
    std::optional<TypedText> typed;
    bool operator==(const Kept&) const = default;
  };

  FilePath root_;
  FilePath folder_;
  std::optional<FileLock> lock_;
  std::map<FilePath, Kept> kept_;  ///< by the copy's path
  std::future<std::string> writing_;
  std::string failure_;
};

}  // namespace carom
