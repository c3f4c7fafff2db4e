#pragma once

#include "ui/dialogs/dialog.hpp"

namespace carom {

/// Asks for a file's name alone, where the browser chooses the folder.
Dialog download_name_dialog(FileQuery query);

}  // namespace carom
