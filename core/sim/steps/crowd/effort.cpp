#include "core/sim/steps/crowd/effort.hpp"

#include "core/sim/steps/tolerances.hpp"

namespace carom {
namespace {

/// A member goes at most this share of its width in a substep.
constexpr double kMaxStride = 0.5;
/// And at most this share of its size further off its path than its margins allow for.
constexpr double kUnforeseenStride = 0.15;
/// Sweeps go on while any point would sink by this share of width, as under something heavy.
constexpr double kWorstSink = 0.035;

constexpr double kCalmSweeps = 5;
constexpr double kMovingSweeps = 8;
/// A sweep takes a load through about one layer, so a tall crowd needs more, beyond a few layers.
constexpr double kSweepsPerLayer = 2;
constexpr double kShallowLayers = 2;
constexpr double kMaxSweeps = 100;
/// Sweeps times points, which a small crowd may spend on converging further.
constexpr double kSweptPoints = 24'000;
constexpr double kMaxAffordedSweeps = 40;

double width_of(const Collider& collider) {
  return collider.is_ball() ? 2 * collider.radius : collider.size();
}
double width_of(const CrowdBody& body) {
  return body.is_ball ? 2 * body.size : body.size;
}

bool is_slow(const CrowdBody& body) {
  return dot(body.velocity, body.velocity) < body.resting_speed * body.resting_speed;
}

/// The height of the part that has settled, in mean widths.
double layers_in(const World& world, const CrowdBodies& crowd) {
  Vec3 down;
  Interval heights{kInfinity, -kInfinity};
  double widths = 0;
  double count = 0;
  for (std::size_t i = 0; i < world.object_count; ++i) {
    const CrowdBody& body = crowd.bodies[i];
    if (!body.is_member || !body.was_supported || !is_slow(body)) continue;
    if (count++ == 0) down = unit_or(world.bodies[i].load.acceleration, {});
    heights = {std::min(heights.low, dot(body.position, down)),
               std::max(heights.high, dot(body.position, down))};
    widths += width_of(body);
  }
  return count > 0 ? (heights.high - heights.low) * count / widths : 0;
}

}  // namespace

double longest_crowd_substep(const World& world) {
  double longest = kInfinity;
  for (const BodyState& body : world.objects())
    if (body.is_in_crowd || body.joins_crowd)
      longest = std::min(longest, kMaxStride * width_of(body.collider) /
                                      (length(body.motion.path.velocity) + body.rim_speed()));
  return longest;
}

BatchSolver::Effort effort_for(const StepState& state, const CrowdBodies& crowd,
                               std::size_t points) {
  bool is_calm = true;
  double resting_speed = 0;
  double size = kInfinity;
  double width = kInfinity;
  for (const CrowdBody& body : crowd.bodies) {
    if (!body.is_member) continue;
    is_calm = is_calm && is_slow(body);
    resting_speed = std::max<double>(resting_speed, body.resting_speed);
    size = std::min<double>(size, body.size);
    width = std::min(width, width_of(body));
  }
  const double affordable =
      std::min(kSweptPoints / static_cast<double>(points + 1), kMaxAffordedSweeps);
  const double sweeps =
      std::max({kSweepsPerLayer * (layers_in(state.world, crowd) - kShallowLayers),
                is_calm ? kCalmSweeps : kMovingSweeps, affordable});
  return {static_cast<int>(std::min(sweeps, kMaxSweeps)), kCrowdTolerance * resting_speed / 2,
          kCrowdSlop * size / state.substep.length, kWorstSink * width / state.substep.length};
}

double time_within_margins(const CrowdBodies& crowd, const BatchSolver& solver) {
  double seconds = kNever;
  for (const CrowdBody& body : crowd.bodies) {
    if (!body.is_member) continue;
    const double room = body.shove + body.sweep + kUnforeseenStride * body.size;
    seconds =
        std::min(seconds, room / distance(solver.travel(body.slot).linear(), Vec3(body.velocity)));
  }
  return seconds;
}

}  // namespace carom
