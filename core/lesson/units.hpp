#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace carom {

struct Unit {
  double size = 1;                 ///< in SI's base units and radians
  std::array<int, 6> dimension{};  ///< the powers of m, kg, s, A, K and rad
};

/// A product of symbols with SI's prefixes and whole powers, such as km/h or kg*m^2. All that
/// follows a slash divides. Nothing if it is not one.
std::optional<Unit> parse_unit(std::string_view text);

}  // namespace carom
