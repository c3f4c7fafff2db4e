#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace carom {

/// Bad arguments, a bad file or a refused edit. The message reads "place: cause; remedy", where
/// the place is a JSON pointer, a line or an option.
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& place, const std::string& problem)
      : std::runtime_error(place.empty() ? problem : place + ": " + problem) {}
};

/// Work that could not be finished: a failed write, no display, a simulation that cannot go on.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What was odd but not fatal, each worded like an InputError.
using Warnings = std::vector<std::string>;

}  // namespace carom
