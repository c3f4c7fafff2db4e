#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace carom {

using FilePath = std::filesystem::path;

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
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

void write_file(const FilePath& path, std::string_view bytes);

/// The extension with its dot, in lower case.
std::string extension_of(const FilePath& path);

/// Where the user's settings are kept; empty if there is no home folder.
FilePath config_folder();

/// Tells whether a file has changed. A missing file's is the default.
struct FileStamp {
  std::filesystem::file_time_type written;
  std::uintmax_t size = 0;

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const FilePath& path);

}  // namespace carom
