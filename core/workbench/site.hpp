#pragma once

#include "core/base/vec.hpp"
#include "core/workbench/command.hpp"

namespace carom {

/// Where new things go, and how large they are: what the camera is looking at, within the box.
struct Site {
  Vec3 centre;
  double size = 0;  ///< a round number, about a quarter of the view
};

Site site_of(const Workbench& bench);

/// Tilts a level camera down a little, since cloth is made level and could not be seen from the
/// side.
void look_from_above(Workbench& bench);

/// Those that add a track or a curved surface there.
std::vector<Command> curve_commands();

}  // namespace carom
