#pragma once

#include <future>
#include <map>

#include "core/io/platform.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

/// A scene that was open, with unsaved edits, in a program that did not end properly.
struct Stray {
  FilePath copy;
  std::optional<FilePath> file;  ///< that it was opened from
};

/// Keeps a copy of each scene that has unsaved edits, in a folder of this program's own, which is
/// locked while the program lives and removed when it ends properly.
class Recovery {
 public:
  /// With an empty path it keeps nothing.
  explicit Recovery(const FilePath& config);
  ~Recovery();

  /// Brings the copies up to date in the background. Returns why the last attempt failed, once.
  std::string keep_up(const Workbench& bench);
  /// The same, but waits, and returns whether it worked.
  bool keep_now(const Workbench& bench);

  std::vector<Stray> find_strays() const;
  static void discard(const Stray& stray);

 private:
  void wait();

  struct Kept {
    const Document* document = nullptr;
    std::uint64_t revision = 0;
    bool operator==(const Kept&) const = default;
  };

  FilePath root_;
  FilePath folder_;
  std::optional<FileLock> lock_;
  std::map<const Lab*, Kept> kept_;
  std::future<std::string> writing_;
  std::string failure_;
};

}  // namespace carom
