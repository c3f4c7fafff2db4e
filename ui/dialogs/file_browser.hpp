#pragma once

#include "ui/dialogs/dialog.hpp"

namespace carom {

struct FileQuery {
  std::string title;
  bool saves = false;
  std::vector<std::string> extensions;  ///< listed; the first is added to a bare name when saving
  FilePath suggestion;                  ///< a folder to begin in, with a name when saving
  std::function<void(const FilePath&)> on_chosen;
};

Dialog file_browser(FileQuery query);

}  // namespace carom
