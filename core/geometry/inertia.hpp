#pragma once

#include "core/geometry/polyhedron.hpp"
#include "core/geometry/tolerances.hpp"

namespace carom {

/// The inertia tensor in the form that turning needs.
struct Inertia {
  Vec3 inverse_moments;   ///< about the principal axes; zero for something that cannot turn
  Quat axes{1, 0, 0, 0};  ///< takes the principal frame to the body's

  bool can_turn() const { return inverse_moments.x > 0; }
  bool is_round() const {
    return largest(inverse_moments) - smallest(inverse_moments) <=
           kSphericalInertiaTolerance * inverse_moments.x;
  }
  Inertia for_mass(double mass) const { return {inverse_moments / mass, axes}; }

  Mat3 inverse_tensor(const Quat& orientation) const;
  Vec3 angular_velocity(const Vec3& angular_momentum, const Quat& orientation) const;
  Vec3 angular_momentum_from(const Vec3& spin, const Quat& orientation) const;
  /// The orientation after turning freely for a while with this angular momentum.
  Quat turned(const Quat& orientation, const Vec3& angular_momentum, double seconds) const;
  /// No free turn with this angular momentum and energy is ever faster.
  double top_spin(const Vec3& angular_momentum, const Quat& orientation) const {
    return std::sqrt(dot(angular_momentum, angular_velocity(angular_momentum, orientation)) *
                     largest(inverse_moments));
  }
};

/// Of a uniform solid.
struct MassProperties {
  double volume = 0;  ///< negative if the triangles face inward
  Vec3 centre;
  Inertia inertia;  ///< about the centre, for a mass of 1
};

MassProperties mass_properties(std::span<const Triangle> triangles);

/// Of a solid of revolution about y, from its moments for a mass of 1.
inline MassProperties revolved_mass(double volume, double about_axis, double across_axis) {
  return {volume, {}, {1.0 / Vec3(across_axis, about_axis, across_axis)}};
}

struct MassPart {
  MassProperties own;  ///< with its centre where it lies in the whole
  Quat orientation;
  double density = 1;
};

MassProperties mass_properties(std::span<const MassPart> parts);

}  // namespace carom
