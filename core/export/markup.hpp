#pragma once

#include <string>

namespace carom {

/// Someone's text as the contents of an XML or HTML element.
std::string xml_text(const std::string& words);

}  // namespace carom
