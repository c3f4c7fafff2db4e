#pragma once

#include "core/io/files.hpp"
#include "core/view/plots.hpp"

namespace carom {

/// Someone's text as a CSV field that a spreadsheet shows as it is, never as a formula.
std::string csv_text(std::string_view text);
void write_chart(const Chart& chart, const FilePath& path);

}  // namespace carom
