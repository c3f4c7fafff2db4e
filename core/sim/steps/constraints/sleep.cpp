#include "core/sim/steps/constraints/sleep.hpp"

#include "core/base/disjoint_sets.hpp"
#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr double kSecondsToSleep = 0.5;

bool is_quiet(const World& world, const BodyState& body) {
  const double size = body.collider.size();
  const bool can_stop = world.materials.against().friction > 0 ||
                        body.drag > 0;  // otherwise the slowest slide goes on for ever
  const double limit = (can_stop ? kQuietShare : kFrictionlessQuietShare) *
                       std::sqrt(length(body.load.acceleration) * size);
  const bool spin_matters = world.materials.against().friction > 0 || !body.collider.is_ball();
  return length(body.motion.path.velocity) < limit &&
         (spin_matters ? length(body.spin()) * body.collider.radius < limit : !body.is_spinning());
}

/// Returns whether any body has now been quiet for long enough to sleep.
bool count_quiet_time(World& world, double substep) {
  bool is_any_ready = false;
  for (BodyState& body : world.objects()) {
    if (!body.is_awake) continue;
    body.quiet_time = body.is_dynamic() && !body.is_linked && is_quiet(world, body)
                          ? body.quiet_time + substep
                          : 0;
    is_any_ready = is_any_ready || body.quiet_time > kSecondsToSleep;
  }
  return is_any_ready;
}

void fall_asleep(World& world, BodyState& body, std::uint32_t island) {
  world.tally.dissipated += body.kinetic_energy();
  body.motion = {{body.motion.path.position}, body.motion.orientation};
  body.is_awake = false;
  body.island = island;
}

}  // namespace

void put_to_sleep(World& world, const BroadPhase& pairs, double substep) {
  if (!pairs.is_needed() || world.field.is_restless() || !count_quiet_time(world, substep)) return;
  DisjointSets islands(world.object_count);
  std::vector<bool> is_supported(world.object_count);
  for (const Pair& pair : pairs.all()) {
    if (!pair.is_used() || pair.point_count == 0) continue;
    is_supported[pair.a] = true;
    if (pair.b < world.object_count) is_supported[pair.b] = true;
    if (world.bodies[pair.a].is_awake && world.bodies[pair.b].is_awake)
      islands.join(pair.a, pair.b);
  }
  std::vector<bool> is_restless(world.object_count);
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (world.bodies[i].quiet_time <= kSecondsToSleep || !is_supported[i])
      is_restless[islands.root(i)] = true;
  for (BodyIndex i = 0; i < world.object_count; ++i)
    if (world.bodies[i].is_awake && !is_restless[islands.root(i)])
      fall_asleep(world, world.bodies[i], islands.root(i));
}

}  // namespace carom
