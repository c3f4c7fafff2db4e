#pragma once

#include <string>

namespace carom {

/// Someone's text as the contents of an XML or HTML element, or of an attribute in double quotes.
std::string xml_text(std::string_view words);

}  // namespace carom
