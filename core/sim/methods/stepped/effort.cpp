#include "core/sim/methods/stepped/effort.hpp"

namespace carom {
namespace {

double width_of(const Collider& collider) {
  return collider.is_ball() ? 2 * collider.radius : collider.size();
}
double width_of(const HeapBody& body) {
  return body.is_ball ? 2 * body.size : body.size;
}

bool is_slow(const HeapBody& body) {
  return dot(body.velocity, body.velocity) < body.resting_speed * body.resting_speed;
}

/// The height of the part that has settled, in mean widths.
double layers_in(const World& world, const HeapBodies& heap) {
  Vec3 down;
  Interval heights{kInfinity, -kInfinity};
  double widths = 0;
  double count = 0;
  for (const BodyIndex i : heap.members) {
    const HeapBody& body = heap.bodies[i];
    if (!is_slow(body)) continue;
    if (count++ == 0) down = unit_or(world.bodies[i].load.acceleration, {});
    heights = {std::min(heights.low, dot(body.position, down)),
               std::max(heights.high, dot(body.position, down))};
    widths += width_of(body);
  }
  return count > 0 ? (heights.high - heights.low) * count / widths : 0;
}

}  // namespace

double longest_heap_step(const World& world, const Island& island) {
  double longest = kInfinity;
  for (const BodyIndex member : island.members) {
    const BodyState& body = world.bodies[member];
    longest = std::min(longest, stepped::kMaxStride * width_of(body.collider) /
                                    (length(body.motion.path.velocity) + body.rim_speed()));
  }
  return longest;
}

BatchSolver::Effort effort_for(const World& world, const HeapBodies& heap, std::size_t points) {
  double resting_speed = 0;
  double size = kInfinity;
  double width = kInfinity;
  for (const BodyIndex member : heap.members) {
    const HeapBody& body = heap.bodies[member];
    resting_speed = std::max<double>(resting_speed, body.resting_speed);
    size = std::min<double>(size, body.size);
    width = std::min(width, width_of(body));
  }
  const double affordable =
      std::min(stepped::kSweptPoints / static_cast<double>(points + 1), stepped::kMostSweeps / 2);
  const double sweeps = std::clamp(std::max(2 * (layers_in(world, heap) - 2), affordable),
                                   stepped::kFewestSweeps, stepped::kMostSweeps);
  return {static_cast<int>(sweeps), stepped::kTolerance * resting_speed / 2,
          stepped::kSlop * size / heap.step.length, stepped::kWorstSink * width / heap.step.length};
}

double time_within_margins(const HeapBodies& heap, const BatchSolver& solver) {
  double seconds = kNever;
  for (const BodyIndex member : heap.members) {
    const HeapBody& body = heap.bodies[member];
    const double room = body.pushed + body.sweep + stepped::kUnforeseenStride * body.size;
    seconds =
        std::min(seconds, room / distance(solver.travel(body.slot).linear(), Vec3(body.velocity)));
  }
  return seconds;
}

}  // namespace carom
