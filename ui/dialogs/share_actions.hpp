#pragma once

#include "ui/context.hpp"

namespace carom {

// A scene that is stopped part-way is shared at that moment; a running one or a lesson, at its
// start.

void copy_link(Ui& ui);
void save_page(Ui& ui);

}  // namespace carom
