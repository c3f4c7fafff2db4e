#include "core/sim/methods/stepped/heap_bodies.hpp"

#include <glm/ext/quaternion_common.hpp>

#include <cassert>

namespace carom {
namespace {

/// The rotation vector from one orientation to another that is near it.
Vec3 small_turn(const Quat& from, const Quat& to) {
  const Quat turn = to * conjugate(from);
  return (turn.w < 0 ? -2.0 : 2.0) * Vec3(turn.x, turn.y, turn.z);
}

/// About its y axis. A scene may give a round shape any moments.
bool is_symmetric_top(const Inertia& inertia) {
  constexpr double kSameMoment = 1e-9;
  const Vec3& inverse = inertia.inverse_moments;
  return std::abs(inverse.x - inverse.z) <= kSameMoment * inverse.x;
}

}  // namespace

void HeapBodies::set_move(std::uint32_t place, const Vec3& travel, const Vec3& turn) {
  HeapBody& body = bodies[place];
  body.travel = travel;
  body.turn = body.is_faceted ? glm::vec3(turn) : details_[place].symmetry().felt_part(turn);
  body.swept = length(body.turn) * body.radius;
}

void HeapBodies::pack(const BodyState& body, std::uint32_t place) {
  const Load load = body.is_dynamic() ? body.load : Load();
  bodies[place] = {.position = body.motion.path.position,
                   .radius = static_cast<float>(body.collider.radius),
                   .size = static_cast<float>(body.collider.size()),
                   .pull = static_cast<float>(length(load.acceleration)),
                   .is_ball = body.collider.is_ball(),
                   .is_faceted = body.collider.is_half_space() ||
                                 body.collider.is(SolidForm::Hull) ||
                                 body.collider.is(SolidForm::Facets),
                   .has_hollows = body.collider.has_hollows(),
                   .is_dynamic = body.is_dynamic()};
  details_[place] = {body.collider,
                     body.axes,
                     Mat3(body.inertia.inverse_moments.x),
                     body.inertia,
                     body.inverse_mass,
                     load.acceleration,
                     load.torque,
                     body.inertia.is_round()};
}

void HeapBodies::set_state(std::uint32_t place, const MemberState& state) {
  HeapBody& body = bodies[place];
  Detail& detail = details_[place];
  if (!detail.is_round) detail.inverse_inertia = detail.inertia.inverse_tensor(state.orientation);
  body.position = state.position;
  body.velocity = state.velocity;
  body.spin = detail.inverse_inertia * state.angular_momentum;
  body.pushed = 0;
  if (body.is_ball) return;
  detail.axes = to_matrix(state.orientation);
  body.rim_speed = length(body.spin) * body.radius;
}

/// Across the axis that they are most spread along, so that few contacts join the halves. Spread
/// along the load counts for less, since a heap's lower half has more of the work.
void HeapBodies::halve(const World& world) {
  constexpr std::size_t kFewestToHalve = 400;  // a smaller heap is not worth two threads
  second_half = 0;
  if (members.size() < kFewestToHalve) return;
  const auto position_of = [&](BodyIndex member) {
    return world.bodies[member].motion.path.position;
  };
  Vec3 mean;
  Vec3 spread;
  constexpr std::size_t kStride = 4;  // a sample is enough
  for (std::size_t i = 0; i < members.size(); i += kStride) mean += position_of(members[i]);
  mean /= std::ceil(static_cast<double>(members.size()) / kStride);
  for (std::size_t i = 0; i < members.size(); i += kStride)
    spread += abs(position_of(members[i]) - mean);
  spread *= 1.0 - 0.8 * abs(unit_or(world.bodies[members[0]].load.acceleration, Vec3(0)));
  const int axis = largest_axis(spread);
  const auto second = std::stable_partition(members.begin(), members.end(), [&](BodyIndex member) {
    return position_of(member)[axis] < mean[axis];
  });
  if (second != members.end())
    second_half = static_cast<std::uint32_t>(second - members.begin()) + 1;
}

void HeapBodies::gather(const StepState& state, const Island& island,
                        std::span<const BodyIndex> last, std::span<const MemberState> last_states,
                        std::vector<MemberState>& states) {
  const World& world = state.world;
  places_.resize(world.bodies.size(), kAbsent);
  for (const BodyIndex former : indices_) places_[former] = kAbsent;
  members = island.members;
  unit_mass = std::ldexp(1.0, std::ilogb(world.bodies[members[0]].mass));
  halve(world);
  indices_ = members;
  bodies.resize(members.size());
  details_.resize(members.size());
  states.resize(members.size());
  for_each_in_parallel(members.size(), [&](std::uint32_t i) {
    const BodyState& body = world.bodies[members[i]];
    assert(body.since == state.now);
    places_[members[i]] = i;
    states[i] = {body.motion.path.position, body.motion.orientation, body.motion.path.velocity,
                 body.motion.angular_momentum};
    pack(body, i);
    set_state(i, states[i]);
  });
  symmetric_.clear();
  for (std::uint32_t i = 0; i < members.size(); ++i)
    if (!bodies[i].is_ball && !bodies[i].is_faceted) symmetric_.push_back(i);
  for_each_in_parallel(last.size(), [&](std::uint32_t i) {
    if (const std::uint32_t place = places_[last[i]]; place != kAbsent)
      set_move(place, wrapped(world.box, states[place].position - last_states[i].position),
               small_turn(last_states[i].orientation, states[place].orientation));
  });
}

std::uint32_t HeapBodies::place_of(const World& world, BodyIndex body) {
  if (places_[body] != kAbsent) return places_[body];
  assert(!world.bodies[body].can_move);
  const auto place = static_cast<std::uint32_t>(bodies.size());
  indices_.push_back(body);
  bodies.emplace_back();
  details_.emplace_back();
  pack(world.bodies[body], place);
  return places_[body] = place;
}

void HeapBodies::load(std::span<const MemberState> states, double seconds,
                      BatchSolver& solver) const {
  for_each_in_parallel(members.size(), [&](std::uint32_t i) {
    const Detail& own = details_[i];
    const Twist start{states[i].velocity, bodies[i].spin};
    solver.set_body(slot_of(i), start,
                    {start.linear + seconds * own.acceleration,
                     start.angular + own.inverse_inertia * (seconds * own.torque)},
                    {unit_mass * own.inverse_mass, unit_mass * own.inverse_inertia},
                    bodies[i].width());
  });
  for (const std::uint32_t i : symmetric_) solver.set_symmetry(slot_of(i), details_[i].symmetry());
}

// Semi-implicit Euler, but a member that nothing pushes flies its parabola. Each turns by its spin
// halfway through, which Euler's equations give.
void HeapBodies::integrate(std::span<const MemberState> before, double seconds,
                           const BatchSolver& solver, std::span<MemberState> after) {
  for_each_in_parallel(members.size(), [&](std::uint32_t i) {
    Detail& own = details_[i];
    MemberState state = before[i];
    Twist travel{state.velocity + seconds / 2 * own.acceleration,
                 own.inverse_inertia * (state.angular_momentum + seconds / 2 * own.torque)};
    if (solver.is_pushed(slot_of(i))) {
      const Twist end = solver.velocity(slot_of(i));
      own.was_pushed = true;
      travel = solver.travel(slot_of(i));
      state.velocity = end.linear;
      state.angular_momentum =
          own.is_round && own.inertia.can_turn()
              ? end.angular / own.inertia.inverse_moments.x
              : own.inertia.angular_momentum_from(end.angular, state.orientation);
    } else {
      state.velocity += seconds * own.acceleration;
      state.angular_momentum += seconds * own.torque;
    }
    if (!own.is_round)
      travel.angular +=
          seconds / 2 * (own.inverse_inertia * cross(state.angular_momentum, travel.angular));
    const Vec3 turn = seconds * travel.angular;
    state.position += seconds * travel.linear;
    state.turn += turn;
    if (turn != Vec3(0))
      state.orientation = normalize(from_rotation_vector(turn) * state.orientation);
    if (!own.is_round && own.symmetry().axis != glm::vec3(0) && is_symmetric_top(own.inertia)) {
      // Turning keeps the spin about an axis of symmetry, though it was not by the last velocity.
      const Vec3 axis = state.orientation * Vec3(0, 1, 0);
      state.angular_momentum += dot(state.angular_momentum, own.axes[1] - axis) * axis;
    }
    set_state(i, after[i] = state);
    set_move(i, seconds * travel.linear, turn);
  });
}

}  // namespace carom
