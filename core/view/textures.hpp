#pragma once

#include "core/view/picture.hpp"

// Generated pictures. Each is the same every time.

namespace carom {

/// The scale of `heat_color`, from left to right.
Picture heat_picture();
/// Stars and faint clouds, by longitude and latitude.
Picture sky_picture();
/// Loops of plasma over the sun's edge in false colour, clearer where it is darker.
Picture flare_picture();
/// Different for each plate, twice as wide as high, with its number and no mirror symmetry.
Picture plate_picture(int plate);

}  // namespace carom
