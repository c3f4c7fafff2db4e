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

/// What a twist of its body adds to a row's rate. It is summed two numbers at a time.
inline double rate_along(const RowTerm& term, const Twist& twist) {
  using Two = double __attribute__((vector_size(2 * sizeof(double))));
  const auto& [body, linear, angular] = term;
  const Two sum = Two{linear.x, linear.y} * Two{twist.linear.x, twist.linear.y} +
                  Two{linear.z, angular.x} * Two{twist.linear.z, twist.angular.x} +
                  Two{angular.y, angular.z} * Two{twist.angular.y, twist.angular.z};
  return sum[0] + sum[1];
}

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

/// Rows with their terms. They are made again for every evaluation of the forces, so their room is
/// kept, and they are written straight into it.
class Rows {
 public:
  void clear(bool is_planar) {
    is_planar_ = is_planar;
    fault = nullptr;
    row_count_ = term_count_ = 0;
  }

  [[gnu::always_inline]] void add(const Row& row, const RowTerm& first, const RowTerm& second) {
    if (!has_room()) grow();
    RowTerm* next = &terms_[term_count_];
    next[0] = flattened(first);
    next[1] = flattened(second);
    term_count_ += 2;
    append(row);
  }
  /// For a row that is built term by term. Those on one body are added up.
  void add_term(const RowTerm& term) {
    if (!has_room()) grow();
    const std::span<RowTerm> terms = open_terms();
    const auto same = std::ranges::find(terms, term.body, &RowTerm::body);
    if (same == terms.end()) {
      terms_[term_count_++] = term;
      return;
    }
    same->linear += term.linear;
    same->angular += term.angular;
  }
  /// Ends such a row.
  void finish(const Row& row) {
    if (!has_room()) grow();
    for (RowTerm& term : open_terms()) term = flattened(term);
    append(row);
  }

  /// The most that a motor's row can give, while the rows have some forces.
  double effort_of(std::uint32_t row, std::span<const double> forces) const {
    const Row& own = rows_[row];
    return own.friction > 0 ? own.friction * length(Vec2(forces[row - 2], forces[row - 1]))
                            : own.effort;
  }

  std::uint32_t size() const { return row_count_; }
  const Row& operator[](std::uint32_t row) const { return rows_[row]; }
  std::span<const RowTerm> terms_of(std::uint32_t row) const {
    return {terms_.data() + starts_[row], terms_.data() + starts_[row + 1]};
  }
  /// All rows' terms stand in one list.
  std::uint32_t first_term_of(std::uint32_t row) const { return starts_[row]; }
  const RowTerm& term(std::uint32_t index) const { return terms_[index]; }

  const Diagnostic* fault = nullptr;  ///< of a joint's formula that had no value

 private:
  /// In a planar scene a term keeps only what lies in the plane. One that lies across it is left
  /// with nothing, or what rounding leaves of it would hold.
  [[gnu::always_inline]] RowTerm flattened(const RowTerm& term) const {
    constexpr double kAcrossThePlane = 1e-8;
    if (!is_planar_) return term;
    const auto& [body, linear, angular] = term;
    const bool moves =
        std::abs(linear.x) + std::abs(linear.y) > kAcrossThePlane * std::abs(linear.z);
    const bool turns =
        std::abs(angular.z) > kAcrossThePlane * (std::abs(angular.x) + std::abs(angular.y));
    return {body, moves ? in_plane(linear) : Vec3(0), turns ? about_z(angular) : Vec3(0)};
  }

  bool has_room() const { return row_count_ < row_room_ && term_count_ + 2 <= 2 * row_room_; }
  [[gnu::noinline]] void grow() {
    row_room_ = 2 * row_room_ + 16;
    rows_.resize(row_room_);
    terms_.resize(2 * std::size_t{row_room_});
    starts_.resize(row_room_ + 1);
  }
  std::span<RowTerm> open_terms() {
    return std::span(terms_).first(term_count_).subspan(starts_[row_count_]);
  }
  [[gnu::always_inline]] void append(const Row& row) {
    rows_[row_count_] = row;
    starts_[++row_count_] = term_count_;
  }

  std::vector<Row> rows_;
  std::vector<RowTerm> terms_;
  std::vector<std::uint32_t> starts_;
  std::uint32_t row_count_ = 0;
  std::uint32_t term_count_ = 0;
  std::uint32_t row_room_ = 0;
  bool is_planar_ = false;
};

}  // namespace carom
