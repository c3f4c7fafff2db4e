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
    const auto material = world.material_of(pair.a, pair.b);
    traits.may_be_heap |= world.may_be_heap && (material.restitution < 1 || material.friction > 0);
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

std::size_t find_colliding(const StepState& state, std::span<const BodyIndex> seeds,
                           double restitution, std::vector<BodyIndex>& found) {
  constexpr std::size_t kMechanismWeight = 3;
  const World& world = state.world;
  const auto is_busy = [&](BodyIndex body) {
    return is_hit_often(world.bodies[body].events.impacts, restitution);
  };
  const double since = state.time() - kEventMemory * world.time_scale;
  const auto add_neighbours = [&](BodyIndex body) {
    for (const Neighbour& each : state.pairs.of(body)) {
      const Pair& pair = state.pairs[each.pair];
      if (world.bodies[each.body].can_move && (pair.is_lasting || pair.touched_at > since) &&
          std::ranges::count(found, each.body) == 0 && are_near(state, body, each))
        found.push_back(each.body);
    }
  };
  found.clear();
  if (const auto seed = std::ranges::find_if(seeds, is_busy); seed != seeds.end())
    found.push_back(*seed);
  std::vector<std::uint32_t> groups;
  const auto weight = [&] { return found.size() + (kMechanismWeight - 1) * groups.size(); };
  for (std::size_t next = 0; next < found.size() && weight() < kSmallestHeap; ++next) {
    add_neighbours(found[next]);
    const std::optional<std::uint32_t> group = world.bodies[found[next]].group;
    if (!group || !world.is_jointed(found[next]) || std::ranges::count(groups, *group) > 0)
      continue;
    groups.push_back(*group);
    std::ranges::for_each((*world.groups)[*group].members, add_neighbours);
  }
  double impacts = 0;
  for (const BodyIndex body : found) impacts += world.bodies[body].events.impacts;
  return !found.empty() && is_hit_often(impacts / static_cast<double>(found.size()), restitution)
             ? weight()
             : 0;
}

}  // namespace carom
