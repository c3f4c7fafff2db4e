// Mass properties by signed tetrahedra, and torque-free rotation by splitting the kinetic energy
// (McLachlan, 1993). L is the angular momentum, and I₁ to I₃ are the principal moments.

#include "core/geometry/inertia.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "core/base/math.hpp"

namespace carom {
namespace {

/// The most that a body turns, in radians, in one piece of a free rotation.
constexpr double kLongestTurn = 0.12;

double trace(const Mat3& m) {
  return m[0][0] + m[1][1] + m[2][2];
}

/// Jacobi's method: turns a symmetric matrix about one axis after another until it is diagonal.
Inertia principal_form(Mat3 tensor) {
  Mat3 axes(1);
  for (int round = 0; round < 36; ++round) {
    const int u = (round + 1) % 3;
    const int v = (round + 2) % 3;
    if (std::abs(tensor[u][v]) <= kDiagonalTolerance * trace(tensor)) continue;
    const double angle = math::atan2(2 * tensor[u][v], tensor[u][u] - tensor[v][v]) / 2;
    const Mat3 turn = to_matrix(from_rotation_vector(axis_vector(round % 3, angle)));
    tensor = transpose(turn) * tensor * turn;
    axes = axes * turn;
  }
  return {1.0 / Vec3(tensor[0][0], tensor[1][1], tensor[2][2]), from_matrix(axes)};
}

/// The part of a free rotation that is a steady turn about one principal axis.
struct AxisFlow {
  int axis = 0;
  double rate = 0;  ///< per unit of angular momentum along it

  void apply(Quat& frame, const Vec3& angular_momentum, double seconds) const {
    frame *= from_rotation_vector(
        axis_vector(axis, rate * seconds * (conjugate(frame) * angular_momentum)[axis]));
  }
};

}  // namespace

// Each triangle spans a tetrahedron with the origin, whose moments have a closed form.
MassProperties mass_properties(std::span<const Triangle> triangles) {
  MassProperties mass;
  Mat3 second(0);
  for (const auto& [a, b, c] : triangles) {
    const double volume = dot(a, cross(b, c)) / 6;
    const Vec3 sum = a + b + c;
    mass.volume += volume;
    mass.centre += volume / 4 * sum;
    second +=
        volume / 20 *
        (outerProduct(a, a) + outerProduct(b, b) + outerProduct(c, c) + outerProduct(sum, sum));
  }
  if (mass.volume == 0) return {};
  mass.centre /= mass.volume;
  const Mat3 covariance = second / mass.volume - outerProduct(mass.centre, mass.centre);
  mass.inertia = principal_form(Mat3(trace(covariance)) - covariance);
  return mass;
}

// By the parallel axis theorem.
MassProperties mass_properties(std::span<const MassPart> parts) {
  MassProperties whole;
  double mass = 0;
  for (const MassPart& part : parts) {
    whole.volume += part.own.volume;
    mass += part.density * part.own.volume;
    whole.centre += part.density * part.own.volume * part.own.centre;
  }
  whole.centre /= mass;
  Mat3 tensor(0);
  for (const auto& [own, orientation, density] : parts) {
    const Vec3 arm = own.centre - whole.centre;
    const Mat3 about_itself =
        Inertia{1.0 / own.inertia.inverse_moments, own.inertia.axes}.inverse_tensor(orientation);
    tensor +=
        density * own.volume / mass * (about_itself + Mat3(squared(arm)) - outerProduct(arm, arm));
  }
  whole.inertia = principal_form(tensor);
  return whole;
}

Mat3 Inertia::inverse_tensor(const Quat& orientation) const {
  if (is_round()) return Mat3(inverse_moments.x);
  const Mat3 frame = to_matrix(orientation * axes);
  return Mat3(frame[0] * inverse_moments.x, frame[1] * inverse_moments.y,
              frame[2] * inverse_moments.z) *
         transpose(frame);
}

Vec3 Inertia::angular_velocity(const Vec3& angular_momentum, const Quat& orientation) const {
  if (is_round()) return inverse_moments.x * angular_momentum;
  const Quat frame = orientation * axes;
  return frame * (inverse_moments * (conjugate(frame) * angular_momentum));
}

Vec3 Inertia::angular_momentum_from(const Vec3& spin, const Quat& orientation) const {
  return can_turn() ? Inertia{1.0 / inverse_moments, axes}.angular_velocity(spin, orientation)
                    : Vec3(0);
}

// The energy splits as L²/2I₂ + ½(1/I₁ − 1/I₂)L₁² + ½(1/I₃ − 1/I₂)L₃², each term a steady turn that
// keeps L. With two equal moments the turns commute and the result is exact. Otherwise the last two
// alternate, in Yoshida's sixth-order pattern.
Quat Inertia::turned(const Quat& orientation, const Vec3& angular_momentum, double seconds) const {
  if (is_round())
    return normalize(from_rotation_vector(inverse_moments.x * seconds * angular_momentum) *
                     orientation);
  std::array order{0, 1, 2};
  for (const int i : {0, 1, 0})
    if (inverse_moments[order[i]] > inverse_moments[order[i + 1]])
      std::swap(order[i], order[i + 1]);
  const double middle = inverse_moments[order[1]];
  const AxisFlow low{order[0], inverse_moments[order[0]] - middle};
  const AxisFlow high{order[2], inverse_moments[order[2]] - middle};
  Quat frame = orientation * axes;
  if (std::min(-low.rate, high.rate) <= kEqualMomentsTolerance * middle) {
    (-low.rate > high.rate ? low : high).apply(frame, angular_momentum, seconds);
  } else {
    constexpr std::array kShares{0.78451361047755726, 0.23557321335935813, -1.1776799841788710,
                                 1.3151863206839112,  -1.1776799841788710, 0.23557321335935813,
                                 0.78451361047755726};
    const double pieces = std::clamp(
        std::ceil(top_spin(angular_momentum, orientation) * seconds / kLongestTurn), 1.0, 1e4);
    double last_share = 0;
    for (int piece = 0; piece < pieces; ++piece) {
      for (const double share : kShares) {
        low.apply(frame, angular_momentum,
                  (std::exchange(last_share, share) + share) * seconds / pieces / 2);
        high.apply(frame, angular_momentum, share * seconds / pieces);
      }
    }
    low.apply(frame, angular_momentum, last_share * seconds / pieces / 2);
  }
  return normalize(from_rotation_vector(middle * seconds * angular_momentum) * frame *
                   conjugate(axes));
}

}  // namespace carom
