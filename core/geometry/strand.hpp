#pragma once

#include <array>

#include "core/base/vec.hpp"

namespace carom {

/// A circle that a rope goes round, anticlockwise about its axis. With no radius it is a point.
struct Sheave {
  Vec3 centre;
  Vec3 axis{0, 0, 1};  ///< a unit vector
  double radius = 0;
};

/// The straight piece of rope from one sheave to the next. Seen along either's axis, it is a
/// tangent to that one.
struct Strand {
  Strand(const Sheave& from, const Sheave& to);

  std::array<Vec3, 2> spokes;  ///< unit vectors from each centre to where it touches
  Vec3 span;                   ///< from the first of those points to the second
  bool exists = true;          ///< otherwise one lies within the other, and it is a poor guess
};

/// In radians, from the spoke where a rope arrives to that where it leaves. It is a little negative
/// where the rope would have lifted off.
double wrap_angle(const Sheave& sheave, const Vec3& arriving, const Vec3& leaving);

}  // namespace carom
