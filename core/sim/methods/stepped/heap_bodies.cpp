#include "core/sim/methods/stepped/heap_bodies.hpp"

namespace carom {

void HeapBodies::pack(const BodyState& body, HeapBody& packed) const {
  const Vec3 spin = body.is_dynamic() ? body.spin() : Vec3(0);
  const double pull = body.is_dynamic() ? length(body.load.acceleration) : 0;
  const double sweep =
      step.length * ((body.collider.solid != nullptr ? length(spin) * body.collider.radius : 0) +
                     step.length * pull);
  packed = {body.motion.path.position,
            body.motion.path.velocity,
            spin,
            body.travel,
            body.collider.is_ball() ? Vec3(0) : body.turn,
            static_cast<float>(body.collider.radius),
            static_cast<float>(body.collider.size()),
            static_cast<float>(sweep),
            0,
            static_cast<float>(2 * step.nominal * pull),
            0,
            body.collider.is_ball(),
            body.is_dynamic()};
}

Candidate HeapBodies::candidate_for(const StepState& state, BodyIndex body,
                                    const Neighbour& neighbour) const {
  const HeapBody& a = bodies[body];
  const HeapBody& b = bodies[neighbour.body];
  const glm::vec3 move = static_cast<float>(step.length) * (a.velocity - b.velocity);
  Candidate found{neighbour.pair, body, neighbour.body};
  if (const StaticCollider* surface = state.world.static_collider_at(neighbour.body)) {
    found.gap = static_cast<float>(rough_gap({a.position, a.radius}, surface->place));
    found.approach = surface->place.collider.is_half_space()
                         ? -dot(move, glm::vec3(surface->place.pose.axes[2]))
                         : length(move);
  } else {
    const glm::vec3 apart = a.position - b.position - state.pairs.shift_of(state.world, neighbour);
    const float span = length(apart);
    found.gap = span - a.radius - b.radius;
    found.approach = a.is_ball && b.is_ball ? -dot(move, apart) / span : length(move);
  }
  found.approach = found.approach > 0 ? found.approach : 0;
  return found;
}

/// A body that would overlap another is moved off its path by as much, and passes that on.
void HeapBodies::spread_pushes() {
  for (int round = 0; round < 2; ++round) {
    for (const Candidate& each : candidates) {
      HeapBody& a = bodies[each.a];
      HeapBody& b = bodies[each.b];
      const float excess = each.approach - std::max(each.gap, 0.0F);
      const float passed =
          stepped::kPassedShare * std::max(a.pushed, b.pushed) - std::max(each.gap, 0.0F);
      a.pushed = std::max({a.pushed, excess, passed});
      b.pushed = b.is_dynamic ? std::max({b.pushed, excess, passed}) : 0;
    }
  }
}

/// Across the axis that they are most spread along, so that few contacts join the halves. Spread
/// along the load counts for less, since a heap's lower half has more of the work.
void HeapBodies::halve(const Vec3& load) {
  constexpr std::size_t kFewestToHalve = 400;  // a smaller heap is not worth two threads
  second_half.reset();
  if (members.size() < kFewestToHalve) return;
  Vec3 mean;
  Vec3 spread;
  for (const BodyIndex member : members) mean += bodies[member].position;
  mean /= static_cast<double>(members.size());
  for (const BodyIndex member : members) spread += abs(bodies[member].position - mean);
  spread *= 1.0 - 0.8 * abs(unit_or(load, Vec3(0)));
  const int axis = largest_axis(spread);
  const auto second = std::stable_partition(members.begin(), members.end(), [&](BodyIndex member) {
    return bodies[member].position[axis] < mean[axis];
  });
  if (second != members.end()) second_half = *second;
}

void HeapBodies::gather(StepState& state, const Island& island, const FixedStep& fixed_step) {
  const World& world = state.world;
  step = fixed_step;
  bodies.resize(world.bodies.size());
  for (const BodyIndex former : members) bodies[former].slot = 0;
  members = island.members;
  for (const BodyIndex member : members) {
    const BodyState& body = world.bodies[member];
    pack(body, bodies[member]);
    state.pairs.cover(world, member, step.length * body.motion.path.velocity,
                      squared(step.length) * length(body.load.acceleration) +
                          stepped::kManifoldDrift * body.collider.size());
  }
  for (BodyIndex i = world.object_count; i < bodies.size(); ++i) pack(world.bodies[i], bodies[i]);
  halve(world.bodies[members[0]].load.acceleration);
  for (std::uint32_t i = 0; i < members.size(); ++i) bodies[members[i]].slot = i + 1;
  candidates.clear();
  for (const BodyIndex member : members) {
    for (const Neighbour& next : state.pairs.of(member)) {
      const bool is_member = bodies[next.body].slot > 0;
      if (is_member ? next.body < member : world.bodies[next.body].can_move) continue;
      if (!is_member && next.body < world.object_count)
        pack(world.bodies[next.body], bodies[next.body]);
      candidates.push_back(candidate_for(state, member, next));
    }
  }
  spread_pushes();
}

}  // namespace carom
