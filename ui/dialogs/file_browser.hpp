#pragma once

#include "core/io/platform.hpp"
#include "ui/dialogs/dialog.hpp"

namespace carom {

Dialog file_browser(FileQuery query);

}  // namespace carom
