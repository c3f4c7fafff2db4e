#pragma once

#include <memory>

#include "core/geometry/collider.hpp"
#include "core/geometry/path.hpp"
#include "core/sim/dynamics/rows.hpp"
#include "core/sim/forces/force_law.hpp"
#include "core/sim/world/dense_output.hpp"

namespace carom {

using BodyIndex = std::uint32_t;

/// Where something is and how it moves, at one instant.
struct Motion {
  Path path;
  Quat orientation{1, 0, 0, 0};
  Vec3 angular_momentum;  ///< about its centre of mass
  Vec3 torque;
};

/// A body's part in an integrator's step.
struct Curve {
  std::shared_ptr<const DenseOutput> output;
  std::uint32_t first = 0;  ///< of its numbers
  bool turns = false;       ///< otherwise it turns freely

  // Bounds over the step.
  double acceleration_rate = 0;
  double spin = 0;
  double spin_rate = 0;
};

/// What forces do to a body, leaving its contacts and joints aside.
struct Load {
  Vec3 acceleration;
  Vec3 torque;
  Vec3 driven;         ///< the part of the acceleration whose work is input
  Vec3 resisting;      ///< and the part whose work is dissipated
  Vec3 driven_torque;  ///< the same two parts of the torque
  Vec3 resisting_torque;
  Vec3 support;  ///< what contacts and joints added to the last one

  void add(const SpecificForce& specific, double mass, bool can_turn) {
    acceleration += specific.acceleration;
    if (specific.is_resisting) resisting += specific.acceleration;
    if (specific.is_driven) driven += specific.acceleration;
    if (!can_turn) return;
    torque += mass * specific.torque;
    if (specific.is_resisting) resisting_torque += mass * specific.torque;
    if (specific.is_driven) driven_torque += mass * specific.torque;
  }
  void flatten() {
    *this = {
        in_plane(acceleration), about_z(torque),           in_plane(driven), in_plane(resisting),
        about_z(driven_torque), about_z(resisting_torque), support};
  }
};

/// How many events a body has lately had a part in. Each count drains with time.
struct EventCounts {
  double time = 0;     ///< the solver's, when they were last drained
  double burst = 0;    ///< drains within a few of its island's short steps
  double impacts = 0;  ///< these two last for a good part of a second
  double changes = 0;  ///< of its contacts, and jumps in its forces
};

/// Where a body has stayed, for deciding when it may sleep.
struct Stay {
  Vec3 place;
  Vec3 spin;
  double since = 0;          ///< on the solver's clock
  bool is_creeping = false;  ///< it stayed long at the place before, too
};

/// A ball, a body or a static collider in the steps solver. From `since` to `until` it follows a
/// path that its island's method has given it: a curve, or else a parabola with a steady torque.
struct alignas(64) BodyState {
  // What predicting needs comes first, to share few lines of the cache.
  double since = 0;  ///< the time of `motion`, from the start of the solver's step
  double until = kNever;
  Collider collider;
  std::uint32_t version = 0;  ///< grows when its path changes, making predictions stale
  bool can_move = false;      ///< it is free, or is being carried
  bool is_present = true;
  bool is_planar = false;
  Curve curve;
  Motion motion;

  double inverse_mass = 0;  ///< 0 when no force can move it
  double mass = 0;
  Inertia inertia;
  Mat3 axes{1};  ///< `motion.orientation`, kept up for solids
  Vec3 steady;   ///< the acceleration that is the same everywhere
  double drag = 0;
  Twist pressed;  ///< the force and the torque of soft bodies, which are held through their step
  Load load;      ///< as last found

  Vec3 travel;  ///< since its island's step began
  Vec3 turn;
  double earlier_turn = 0;  ///< about z, in all the steps before

  std::uint32_t structure = 0;         ///< the same for balls that links keep from colliding
  std::optional<std::uint32_t> group;  ///< that joints, links or forces tie it to
  EventCounts events;
  Stay stay;

