#pragma once

#include "core/geometry/collider.hpp"

namespace carom {

/// The part of an object that lies below a level.
struct Immersion {
  double volume = 0;
  Vec3 moment;  ///< that times its centre, from the object's origin
};

/// `level` is measured from the object's origin, along the unit vector `up`. It is exact for
/// polyhedra and balls, and good to about 1e-10 for other round solids.
Immersion immersion_of(const Collider& object, const Mat3& axes, const Vec3& up, double level);

}  // namespace carom
