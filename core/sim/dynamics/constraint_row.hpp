#pragma once

#include <span>
#include <type_traits>

#include "core/base/rotation.hpp"
#include "core/base/simd_float.hpp"

namespace carom {

// A row between two bodies, and a contact point as four of them. `Real` is a double, or eight
// floats side by side.
//   J  a row's Jacobian      λ  its impulse      M  the bodies' mass matrix

template <class Real>
using VectorOf = std::conditional_t<std::is_same_v<Real, double>, Vec3, SimdFloat3>;
template <class Real>
using MatrixOf = std::conditional_t<std::is_same_v<Real, double>, Mat3, SimdFloat3x3>;

template <class Real>
[[gnu::always_inline]] inline Real larger(const Real& a, const Real& b) {
  return a > b ? a : b;
}

template <class Real>
struct BodyVelocity {
  VectorOf<Real> linear;
  VectorOf<Real> angular;
  Real inverse_mass{};
};

template <class Real>
struct BodyMass {
  Real inverse_mass{};
  MatrixOf<Real> inverse_inertia;
};

/// Holds one relative velocity of two bodies, J·v = linear·(v_a − v_b) + angular_a·ω_a −
/// angular_b·ω_b, at a target, with an impulse that whatever owns the row keeps within bounds.
template <class Real>
struct ConstraintRow {
  using Vector = VectorOf<Real>;

  Vector linear;
  Vector angular_a;
  Vector angular_b;
  Vector turn_a;  ///< the spin that a unit impulse gives each
  Vector turn_b;
  Real inverse_effective_mass{};  ///< J·M⁻¹·Jᵀ
  Real effective_mass{};          ///< 0 if nothing can move along the row
  Real target{};
  Real impulse{};
  Real change{};     ///< of the impulse, in the last sweep
  Real direction{};  ///< of the conjugate-gradient search

  [[gnu::always_inline]] void set_jacobian(const Vector& along, const Vector& about_a,
                                           const Vector& about_b, const BodyMass<Real>& a,
                                           const BodyMass<Real>& b) {
    linear = along;
    angular_a = about_a;
    angular_b = about_b;
    turn_a = a.inverse_inertia * about_a;
    turn_b = b.inverse_inertia * about_b;
    set_inverse_effective_mass((a.inverse_mass + b.inverse_mass) * dot(along, along) +
                               dot(about_a, turn_a) + dot(about_b, turn_b));
  }

  [[gnu::always_inline]] void set_inverse_effective_mass(const Real& inverse) {
    inverse_effective_mass = inverse;
    effective_mass = inverse > 0 ? 1 / inverse : Real{};
  }

  /// Makes it act as if each body that can move had a mass of 1, and the same shape.
  [[gnu::always_inline]] void give_unit_masses(const Real& inverse_a, const Real& inverse_b) {
    const Real mass_a = inverse_a > 0 ? 1 / inverse_a : Real{};
    const Real mass_b = inverse_b > 0 ? 1 / inverse_b : Real{};
    turn_a = mass_a * turn_a;
    turn_b = mass_b * turn_b;
    set_inverse_effective_mass((mass_a * inverse_a + mass_b * inverse_b) * dot(linear, linear) +
                               dot(angular_a, turn_a) + dot(angular_b, turn_b));
  }

  [[gnu::always_inline]] Real velocity(const BodyVelocity<Real>& a,
                                       const BodyVelocity<Real>& b) const {
    return dot(linear, a.linear - b.linear) + dot(angular_a, a.angular) - dot(angular_b, b.angular);
  }

  [[gnu::always_inline]] void apply(const Real& amount, BodyVelocity<Real>& a,
                                    BodyVelocity<Real>& b) const {
    a.linear = a.linear + amount * a.inverse_mass * linear;
    b.linear = b.linear - amount * b.inverse_mass * linear;
    a.angular = a.angular + amount * turn_a;
    b.angular = b.angular - amount * turn_b;
  }

  /// Takes the impulse β of the way along its search direction, which the bodies have felt already,
  /// and returns the impulse that would then meet the target.
  [[gnu::always_inline]] Real unbounded_impulse(const BodyVelocity<Real>& a,
                                                const BodyVelocity<Real>& b, const Real& beta) {
    const Real step = beta * direction;
    direction = step + change;
    impulse += step;
    return impulse + effective_mass * (target - velocity(a, b));
  }

