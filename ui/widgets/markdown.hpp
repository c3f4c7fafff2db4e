#pragma once

#include "ui/context.hpp"

namespace carom {

/// The headings, paragraphs and tables of a handout that Carom wrote.
void markdown_view(const Ui& ui, std::string_view markdown);

}  // namespace carom
