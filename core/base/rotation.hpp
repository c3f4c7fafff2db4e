#pragma once

#include <glm/ext/quaternion_double.hpp>
#include <glm/mat3x3.hpp>

#include "core/base/vec.hpp"

namespace carom {

using Quat = glm::dquat;
using Mat3 = glm::dmat3;

/// Turns about the fixed x, then y, then z axis, by angles in degrees: R = Rz·Ry·Rx.
Quat from_angles(const Vec3& degrees);
Vec3 to_angles(const Quat& rotation);

/// A turn about `vector` by its length, in radians.
Quat from_rotation_vector(const Vec3& vector);
/// The rotation vector from one orientation to another.
Vec3 turn_between(const Quat& from, const Quat& to);
Mat3 to_matrix(const Quat& rotation);
Quat from_matrix(const Mat3& rotation);

/// The rotation that `from_angles` gives, exact for multiples of a quarter turn.
Mat3 matrix_from_angles(const Vec3& degrees);

}  // namespace carom
