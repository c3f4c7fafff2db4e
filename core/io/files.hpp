#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

// Files and folders. app/platform defines these; other modules only take paths apart.

using FilePath = std::filesystem::path;
using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The bytes of a file, or of standard input for "-". Throws InputError.
std::string read_file(const FilePath& path);

/// A file that appears whole or not at all: it is written beside its destination under another
/// name, and renamed over it by `commit`. Throws RunError.
class AtomicFile {
 public:
  explicit AtomicFile(FilePath path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  const FilePath& name() const { return name_; }
  /// Where it is until then, for another program to write in its place.
  const FilePath& draft_path() const { return temporary_.empty() ? destination_ : temporary_; }
  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  FilePath name_;         ///< as the user gave it
  FilePath destination_;  ///< with links followed
  FilePath temporary_;    ///< empty when writing straight to a device or pipe
  OpenFile stream_{nullptr, std::fclose};
};

void write_file(const FilePath& path, std::string_view bytes);

/// The extension with its dot, in lower case.
std::string extension_of(const FilePath& path);

/// Where the user's settings are kept; empty if there is no home folder.
FilePath config_folder();
FilePath home_folder();

/// From the root, with no "." or "..".
FilePath whole_path(const FilePath& path);
/// With any symbolic links followed too. The file need not exist.
FilePath resolved_path(const FilePath& path);
bool path_exists(const FilePath& path);
bool is_plain_file(const FilePath& path);
bool is_folder(const FilePath& path);
bool is_same_file(const FilePath& a, const FilePath& b);

struct FolderListing {
  std::vector<FilePath> entries;  ///< by name
  std::string failure;            ///< empty if all of it could be read
};

FolderListing list_folder(const FilePath& folder);
// These two are quiet if they fail, which shows when the place is next used.
void make_folders(const FilePath& folder);
void remove_path(const FilePath& path);  ///< with all that it holds

/// A file with its permissions, or what a folder holds, into `to`. It leaves out symbolic links and
/// what is there already. Throws RunError.
void copy_path(const FilePath& from, const FilePath& to);
void make_executable(const FilePath& path);

/// A new folder that appears whole or not at all, as an AtomicFile does. Throws RunError.
class AtomicFolder {
 public:
  explicit AtomicFolder(FilePath path);
  ~AtomicFolder() { remove_path(draft_); }
  AtomicFolder(const AtomicFolder&) = delete;
  AtomicFolder& operator=(const AtomicFolder&) = delete;

  /// Where to write until then. It lies beside its destination.
  const FilePath& draft_path() const { return draft_; }
  void commit() const;

 private:
  FilePath name_;
  FilePath draft_;
};

/// A new, empty folder that goes with all that it holds. Throws RunError.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder() { remove_path(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const FilePath& path() const { return path_; }

 private:
  FilePath path_;
};

/// A nameless file that goes when it is closed; null if none can be made.
OpenFile scratch_file();

/// Tells whether a file has changed. A missing file's is the default.
struct FileStamp {
  std::filesystem::file_time_type written;
  std::uintmax_t size = 0;

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const FilePath& path);

}  // namespace carom
