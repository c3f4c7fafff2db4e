#include "core/sim/contact/sleep.hpp"

#include "core/sim/contact/constants.hpp"

namespace carom {

namespace {

/// A body at rest may wander by so many shares of its radius. A ball that turns no faster than so
/// many shares of the speed of a fall is only creeping through its contacts, and does not spin on.
constexpr double kDriftInShares = 10;

/// The speed that it would gain in falling about its own radius.
double falling_speed(const BodyState& body) {
  return std::sqrt(std::max(length(body.load.acceleration), length(body.steady)) *
                   body.collider.radius);
}

bool has_stayed_long(const StepState& state, const BodyState& body) {
  return state.time() - body.stay.since >= kSecondsToSleep * state.world.time_scale;
}

/// A ball can spin steadily on the spot for ever, about a line through its contacts, and disturb
/// nothing.
bool may_spin_asleep(const StepState& state, BodyIndex index) {
  const World& world = state.world;
  const BodyState& body = world.bodies[index];
  return body.collider.is_round() && body.inertia.is_round() && !world.is_jointed(index) &&
         !world.field->influence_on(index).follows_turning && has_stayed_long(state, body);
}

/// Notes the time if it has moved. A change of spin is noted only after a long stay, so that the
/// odd twitch of a ball does not keep a whole heap awake.
bool has_stayed(const StepState& state, BodyState& body, double share) {
  const double radius = body.collider.radius;
  Stay& stay = body.stay;
  const bool is_long = has_stayed_long(state, body);
  if (squared(body.motion.path.position - stay.place) > squared(kDriftInShares * share * radius) ||
      (is_long && body.collider.is_round() &&
       distance(body.spin(), stay.spin) * radius > share * falling_speed(body)))
    stay = {body.motion.path.position, body.spin(), state.time(), is_long};
  return stay.is_creeping || has_stayed_long(state, body);
}

}  // namespace

bool is_ready_to_sleep(StepState& state, std::span<const BodyIndex> members, double share) {
  World& world = state.world;
  bool have_stayed = true;
  for (const BodyIndex member : members)
    have_stayed = has_stayed(state, world.bodies[member], share) && have_stayed;
  if (!have_stayed) return false;
  bool must_stay_awake = false;
  world.for_each_group(members, [&](const Group& group) {
    must_stay_awake |= !group.structures.empty() || group.depends_on_time;
  });
  double sum = 0;
  for (const BodyIndex member : members) {
    const BodyState& body = world.bodies[member];
    if (must_stay_awake || !body.is_dynamic() || world.field->influence_on(member).depends_on_time)
      return false;
    const double unrest = may_spin_asleep(state, member) ? squared(body.motion.path.velocity)
                                                         : 2 * body.kinetic_energy() / body.mass;
    if (unrest > 0) sum += unrest / squared(falling_speed(body));
  }
  return sum <= squared(share) * static_cast<double>(members.size());
}

void put_to_sleep(StepState& state, std::span<const BodyIndex> members, double share) {
  for (const BodyIndex member : members) {
    BodyState& body = state.world.bodies[member];
    body.motion.path.velocity = {};
    if (!may_spin_asleep(state, member) ||
        length(body.spin()) * body.collider.radius <= kDriftInShares * share * falling_speed(body))
      body.motion.angular_momentum = {};
    body.set_path({}, {}, kNever);
  }
}

}  // namespace carom
