#pragma once

#include <string>

namespace carom {

/// Someone's text as the contents of an XML or HTML element, or of an attribute in double quotes.
std::string xml_text(std::string_view words);

/// Someone's text as a CSV field that a spreadsheet shows as it is, never as a formula.
std::string csv_text(std::string_view text);

}  // namespace carom
