#pragma once

#include <string>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// The first two columns of a table of numbers, after any lines of headings. Throws InputError.
std::vector<Vec2> read_points(std::string text);

}  // namespace carom
