#include "core/sim/world/body_state.hpp"

#include <cassert>

namespace carom {

void BodyState::advance(double time) {
  assert(can_move && time >= since && time <= until);
  const double seconds = time - since;
  if (seconds == 0 && !is_on_curve()) return;
  const Path path = path_at(time);
  travel += is_on_curve() ? path.position - motion.path.position
                          : seconds * (motion.path.velocity + seconds / 2 * path.acceleration);
  if (is_spinning()) {
    const Quat orientation = orientation_at(time);
    const Vec3 last_spin = spin_at(time, orientation);
    turn += seconds / 2 * (spin() + last_spin);
    motion.angular_momentum = curve.turns ? inertia.angular_momentum_from(last_spin, orientation)
                                          : motion.angular_momentum + seconds * motion.torque;
    motion.orientation = orientation;
    if (collider.solid != nullptr) axes = to_matrix(orientation);
  }
  motion.path = path;
  since = time;
  if (is_on_curve()) curve = {};
}

RigidBody BodyState::rigid_at(double time) const {
  BodyState later = *this;
  later.advance(std::min(time, until));
  RigidBody body = later.rigid();
  body.set_orientation(body.orientation);
  return body;
}

RigidBody BodyState::rigid() const {
  assert(!is_on_curve());
  RigidBody body{{motion.path.position, axes}, motion.path.velocity, {}, motion.orientation};
  if (!is_dynamic()) return body;
  std::tie(body.inverse_mass, body.inertia) = std::tie(inverse_mass, inertia);
  body.set_orientation(motion.orientation);
  body.spin = body.inverse_inertia * motion.angular_momentum;
  return body;
}

// The spin is changed by a difference, so that one that is left alone keeps its bits.
void BodyState::take_state(const RigidBody& body) {
  assert(is_dynamic());
  travel += body.pose.position - motion.path.position;
  std::tie(motion.path.position, motion.path.velocity) =
      std::tie(body.pose.position, body.velocity);
  motion.orientation = body.orientation;
  if (collider.solid != nullptr) axes = body.pose.axes;
  motion.angular_momentum += inertia.angular_momentum_from(
      body.spin - body.inverse_inertia * motion.angular_momentum, body.orientation);
}

}  // namespace carom
