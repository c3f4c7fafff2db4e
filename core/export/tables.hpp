#pragma once

#include <string>
#include <string_view>

namespace carom {

/// Someone's text as a CSV field that a spreadsheet shows as it is, never as a formula.
std::string csv_text(std::string_view text);

}  // namespace carom
