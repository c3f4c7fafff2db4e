#pragma once

#include "core/geometry/collider.hpp"
#include "core/geometry/path.hpp"
#include "core/scene/queries.hpp"
#include "core/sim/forces/force_law.hpp"

namespace carom {

/// Where something is and how it moves, at one instant.
struct Motion {
  Path path;
  Quat orientation{1, 0, 0, 0};
  Vec3 angular_momentum;  ///< about its centre of mass
  Vec3 torque;
};

/// What forces do to a body, leaving contacts aside.
struct Load {
  Vec3 acceleration;
  Vec3 torque;
  Vec3 driven;  ///< the part of the acceleration whose work is input
  Vec3 driven_torque;
  double loss_rate = 0;  ///< W, to quadratic drag and dampers

  void add(const SpecificForce& specific, double mass, const Vec3& velocity, bool can_turn) {
    acceleration += specific.acceleration;
    if (specific.is_resisting) loss_rate -= mass * dot(specific.acceleration, velocity);
    if (!specific.is_driven) return;
    driven += specific.acceleration;
    if (can_turn) torque = driven_torque += mass * specific.torque;
  }
  void flatten() {
    *this = {in_plane(acceleration), about_z(torque), in_plane(driven), about_z(driven_torque),
             loss_rate};
  }
};

/// A ball, a body or a static collider in the steps solver. Within a substep it follows a parabola
/// on its own clock, whose acceleration is its load's plus the support of resting contacts.
struct alignas(64) BodyState {
  // What predicting needs comes first, to share few lines of the cache.
  double since = 0;         ///< the time of `motion`, within the substep
  double inverse_mass = 0;  ///< 0 when nothing can move it
  double mass = 0;
  Collider collider;
  std::uint32_t version = 0;  ///< grows when its path changes, making predictions stale
  MotionType type = MotionType::Static;
  bool is_present = true;
  bool is_planar = false;
  bool is_awake = false;  ///< never for something that stands fixed
  bool is_linked = false;
  bool is_supported = false;  ///< it is in a resting pair
  bool is_smooth = false;     ///< SmoothMotion will say where this substep leaves it
  bool has_had_drag = false;  ///< the first half of this substep's
  bool is_in_crowd = false;
  bool joins_crowd = false;  ///< when the next substep begins
  bool was_stray = false;    ///< from its crowd, when last looked at
  Motion motion;
  Load load;
  Vec3 travel;  ///< so far this substep
  Vec3 turn;
  Vec3 steady;  ///< the acceleration that is the same everywhere
  double drag = 0;
  Inertia inertia;
  Mat3 axes{1};  ///< `motion.orientation`, kept up for solids
  std::uint32_t structure = 0;
  std::optional<std::uint32_t> mechanism;  ///< that it is a moving part of
  std::uint32_t visit = 0;                 ///< the last search that reached it
  std::uint32_t slot = 0;                  ///< and its place among the bodies of that search

  double carried_power =
      0;  ///< the part of their power that comes from kinematic bodies and motors

  bool was_handed_back = false;  ///< from a calm crowd, since it last slept
  double odometer = 0;           ///< no point of it has gone further, while in a crowd
  Vec3 quiet_place;
  double quiet_time = 0;

  bool is_dynamic() const { return type == MotionType::Dynamic; }
  bool is_asleep() const { return is_dynamic() && !is_awake; }
  bool is_spinning() const {
    return motion.angular_momentum != Vec3(0) || motion.torque != Vec3(0);
  }
  /// A spinning ball presents the same shape.
  bool shape_turns() const {
    return collider.solid != nullptr && is_spinning() && !collider.solid->is_sphere();
  }
  /// From a time within the substep on.
  Path path_at(double time) const { return motion.path.from(is_awake ? time - since : 0); }
  Vec3 spin() const {
    return inertia.angular_velocity(motion.angular_momentum, motion.orientation);
  }
  Placed place(const Vec3& shift = {}) const {
    return {collider, {motion.path.position + shift, axes}};
  }
  /// At a time within the substep.
  Placed place_at(double time, const Vec3& shift) const {
    if (!is_awake || time == since) return place(shift);
    return {collider,
            {motion.path.position_at(time - since) + shift,
             shape_turns() ? to_matrix(orientation_after(time - since)) : axes}};
  }

  /// Of something round that touches at the end of an arm; otherwise infinite.
  double rolling_radius(const Vec3& arm, const Vec3& normal) const {
    return inertia.can_turn() && (collider.is_ball() || !collider.solid->is_small_hull())
               ? std::abs(dot(arm, normal))
               : kInfinity;
  }
  /// The fastest that turning moves its shape.
  double rim_speed() const { return shape_turns() ? length(spin()) * collider.radius : 0; }

  Vec3 allowed_shift(const Vec3& shift) const { return is_planar ? in_plane(shift) : shift; }

  /// Moves it at once by a distance and a rotation vector.
  void displace(Vec3 shift, const Vec3& rotation) {
    shift = allowed_shift(shift);
    motion.path.position += shift;
    travel += shift;
    ++version;
    if (rotation == Vec3(0) || (collider.solid == nullptr && !mechanism)) return;
    motion.orientation = normalize(from_rotation_vector(rotation) * motion.orientation);
    if (collider.solid != nullptr) axes = to_matrix(motion.orientation);
  }

  void set_turning(const Quat& orientation, const Vec3& spin) {
    motion.orientation = orientation;
    motion.angular_momentum = inertia.angular_momentum_from(spin, orientation);
    if (collider.solid != nullptr) axes = to_matrix(orientation);
  }
  /// The angular acceleration under a torque, precession included.
  Vec3 spin_rate(const Quat& orientation, const Vec3& spin, const Vec3& torque) const {
    if (inertia.is_round()) return inertia.inverse_moments.x * torque;
    const Mat3 frame = to_matrix(orientation * inertia.axes);
    const Vec3 own = spin * frame;
    return frame *
           (inertia.inverse_moments * (torque * frame + cross(own / inertia.inverse_moments, own)));
  }
  double kinetic_energy() const {
    return (mass * squared(motion.path.velocity) + dot(spin(), motion.angular_momentum)) / 2;
  }

  /// Its turning after some seconds, taking the angular momentum halfway as steady.
  Quat orientation_after(double seconds) const {
    return inertia.turned(motion.orientation, motion.angular_momentum + seconds / 2 * motion.torque,
                          seconds);
  }

  /// The fastest that it can spin within some seconds.
  double top_spin(double seconds) const {
    return inertia.top_spin(motion.angular_momentum, motion.orientation) +
           seconds * length(motion.torque) * largest(inertia.inverse_moments);
  }
};

}  // namespace carom