  /// Returns twice the kinetic energy of the change.
  [[gnu::always_inline]] Real set_impulse(const Real& bounded, BodyVelocity<Real>& a,
                                          BodyVelocity<Real>& b) {
    change = bounded - impulse;
    impulse = bounded;
    apply(change, a, b);
    return change * change * inverse_effective_mass;
  }
};

/// Two unit vectors across a third, with no branch, after Duff et al. (2017).
template <class Real>
[[gnu::always_inline]] inline std::array<VectorOf<Real>, 2> tangents_of(const VectorOf<Real>& n) {
  const Real sign = n.z < 0 ? Real{} - 1 : Real{} + 1;
  const Real scale = -1 / (sign + n.z);
  const VectorOf<Real> tangent{1 + sign * n.x * n.x * scale, sign * n.x * n.y * scale, -sign * n.x};
  return {tangent, cross(n, tangent)};
}

/// Two rows of friction must share one mass, or it would not end up opposite to the slip. It is the
/// least that any direction between them has.
template <class Real>
[[gnu::always_inline]] inline void share_mass(ConstraintRow<Real>& first,
                                              ConstraintRow<Real>& second) {
  const Real coupling = dot(first.angular_a, second.turn_a) + dot(first.angular_b, second.turn_b);
  const Real half_difference = (first.inverse_effective_mass - second.inverse_effective_mass) / 2;
  first.set_inverse_effective_mass(
      second.inverse_effective_mass + half_difference +
      square_root(half_difference * half_difference + coupling * coupling));
  second.inverse_effective_mass = first.inverse_effective_mass;
  second.effective_mass = first.effective_mass;
}

// One projected Gauss–Seidel step each. They return twice the kinetic energy of what they changed.

/// For a row whose impulse may be at most `limit` either way.
template <class Real>
[[gnu::always_inline]] inline Real solve_within(ConstraintRow<Real>& row, const Real& limit,
                                                BodyVelocity<Real>& a, BodyVelocity<Real>& b,
                                                const Real& beta) {
  const Real wanted = larger(row.unbounded_impulse(a, b, beta), -limit);
  return row.set_impulse(wanted < limit ? wanted : limit, a, b);
}

/// For the first two of some rows, whose impulses together may be at most `limit`.
template <class Rows, class Real>
[[gnu::always_inline]] inline Real solve_in_disc(Rows&& rows, const Real& limit,
                                                 BodyVelocity<Real>& a, BodyVelocity<Real>& b,
                                                 const Real& beta) {
  const Real first = rows[0].unbounded_impulse(a, b, beta);
  const Real second = rows[1].unbounded_impulse(a, b, beta);
  const Real size = square_root(first * first + second * second);
  const Real share = size > limit ? limit / size : Real{} + 1;
  const Real energy = rows[0].set_impulse(share * first, a, b);
  return energy + rows[1].set_impulse(share * second, a, b);
}

struct ContactGeometry {
  Vec3 normal;  ///< from b toward a
  Vec3 arm_a;   ///< from each centre of mass
  Vec3 arm_b;
  double torsion_arm = 0;  ///< friction resists twisting as a patch of this radius would
  bool is_planar = false;  ///< the rows then have no part out of the plane
  Vec3 friction_shift;     ///< friction acts this far from the point
};

/// A contact point with Coulomb's cone: λₙ ≥ 0, and neither friction nor torsion above μ·λₙ.
struct ContactConstraint {
  static constexpr std::size_t kNormal = 0;  ///< the two tangents follow it
  static constexpr std::size_t kTorsion = 3;

  std::array<ConstraintRow<double>, 4> rows;
  double friction = 0;

  void set_geometry(const ContactGeometry& at, const BodyMass<double>& a,
                    const BodyMass<double>& b) {
    const Vec3& n = at.normal;
    const auto [tangent, other] = tangents_of<double>(n);
    const std::array<Vec3, 3> axes{n, tangent, other};
    const auto shift = [&](const Vec3& v) { return at.is_planar ? Vec3{v.x, v.y, 0.0} : v; };
    const auto turn = [&](const Vec3& v) { return at.is_planar ? Vec3{0.0, 0.0, v.z} : v; };
    rows[0].set_jacobian(shift(n), turn(cross(at.arm_a, n)), turn(cross(at.arm_b, n)), a, b);
    for (std::size_t i = 1; i < axes.size(); ++i)
      rows[i].set_jacobian(shift(axes[i]), turn(cross(at.arm_a + at.friction_shift, axes[i])),
                           turn(cross(at.arm_b + at.friction_shift, axes[i])), a, b);
    rows[kTorsion].set_jacobian({}, turn(at.torsion_arm * n), turn(at.torsion_arm * n), a, b);
    share_mass(rows[1], rows[2]);
  }

  /// On a, in the world.
  Vec3 impulse() const {
    return rows[0].impulse * rows[0].linear + rows[1].impulse * rows[1].linear +
           rows[2].impulse * rows[2].linear;
  }

  /// Sets the first guess.
  void guess(const Vec3& on_a, const double& torsion) {
    for (std::size_t i = 0; i < kTorsion; ++i) rows[i].impulse = dot(on_a, rows[i].linear);
    rows[kTorsion].impulse = torsion;
  }

  void warm_start(BodyVelocity<double>& a, BodyVelocity<double>& b) {
    for (ConstraintRow<double>& row : rows) {
      row.change = row.direction = 0.0;
      row.apply(row.impulse, a, b);
    }
  }

  // One projected Gauss–Seidel step each. They return twice the kinetic energy of what they
  // changed.

  double solve_normal(BodyVelocity<double>& a, BodyVelocity<double>& b, const double& beta) {
    return rows[kNormal].set_impulse(larger(rows[kNormal].unbounded_impulse(a, b, beta), 0.0), a,
                                     b);
  }

  double solve_friction(BodyVelocity<double>& a, BodyVelocity<double>& b, const double& beta) {
    return solve_in_disc(std::span(rows).subspan(1), friction * rows[kNormal].impulse, a, b, beta);
  }

  double solve_torsion(BodyVelocity<double>& a, BodyVelocity<double>& b, const double& beta) {
    return solve_within(rows[kTorsion], friction * rows[kNormal].impulse, a, b, beta);
  }
};

/// A body's velocity along the conjugate-gradient search. Velocities are linear in the impulses, so
/// they can follow it by themselves.
template <class Value>
struct SearchHistory {
  Value start{};
  Value direction{};

  template <class Share>
  [[gnu::always_inline]] void step(Value& value, const Share& beta) {
    value = value + beta * direction;
    direction = value - start;
    start = value;
  }
};

/// Fletcher and Reeves's share of the last search direction, from the energies of two sweeps'
/// changes. It starts afresh when they grow.
inline double conjugate_gradient_share(double energy, double last_energy) {
  return energy < last_energy ? energy / last_energy : 0;
}

}  // namespace carom
