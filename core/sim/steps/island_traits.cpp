#include "core/sim/steps/island_traits.hpp"

#include "core/sim/contact/constants.hpp"
#include "core/sim/dynamics/constants.hpp"
#include "core/sim/dynamics/platform_load.hpp"

namespace carom {

IslandTraits traits_of(const StepState& state, const Island& island) {
  const World& world = state.world;
  IslandTraits traits{island.members.size(), island.pairs.size()};
  for (const PairIndex index : island.pairs) {
    const Pair& pair = state.pairs[index];
    if (!world.bodies[pair.a].can_move || !world.bodies[pair.b].can_move) continue;
    ++traits.mutual_contacts;
    traits.may_be_heap |= world.may_be_heap && world.material_of(pair.a, pair.b).restitution < 1;
  }
  for (const BodyIndex member : island.members) {
    const BodyState& body = world.bodies[member];
    traits.is_steady = traits.is_steady && !body.group && body.drag == 0 &&
                       !(body.is_dynamic() && world.field->influence_on(member).varies);
    traits.has_hysteresis = traits.has_hysteresis || is_near_platform(state, member);
    traits.changes = std::max(traits.changes, body.events.changes);
  }
  world.for_each_group(island.members, [&](const Group& group) {
    traits.exchanges_forces |= group.exchanges_forces;
    for (const std::uint32_t index : group.structures) {
      const Structure& structure = world.structures[index];
      traits.has_hysteresis |= !structure.is_hookean;
      traits.link_work +=
          static_cast<double>(structure.links.size()) * structure.top_frequency * world.time_scale;
    }
  });
  return traits;
}

bool are_near(const StepState& state, BodyIndex body, const Neighbour& neighbour) {
  const BodyState& a = state.world.bodies[body];
  const BodyState& b = state.world.bodies[neighbour.body];
  const Vec3 apart = b.path_at(state.now).position + state.pairs.shift_of(state.world, neighbour) -
                     a.path_at(state.now).position;
  return squared(apart) < squared(a.collider.radius + b.collider.radius +
                                  kNearShare * std::min(a.collider.radius, b.collider.radius));
}

void find_colliding(const StepState& state, std::span<const BodyIndex> seeds, double restitution,
                    std::vector<BodyIndex>& found) {
  const World& world = state.world;
  const auto is_busy = [&](BodyIndex body) {
    return is_hit_often(world.bodies[body].events.impacts, restitution);
  };
  found.clear();
  if (const auto seed = std::ranges::find_if(seeds, is_busy); seed != seeds.end())
    found.push_back(*seed);
  const double since = state.time() - kEventMemory * world.time_scale;
  double impacts = 0;
  for (std::size_t next = 0; next < found.size() && found.size() < kSmallestHeap; ++next) {
    for (const Neighbour& each : state.pairs.of(found[next])) {
      const Pair& pair = state.pairs[each.pair];
      if (world.bodies[each.body].can_move && (pair.is_lasting || pair.touched_at > since) &&
          std::ranges::count(found, each.body) == 0 && are_near(state, found[next], each))
        found.push_back(each.body);
    }
  }
  for (const BodyIndex body : found) impacts += world.bodies[body].events.impacts;
  if (!found.empty() && !is_hit_often(impacts / static_cast<double>(found.size()), restitution))
    found.clear();
}

}  // namespace carom
