#pragma once

#include <array>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// The line that a pen takes to write a number. Digits are 4 wide and 8 high, with y downward.
class Numeral {
 public:
  explicit Numeral(int number);

  /// From a point to the line, but at most 1.
  double distance_to(const Vec2& point) const;

 private:
  std::vector<std::array<Vec2, 2>> segments_;
  double width_ = 0;
};

}  // namespace carom
