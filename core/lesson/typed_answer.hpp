#pragma once

#include <string_view>
#include <vector>

namespace carom {

/// In bytes. Anything longer cannot be read.
inline constexpr std::size_t kLongestAnswer = 200;

struct TypedAnswer {
  /// In the question's unit, with the likelier first. There are several where people mean different
  /// things, as by "1,500" or "sin(30)", and none if it cannot be read.
  std::vector<double> readings;
  bool has_wrong_unit = false;
};

/// Reads a number or some arithmetic as people type it, with or without a unit.
TypedAnswer read_answer(std::string_view typed, std::string_view unit, char decimal_mark);

}  // namespace carom
