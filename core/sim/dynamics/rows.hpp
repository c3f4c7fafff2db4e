#pragma once

#include <span>
#include <vector>

#include "core/geometry/feature_contact.hpp"
#include "core/geometry/inertia.hpp"

namespace carom {

/// A body as constraints see it. One that nothing can move has no inverse mass.
struct RigidBody {
  Pose pose;
  Vec3 velocity;
  Vec3 spin;
  Quat orientation{1, 0, 0, 0};
  double inverse_mass = 0;
  Inertia inertia;
  Mat3 inverse_inertia{0};  ///< in the world's frame

  bool is_dynamic() const { return inverse_mass > 0; }
  Twist twist() const { return {velocity, spin}; }

  void set_orientation(const Quat& turned) {
    orientation = turned;
    pose.axes = to_matrix(turned);
    inverse_inertia = inertia.inverse_tensor(turned);
  }

  /// Its angular acceleration under a torque, by Euler's equations.
  Vec3 spin_rate(const Vec3& torque) const {
    if (inertia.is_round()) return inertia.inverse_moments.x * torque;
    return inverse_inertia *
           (torque + cross(inertia.angular_momentum_from(spin, orientation), spin));
  }
};

/// One body's part of a row's Jacobian.
struct RowTerm {
  std::uint32_t body = 0;
  Vec3 linear;
  Vec3 angular;
};

/// One scalar constraint g on any number of bodies, and on time. It is in metres: an angle is
/// multiplied by a size.
///   ġ = Σ (linear·v + angular·ω) + time_rate      g̈ = Σ (linear·v̇ + angular·ω̇) + bias
struct Row {
  enum class Kind : std::uint8_t {
    Equality,  ///< g = 0
    Stop,      ///< g ≥ 0, and it only pushes
    Motor,     ///< ġ = 0, while that takes no more than its effort
    Spring,    ///< the force is −stiffness·g − damping·ġ
  };

  double value = 0;  ///< g
  double bias = 0;
  Kind kind = Kind::Equality;
  double time_rate = 0;  ///< ∂g/∂t; the row's force times minus this is the power put in
  double effort = 0;
  double stiffness = 0;
  double damping = 0;
  double size = 1;  ///< the length that its errors are judged against

  bool is(Kind other) const { return kind == other; }
  double spring_force(double rate) const { return -stiffness * value - damping * rate; }
};

/// Rows with their terms.
class Rows {
 public:
  void clear(bool is_planar) {
    is_planar_ = is_planar;
    rows_.clear();
    terms_.clear();
    starts_.assign(1, 0);
  }

  /// In a planar scene a row keeps only what lies in the plane.
  void add(const Row& row, std::initializer_list<RowTerm> terms) {
    add(row, std::span(terms.begin(), terms.end()));
  }
  void add(const Row& row, std::span<const RowTerm> terms) {
    rows_.push_back(row);
    for (const RowTerm& term : terms)
      terms_.push_back(is_planar_ ? RowTerm{term.body, kept(term.linear, in_plane(term.linear)),
                                            kept(term.angular, about_z(term.angular))}
                                  : term);
    starts_.push_back(static_cast<std::uint32_t>(terms_.size()));
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  const Row& operator[](std::uint32_t row) const { return rows_[row]; }
  std::span<const RowTerm> terms_of(std::uint32_t row) const {
    return {terms_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

 private:
  /// One that lies across the plane is left with nothing, or what rounding leaves of it would hold.
  static Vec3 kept(const Vec3& whole, const Vec3& part) {
    constexpr double kAcrossThePlane = 1e-8;
    return squared(part) > squared(kAcrossThePlane) * squared(whole) ? part : Vec3(0);
  }

  std::vector<Row> rows_;
  std::vector<RowTerm> terms_;
  std::vector<std::uint32_t> starts_{0};
  bool is_planar_ = false;
};

}  // namespace carom
