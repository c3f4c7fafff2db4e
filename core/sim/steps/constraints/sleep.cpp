#include "core/sim/steps/constraints/sleep.hpp"

#include "core/base/disjoint_sets.hpp"

namespace carom {
namespace {

constexpr double kSecondsToSleep = 0.5;
/// A mover is quiet below this share of the speed that it would gain in falling its own size.
constexpr double kQuietShare = 0.008;

bool is_quiet(const World& world, const Mover& mover) {
  const double size = mover.collider.size();
  const bool can_stop =
      world.contact.friction > 0 || mover.drag > 0;  // otherwise the slowest slide goes on for ever
  const double limit =
      (can_stop ? kQuietShare : 1e-9) * std::sqrt(length(mover.load.acceleration) * size);
  const bool spin_matters = world.contact.friction > 0 || !mover.collider.is_ball();
  return length(mover.motion.path.velocity) < limit &&
         (spin_matters ? length(mover.spin()) * mover.collider.radius < limit
                       : !mover.is_spinning());
}

/// Returns whether any mover has now been quiet for long enough to sleep.
bool count_quiet_time(World& world, double substep) {
  bool is_any_ready = false;
  for (Mover& mover : world.objects()) {
    if (!mover.is_awake) continue;
    mover.quiet_time = mover.is_free() && !mover.is_linked && is_quiet(world, mover)
                           ? mover.quiet_time + substep
                           : 0;
    is_any_ready = is_any_ready || mover.quiet_time > kSecondsToSleep;
  }
  return is_any_ready;
}

void fall_asleep(World& world, Mover& mover, std::uint32_t island) {
  world.tally.dissipated += mover.kinetic_energy();
  mover.motion = {{mover.motion.path.position}, mover.motion.orientation};
  mover.is_awake = false;
  mover.island = island;
}

}  // namespace

void put_to_sleep(World& world, const Pairs& pairs, double substep) {
  if (!pairs.is_needed() || world.field.is_restless() || !count_quiet_time(world, substep)) return;
  DisjointSets islands(world.object_count);
  std::vector<bool> is_supported(world.object_count);
  for (const Pair& pair : pairs.all()) {
    if (!pair.is_used() || pair.grip_count == 0) continue;
    is_supported[pair.a] = true;
    if (pair.b < world.object_count) is_supported[pair.b] = true;
    if (world.movers[pair.a].is_awake && world.movers[pair.b].is_awake)
      islands.join(pair.a, pair.b);
  }
  std::vector<bool> is_restless(world.object_count);
  for (MoverIndex i = 0; i < world.object_count; ++i)
    if (world.movers[i].quiet_time <= kSecondsToSleep || !is_supported[i])
      is_restless[islands.root(i)] = true;
  for (MoverIndex i = 0; i < world.object_count; ++i)
    if (world.movers[i].is_awake && !is_restless[islands.root(i)])
      fall_asleep(world, world.movers[i], islands.root(i));
}

}  // namespace carom
