#include "core/sim/steps/islands/sleep.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

constexpr double kSecondsToSleep = 0.5;
constexpr std::uint64_t kSubstepsPerCheck = 4;
/// A calm crowd of at most this many bodies is first handed back to the converged solver, once.
constexpr std::size_t kLargestHandedBack = 40;

bool is_quiet(const BodyState& body, bool has_friction) {
  const double size = body.is_in_crowd ? body.collider.radius : body.collider.size();
  const double falling = std::sqrt(
      std::max(length(body.load.acceleration), body.mechanism ? length(body.steady) : 0) * size);
  const double speed =
      length(body.motion.path.velocity) + length(body.spin()) * body.collider.radius;
  if (body.is_in_crowd)
    return speed < kTwitchShare * falling &&
           distance(body.motion.path.position, body.quiet_place) < kCrowdQuietDrift * size;
  const bool is_coasting = length(body.motion.path.acceleration) <
                           body.drag * speed / 4;  // and not creeping down a slope
  return speed < (has_friction && !body.collider.is_ball() && !body.mechanism
                      ? kQuietShare
                      : kGlidingQuietShare) *
                     falling ||
         (is_coasting && speed < kCoastingShare * size * body.drag);
}

/// Returns whether any body has now been quiet for long enough to sleep.
bool count_quiet_time(World& world, double seconds) {
  bool is_any_ready = false;
  for (BodyState& body : world.objects()) {
    if (!body.is_awake) continue;
    body.quiet_time = (body.is_supported || body.is_in_crowd || body.mechanism) &&
                              !body.is_linked && is_quiet(body, !world.materials.is_frictionless())
                          ? body.quiet_time + seconds
                          : 0;

    if (std::fmod(body.quiet_time, kSecondsToSleep) < seconds)
      body.quiet_place = body.motion.path.position;
    is_any_ready = is_any_ready || body.quiet_time > kSecondsToSleep;
  }
  return is_any_ready;
}

/// An island may sleep if the mean of this is below 1.
double unrest_of(const BodyState& body, bool has_friction) {
  if (body.quiet_time <= kSecondsToSleep) return kInfinity;
  if (!body.is_in_crowd) return 0;
  return 2 * body.kinetic_energy() /
         (body.mass * length(body.load.acceleration) * body.collider.radius *
          squared(has_friction ? kCrowdQuietShare : kQuietShare));
}

void join_moving_parts(const Mechanism& mechanism, const World& world, Clusters& islands) {
  std::optional<BodyIndex> first;
  for (const JointedBody& part : mechanism.bodies)
    if (part.object && world.bodies[*part.object].type != MotionType::Static)
      islands.join(*(first = first.value_or(*part.object)), *part.object);
}

void fall_asleep(World& world, BodyState& body) {
  world.tally.dissipated += body.kinetic_energy();
  body.motion = {{body.motion.path.position}, body.motion.orientation};
  ++body.version;
  body.is_awake = body.is_in_crowd = body.joins_crowd = body.was_handed_back = false;
}

}  // namespace

void put_to_sleep(StepState& state, double seconds) {
  World& world = state.world;
  if (world.field.is_restless() || !count_quiet_time(world, seconds) ||
      state.substep_number % kSubstepsPerCheck != 0)
    return;
  Clusters& islands = state.clusters;
  islands.reset(world.object_count);
  for (const Pair& pair : state.pairs.all())
    if (pair.point_count > 0 && world.bodies[pair.a].is_awake && world.bodies[pair.b].is_awake)
      islands.join(pair.a, pair.b);
  for (const Mechanism& mechanism : world.mechanisms) join_moving_parts(mechanism, world, islands);
  std::vector<double> unrest(world.object_count);
  std::vector<bool> is_second_try(world.object_count);
  for (BodyIndex i = 0; i < world.object_count; ++i) {
    unrest[islands.root(i)] += unrest_of(world.bodies[i], !world.materials.is_frictionless());
    if (world.bodies[i].was_handed_back) is_second_try[islands.root(i)] = true;
  }
  for (BodyIndex i = 0; i < world.object_count; ++i) {
    BodyState& body = world.bodies[i];
    if (!body.is_awake || unrest[islands.root(i)] > static_cast<double>(islands.of(i).bodies))
      continue;
    if (!body.is_in_crowd || islands.of(i).bodies > kLargestHandedBack ||
        is_second_try[islands.root(i)]) {
      fall_asleep(world, body);
    } else {
      body.is_in_crowd = false;
      body.was_handed_back = true;
      body.quiet_time = 0;
    }
  }
}

}  // namespace carom
