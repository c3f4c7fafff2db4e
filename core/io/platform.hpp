#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/io/files.hpp"

namespace carom {

// Clocks, processes and dialogs. With files.hpp and base/parallel.hpp, this is all that Carom needs
// of a system. To port it, define them in app/platform.

/// From some fixed moment; it never goes back.
double steady_seconds();
/// When a file was written, by the user's own clock: "31 Dec 2026, 14:05".
std::string date_text(const FileStamp& stamp);
/// Sixteen hexadecimal digits that no other call, in any process, is going to give.
std::string random_name();

struct FileQuery {
  std::string title;
  bool saves = false;
  std::vector<std::string> extensions;  ///< listed; the first is added to a bare name when saving
  FilePath suggestion;                  ///< a folder to begin in, with a name when saving
  std::function<void(const FilePath&)> on_chosen;
};

/// A system's own way of asking for a file. It calls `on_chosen`, then or later, unless cancelled.
using FileChooser = std::function<void(FileQuery)>;

/// There files come by picker or drop and leave as downloads, and some keys are the browser's.
bool is_in_browser();
/// The address that the page was opened at, with no query or fragment; empty on the desktop.
std::string page_address();
/// The whole workbench as one HTML file; empty if this build lacks it.
std::string web_page();

/// As a tag or a locale, such as pt-BR or de_CH.UTF-8; empty if it is not known.
std::string system_language();

long process_number();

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
  std::intptr_t process_ = 0;
  int input_ = -1;
};

/// The running program, on Linux. Elsewhere it is empty.
FilePath own_linux_program();
/// A file that comes with the program, such as "web/index.html". It is empty if there is none.
FilePath companion_file(const FilePath& name);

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

/// While this lives, the standard streams carry bytes as they are, and a terminal shows UTF-8.
class Console {
 public:
  Console(int count, const char* const* arguments);
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// In UTF-8, from the program's name on.
  const std::vector<std::string>& arguments() const { return arguments_; }
  /// Closes a terminal that was opened for this program alone, as by a double-click.
  static void close_if_unshared();
  /// Shows an error in a box, if such a terminal would not stay to show it.
  void show_if_unshared(const std::string& error) const;

 private:
  std::vector<std::string> arguments_;
  [[maybe_unused]] bool is_unshared_ = false;
  unsigned old_encoding_ = 0;  ///< the terminal's, where it has one
};

}  // namespace carom
