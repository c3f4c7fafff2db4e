#pragma once

#include "core/workbench/recovery.hpp"
#include "ui/context.hpp"

namespace carom {

/// When Carom starts: lists the copies of unsaved work, if any is new.
void offer_new_copies(Ui& ui, Recovery& recovery);
/// On request: lists them all, or says that there are none.
void offer_all_copies(Ui& ui, Recovery* recovery);

}  // namespace carom
