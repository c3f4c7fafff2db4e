#pragma once

#include "ui/context.hpp"

namespace carom {

/// A file's name, with buttons to browse for another and to clear it. Makes its own edits.
void file_field(Ui& ui, const std::string& pointer, const FieldInfo& info, const std::string& path,
                float width);

void set_file(Workbench& bench, const std::string& pointer, const FilePath& path);

}  // namespace carom
