#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace carom {

/// Where something was found. Any part may be missing.
struct Place {
  std::string source;   ///< the file, option or moment, with whatever holds that in front
  std::string pointer;  ///< into a scene, such as /balls/0/radius
  std::size_t line = 0;

  bool operator==(const Place&) const = default;
};

inline Place at_source(std::string source) {
  return {.source = std::move(source)};
}
inline Place at_pointer(std::string pointer) {
  return {.pointer = std::move(pointer)};
}
inline Place at_line(std::size_t line) {
  return {.line = line};
}

enum class Problem : std::uint8_t {
  None,      ///< news, and no problem
  Syntax,    ///< text that cannot be read
  Value,     ///< of the wrong type, or out of range
  Limit,     ///< past a stated limit
  Unknown,   ///< a name or a reference that matches nothing
  Conflict,  ///< with another value, or with what is being asked
  NoRoom,
  Moved,      ///< an object was moved clear of something
  Rewritten,  ///< the start or the timeline was changed to allow an edit
  System,     ///< a file, a program, the display or memory failed
  Solver,     ///< the motion cannot be followed, or only poorly
};

/// Something to tell the user. The command line words it with `message_of`, and the window with
/// the panels' labels in place of pointers.
struct Diagnostic {
  Place place;
  Problem kind = Problem::None;
  std::string cause;
  std::string remedy;
  std::vector<std::string> mentions;  ///< the pointers that the cause and the remedy name

  Diagnostic at(Place where) const;
  /// The same, as found inside a file or an option.
  Diagnostic within(const std::string& source) const;

  bool operator==(const Diagnostic&) const = default;
};

/// "source: pointer: line: cause; remedy", without the parts that are missing.
std::string message_of(const Diagnostic& diagnostic);

class Error : public std::runtime_error {
 public:
  explicit Error(Diagnostic diagnostic);
  Error(Place place, Problem kind, std::string cause, std::string remedy = {},
        std::vector<std::string> mentions = {});

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// Bad arguments, a bad file or a refused edit.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Work that could not be finished: a failed write, no display, a simulation that cannot go on.
class RunError : public Error {
 public:
  using Error::Error;
};

/// What any exception has to say.
Diagnostic diagnostic_of(const std::exception& error);

/// What was odd but not fatal.
using Warnings = std::vector<Diagnostic>;

/// Runs `work`, and says of any InputError that it was found within `source`.
template <class Work>
auto within(const std::string& source, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(error.diagnostic().within(source));
  }
}

}  // namespace carom
