#include "core/base/rotation.hpp"

#include <glm/gtc/quaternion.hpp>

#include "core/base/math.hpp"

namespace carom {
namespace {

/// Below this cosine of the y angle, the x and z axes have lined up.
constexpr double kGimbalLock = 1e-14;

Mat3 about_axis(int axis, double degrees) {
  double cosine = math::cos(degrees * kDegree);
  double sine = math::sin(degrees * kDegree);
  if (std::fmod(degrees, 90) == 0) {
    cosine = std::round(cosine);
    sine = std::round(sine);
  }
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  Mat3 turn(1);
  turn[u][u] = turn[v][v] = cosine;
  turn[u][v] = sine;
  turn[v][u] = -sine;
  return turn;
}

}  // namespace

Mat3 matrix_from_angles(const Vec3& degrees) {
  if (degrees == Vec3(0)) return Mat3(1);
  return about_axis(2, degrees.z) * about_axis(1, degrees.y) * about_axis(0, degrees.x);
}

Quat from_angles(const Vec3& degrees) {
  return from_matrix(matrix_from_angles(degrees));
}

// The z angle comes from what is left after undoing x, so the three stay consistent at the poles,
// where x alone is rounding noise.
Vec3 to_angles(const Quat& rotation) {
  const Mat3 m = to_matrix(rotation);
  const double cos_y = math::hypot(m[0][0], m[0][1]);
  const double x = cos_y > kGimbalLock ? math::atan2(m[1][2], m[2][2]) : 0;
  const double y = math::atan2(-m[0][2], cos_y);
  const Vec3 turned_y = math::cos(x) * m[1] - math::sin(x) * m[2];
  return Vec3(x, y, math::atan2(-turned_y.x, turned_y.y)) / kDegree;
}

Quat from_rotation_vector(const Vec3& vector) {
  // Most turns are small, and there the Taylor series of cos x and sin x / x are exact to rounding.
  if (const double x2 = squared(vector) / 4; x2 < 1.0 / 64) {
    const double cosine =
        1 - x2 * (1.0 / 2 -
                  x2 * (1.0 / 24 - x2 * (1.0 / 720 - x2 * (1.0 / 40320 - x2 * (1.0 / 3628800)))));
    const double sinc =
        1 - x2 * (1.0 / 6 - x2 * (1.0 / 120 -
                                  x2 * (1.0 / 5040 - x2 * (1.0 / 362880 - x2 * (1.0 / 39916800)))));
    return {cosine, vector * (sinc / 2)};
  }
  const double angle = length(vector);
  return {math::cos(angle / 2), vector * (math::sin(angle / 2) / angle)};
}

Vec3 turn_between(const Quat& from, const Quat& to) {
  const Quat turn = to * conjugate(from);
  const Vec3 part = std::copysign(1.0, turn.w) * Vec3(turn.x, turn.y, turn.z);
  return 2 * math::atan2(length(part), std::abs(turn.w)) * unit_or(part, Vec3(0));
}

Mat3 to_matrix(const Quat& rotation) {
  return glm::mat3_cast(rotation);
}

Quat from_matrix(const Mat3& rotation) {
  return glm::normalize(glm::quat_cast(rotation));
}

}  // namespace carom
