#pragma once

#include <span>
#include <vector>

#include "core/base/diagnostic.hpp"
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
    Spring,    ///< the force is load − stiffness·g − damping·ġ
  };

  double value = 0;  ///< g
  double bias = 0;
  Kind kind = Kind::Equality;
  double time_rate = 0;  ///< ∂g/∂t; the row's force times minus this is the power put in
  double effort = 0;
  /// A motor with this is a brake, whose effort is this share of the force of the two rows before
  /// it.
  double friction = 0;
  double load = 0;  ///< whose work is input
  double stiffness = 0;
  double damping = 0;
  double size = 1;  ///< the length that its errors are judged against
  /// A spring's, if its joint's other rows make that less than its own; otherwise 0.
  double held_inverse_mass = 0;
  bool is_driven = false;  ///< an equality that follows a formula of time

  bool is(Kind other) const { return kind == other; }
  /// How far it is from holding, as a share of its size.
  double violation() const {
    return is(Kind::Equality) ? std::abs(value / size)
           : is(Kind::Stop)   ? std::max(-value / size, 0.0)
                              : 0;
  }
  double spring_force(double rate) const { return load - stiffness * value - damping * rate; }
};

/// Rows with their terms.
class Rows {
 public:
  void clear(bool is_planar) {
    is_planar_ = is_planar;
    fault = nullptr;
    rows_.clear();
    terms_.clear();
    starts_.assign(1, 0);
  }

  void add(const Row& row, std::initializer_list<RowTerm> terms) {
    terms_.insert(terms_.end(), terms);
    finish(row);
  }
  /// For a row that is built term by term. Those on one body are added up.
  void add_term(const RowTerm& term) {
    const auto same = std::find_if(terms_.begin() + starts_.back(), terms_.end(),
                                   [&](const RowTerm& each) { return each.body == term.body; });
    if (same == terms_.end()) return terms_.push_back(term);
    same->linear += term.linear;
    same->angular += term.angular;
  }
  /// Ends such a row. In a planar scene it keeps only what lies in the plane.
  void finish(const Row& row) {
    rows_.push_back(row);
    for (RowTerm& term : std::span(terms_).subspan(is_planar_ ? starts_.back() : terms_.size()))
      term = {term.body, kept(term.linear, in_plane(term.linear)),
              kept(term.angular, about_z(term.angular))};
    starts_.push_back(static_cast<std::uint32_t>(terms_.size()));
  }

  /// The most that a motor's row can give, while the rows have some forces.
  double effort_of(std::uint32_t row, std::span<const double> forces) const {
    const Row& own = rows_[row];
    return own.friction > 0 ? own.friction * length(Vec2(forces[row - 2], forces[row - 1]))
                            : own.effort;
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  const Row& operator[](std::uint32_t row) const { return rows_[row]; }
  std::span<const RowTerm> terms_of(std::uint32_t row) const {
    return {terms_.data() + starts_[row], starts_[row + 1] - starts_[row]};
  }

  const Diagnostic* fault = nullptr;  ///< of a joint's formula that had no value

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
