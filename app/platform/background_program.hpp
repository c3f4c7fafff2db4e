#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/io/files.hpp"

namespace carom {

/// Where compilers, interpreters and their settings are. A confined program may read these.
inline constexpr auto kSystemFolders = std::to_array<std::string_view>(
    {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix/store"});

/// Whether a whole path is that folder, or names something in it.
inline bool lies_within(const FilePath& path, const FilePath& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// The folders in which our own programs are looked for.
std::vector<FilePath> search_path();

/// All that a program may reach. Under root it also runs as an account that has no other rights.
/// Paths are whole, with no symbolic links.
struct Confinement {
  enum class Method : unsigned char {
    Bubblewrap,
    Account,  ///< with Landlock where the kernel has it, and without sockets
  };

  Method method = Method::Bubblewrap;
  std::vector<FilePath> readable;  ///< besides the system's folders
  std::vector<FilePath> secrets;   ///< unreadable, even within those
  FilePath tools;                  ///< a scratch folder of ours, which it may read
  FilePath home;                   ///< for its temporary files; empty, since mounts are made in it
  std::vector<FilePath> writable;  ///< besides that; each lies directly in a scratch folder of ours
  std::size_t account = 0;         ///< differs between programs that run at once
};

struct Launch {
  std::vector<std::string> arguments;
  FilePath folder;                                  ///< to run in; ours if empty
  std::optional<std::uintmax_t> most_memory_bytes;  ///< with all that it starts
  std::optional<Confinement> confinement;
};

/// Another program, started without a shell, that reads nothing and prints into a file.
class BackgroundProgram {
 public:
  /// Throws RunError if it cannot be started, or confined as asked.
  BackgroundProgram(const Launch& launch, const FilePath& log);
  /// Stops it, and all that it has started.
  ~BackgroundProgram();
  BackgroundProgram(const BackgroundProgram&) = delete;
  BackgroundProgram& operator=(const BackgroundProgram&) = delete;

  /// Nothing if it still runs after a few milliseconds. Otherwise, once, how it ended, which is
  /// empty if well: "ended with status 1", or "crashed (Segmentation fault)".
  std::optional<std::string> wait_briefly() const;

 private:
  std::intptr_t process_ = 0;
  std::intptr_t holder_ = 0;  ///< of its descendants: a job, or a socket to their supervisor
};

}  // namespace carom
