#include "core/sim/steps/finish.hpp"

#include "core/geometry/disjoint_sets.hpp"

namespace carom {
namespace {

/// Overlap between objects that is left alone, as a share of size, so that a pile can be still.
constexpr double kSlop = 5e-4;
constexpr int kMostSweeps = 16;
/// After this many sweeps a light object counts as much as a heavy one, or it would stay squeezed.
constexpr int kSweepsByMass = 3;

constexpr double kSecondsToSleep = 0.5;
/// A mover is quiet below this share of the speed that it would gain in falling its own size.
constexpr double kQuietShare = 0.008;

/// Returns the overlap that it found, as a share of size.
double part(World& world, Pair& pair, bool by_mass) {
  Mover& a = world.movers[pair.a];
  Mover& b = world.movers[pair.b];
  const auto weight = [&](const Mover& mover) {
    return !mover.is_awake || !mover.is_free() ? 0 : by_mass ? mover.inverse_mass : 1;
  };
  const double size = std::min(a.collider.size(), b.collider.size());
  if (pair.b < world.ball_count &&
      squared(a.motion.path.position - b.motion.path.position - pair.shift) >
          squared(a.collider.radius + b.collider.radius - kSlop * size))
    return 0;
  const ContactPoint contact = nearest_contact(a.place(), b.place(pair.shift), 0, pair.normal);
  const double depth = -contact.gap - (b.collider.is_half_space() ? 0 : kSlop * size);
  if (depth <= 0 || weight(a) + weight(b) == 0) return 0;
  const Vec3 shift = depth / (weight(a) + weight(b)) * contact.normal;
  world.push(a, weight(a) * shift);
  world.push(b, -weight(b) * shift);
  return depth / size;
}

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

void part_overlaps(World& world, Pairs& pairs) {
  std::vector<Pair*> between_objects;
  std::vector<Pair*> at_walls;
  for (Pair& pair : pairs.all()) {
    if (!pair.is_used() || (!world.movers[pair.a].is_awake && !world.movers[pair.b].is_awake))
      continue;
    if (world.movers[pair.b].collider.is_half_space())
      at_walls.push_back(&pair);
    else if (pair.needs_parting)
      between_objects.push_back(&pair);
  }
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    double worst = 0;
    double worst_at_wall = 0;
    for (Pair* pair : between_objects)
      worst = std::max(worst, part(world, *pair, sweep < kSweepsByMass));
    for (Pair* pair : at_walls) worst_at_wall = std::max(worst_at_wall, part(world, *pair, true));
    if (worst < 4 * kSlop && worst_at_wall < (between_objects.empty() ? 1e-10 : 4 * kSlop)) break;
  }
}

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
