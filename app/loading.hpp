#pragma once

#include "app/options.hpp"
#include "core/workbench/draft.hpp"

namespace carom {

/// Loads a scene named on the command line, after --from, --set and --with. Prints the warnings as
/// well as returning them. They and any InputError begin with the scene's name.
Draft load_draft(const std::string& source, const Options& options, Warnings& warnings);

void print_warning(std::string_view warning);
void print_error(std::string_view error);

}  // namespace carom
