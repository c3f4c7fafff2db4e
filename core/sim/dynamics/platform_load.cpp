// The push is the change of the platform's energy over the change of depth (a discrete gradient),
// so a ball that lands or leaves within a step neither gains energy by that nor loses it.

#include "core/sim/dynamics/platform_load.hpp"

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/forces/platform.hpp"

namespace carom {
namespace {

/// The mean, from one depth to another, of the part of the depth that is positive.
double mean_depth(double first, double last) {
  const auto [low, high] = std::minmax(first, last);
  return high <= 0 ? 0 : low >= 0 ? (low + high) / 2 : squared(high) / (2 * (high - low));
}

/// The same where a ball would end at the depth `free`, but is pushed back by `give` times the
/// answer. Where it lands or leaves, that is the root of a quadratic.
double implicit_mean_depth(double first, double free, double give) {
  if (first <= 0 && free <= 0) return 0;
  if (first <= 0) {
    const double half = (free * (1 + give) - first) / (2 * give + squared(give));
    const double product = squared(free) / (2 * give + squared(give));
    return product / (half + std::sqrt(std::max(squared(half) - product, 0.0)));
  }
  const double mean = (first + free) / (2 + give);
  if (free >= give * mean) return mean;
  return squared(first) /
         (first - free + std::sqrt(squared(first - free) + 2 * give * squared(first)));
}

/// The mean push on a ball that rises at some speed, as an acceleration. The ball may stop within
/// the step, and then turn back or stay. `other` is what else accelerates it.
double mean_pressing(double speed, double other, const Interval& pressing, double seconds) {
  const double rising = other + pressing.low;
  const double sinking = other + pressing.high;
  const double first = speed < 0 ? sinking : rising;
  const double then = speed < 0 ? std::max(rising, 0.0) : std::min(sinking, 0.0);
  const bool stops = speed < 0 ? first > 0 : first < 0;
  const double share = stops ? std::min(-speed / (first * seconds), 1.0) : 1;
  return std::lerp(then, first, share) - other;
}

}  // namespace

bool is_near_platform(const StepState& state, BodyIndex index) {
  const World& world = state.world;
  const BodyState& ball = world.bodies[index];
  if (!world.platform || index >= world.ball_count || !ball.is_dynamic()) return false;
  const Path path = ball.path_at(state.now);
  const double stride =
      2 * state.step * (length(path.velocity) + 2 * state.step * length(path.acceleration));
  return penetration_of(*world.platform, path.position, 2 * ball.collider.radius + stride).depth >
         0;
}

double add_platform_load(const World& world, BodyIndex index, BodyState& ball, double seconds) {
  constexpr double kLongestStride = Platform::kThickness / 100;
  const Path& path = ball.motion.path;
  const Vec3 other = ball.load.acceleration + ball.load.support;
  const Vec3 travel = seconds * (path.velocity + seconds / 2 * other);
  const double reach = 2 * largest(abs(travel));
  const auto [reached, normal] =
      penetration_of(*world.platform, path.position, ball.collider.radius + reach);
  if (reached <= 0) return kInfinity;
  const double depth = reached - reach;
  const double free = depth - dot(travel, normal);
  const double speed = dot(path.velocity, normal);
  const PlatformLaw law{ball.inverse_mass * world.platform->stiffness};
  const auto push = [&](bool is_rising) {
    const double give = law.force(squared(seconds) / 2, is_rising);
    return law.force(implicit_mean_depth(depth, free, give), is_rising);
  };
  const double pressing =
      mean_pressing(speed, dot(other, normal), {push(true), push(false)}, seconds);
  const double elastic =
      law.force(mean_depth(depth, free - squared(seconds) / 2 * pressing), false);
  const Vec3 stopping = -across(path.velocity / seconds + ball.load.acceleration, normal);
  const double most =
      world.materials.against(index, SurfaceId::Platform).friction * std::max(pressing, 0.0);
  const Vec3 friction = length(stopping) > most ? most * normalize(stopping) : stopping;
  ball.load.acceleration += pressing * normal + friction;
  ball.load.resisting += friction + (pressing - elastic) * normal;
  return std::max(kLongestStride / std::abs(speed), 1000 * kHopelessStep);
}

}  // namespace carom
