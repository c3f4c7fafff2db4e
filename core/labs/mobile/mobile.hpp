#pragma once

#include "core/workbench/workbench.hpp"

namespace carom {

/// What the Mobile lab's keys remember.
struct MobileModes {
  bool is_on_curve = false;  ///< whether the lower viewport has the keyboard
  int point = 0;             ///< the selected control point
  int turned_plate = 0;
  int streak = 0;  ///< turns of it in a row, negative when clockwise
};

/// Also gives the keyboard to the lower viewport.
void select_point(Workbench& bench, int point);

}  // namespace carom
