#pragma once

// The format that a file is saved in, which its name's extension decides.

#include "ui/context.hpp"

namespace carom {

/// Where there are several, a row of them that changes the name.
void format_row(const Ui& ui, const std::vector<std::string>& extensions, std::string& name);

/// Where there are several and the name asks for another, what to say; otherwise nothing.
std::string format_problem(const std::vector<std::string>& extensions, const std::string& name);

}  // namespace carom