  bool is_dynamic() const { return inverse_mass > 0; }
  bool is_pressed() const { return pressed.linear != Vec3(0) || pressed.angular != Vec3(0); }
  /// What acts on it wherever it goes.
  Load steady_load() const {
    return is_pressed() ? Load{steady + inverse_mass * pressed.linear, pressed.angular}
                        : Load{steady};
  }
  bool is_on_curve() const { return curve.output != nullptr; }
  bool is_spinning() const {
    return curve.turns || motion.angular_momentum != Vec3(0) || motion.torque != Vec3(0);
  }
  /// Whether rolling friction acts on it.
  bool can_roll() const {
    return inertia.can_turn() && (collider.is_ball() || !collider.solid->is_small_hull());
  }
  /// A spinning ball presents the same shape.
  bool shape_turns() const {
    return collider.solid != nullptr && is_spinning() && !collider.solid->is_sphere();
  }
  Vec3 spin() const {
    return inertia.angular_velocity(motion.angular_momentum, motion.orientation);
  }
  /// The fastest that turning moves its shape.
  double rim_speed() const { return shape_turns() ? length(spin()) * collider.radius : 0; }
  double kinetic_energy() const {
    return (mass * squared(motion.path.velocity) + dot(spin(), motion.angular_momentum)) / 2;
  }

  /// The parabola that fits its path at a time.
  Path path_at(double time) const {
    if (!is_on_curve()) return motion.path.from(time - since);
    return {motion.path.position +
                curve.output->vector_at(curve.first + BodyNumbers::kShift, time - since),
            curve.output->vector_at(curve.first + BodyNumbers::kVelocity, time - since),
            curve.output->vector_rate_at(curve.first + BodyNumbers::kVelocity, time - since)};
  }
  /// Under a steady torque, the angular momentum halfway is taken as steady.
  Quat orientation_at(double time) const {
    const double seconds = time - since;
    if (seconds == 0 || !is_spinning()) return motion.orientation;
    if (!curve.turns)
      return inertia.turned(motion.orientation,
                            motion.angular_momentum + seconds / 2 * motion.torque, seconds);
    const std::size_t first = curve.first + BodyNumbers::kOrientation;
    return normalize(
        Quat(curve.output->at(first + 3, seconds), curve.output->vector_at(first, seconds)));
  }
  Vec3 spin_at(double time, const Quat& orientation) const {
    if (curve.turns) return curve.output->vector_at(curve.first + BodyNumbers::kSpin, time - since);
    return inertia.angular_velocity(motion.angular_momentum + (time - since) * motion.torque,
                                    orientation);
  }
  Placed place(const Vec3& shift = {}) const {
    return {collider, {motion.path.position + shift, axes}};
  }
  Placed place_at(double time, const Vec3& shift = {}) const {
    if (!can_move || time == since) return place(shift);
    return {
        collider,
        {path_at(time).position + shift, shape_turns() ? to_matrix(orientation_at(time)) : axes}};
  }

  // The most that its spin and its angular acceleration can be, up to a time.
  double top_spin(double time) const {
    if (curve.turns) return curve.spin;
    return inertia.top_spin(motion.angular_momentum, motion.orientation) +
           (time - since) * length(motion.torque) * largest(inertia.inverse_moments);
  }
  double top_spin_rate(double time) const {
    if (curve.turns) return curve.spin_rate;
    return (inertia.is_round() ? 0 : squared(top_spin(time))) +
           length(motion.torque) * largest(inertia.inverse_moments);
  }

  /// Moves it along its path. It leaves a curve there, for the parabola that fits.
  void advance(double time);
  /// As constraints see it, at `since`.
  RigidBody rigid() const;
  /// The same at a later time on its path.
  RigidBody rigid_at(double time) const;
  /// Takes a pose and a velocity back from them.
  void take_state(const RigidBody& body);
  /// Gives it a new path from `since`, for the time being a parabola.
  void set_path(const Vec3& acceleration, const Vec3& torque, double end) {
    std::tie(motion.path.acceleration, motion.torque, until) = std::tie(acceleration, torque, end);
    earlier_turn += turn.z;
    travel = turn = Vec3(0);
    ++version;
  }
};

}  // namespace carom
