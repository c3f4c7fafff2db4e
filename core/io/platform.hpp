#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/io/files.hpp"

namespace carom {

// Everything that the core needs of the operating system beyond the standard library. To port
// Carom, write these again.

long process_number();
bool is_writable(const FilePath& path);
/// Waits until what has been written is on the disk. Returns false, with errno set, if it fails.
bool sync_to_disk(std::FILE* stream);

/// A claim on a file that only one holder has at a time, and that ends when its process does.
class FileLock {
 public:
  explicit FileLock(const FilePath& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  bool is_held() const { return is_held_; }

 private:
  int descriptor_;
  bool is_held_;
};

/// Another program, started without a shell, that reads what it is given.
class ChildProgram {
 public:
  /// Looks for it on the PATH. Throws RunError, with `remedy`, if it cannot be started.
  ChildProgram(std::vector<std::string> arguments, std::string_view remedy);
  /// Stops it if it has not been waited for.
  ~ChildProgram();
  ChildProgram(const ChildProgram&) = delete;
  ChildProgram& operator=(const ChildProgram&) = delete;

  /// Returns false if it has stopped reading.
  bool feed(std::span<const std::uint8_t> bytes) const;
  /// Ends its input, and returns whether it succeeded.
  bool wait();

 private:
  int process_ = 0;
  int input_ = -1;
};

/// While this lives, Ctrl+C and a request to terminate wait to be asked about, so that the program
/// can tidy up. Make it before any thread.
class Interruptions {
 public:
  Interruptions();
  ~Interruptions();
  Interruptions(const Interruptions&) = delete;
  Interruptions& operator=(const Interruptions&) = delete;

  static bool any();
};

bool is_terminal(std::FILE* stream);

}  // namespace carom
