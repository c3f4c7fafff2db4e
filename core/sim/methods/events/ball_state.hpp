#pragma once

#include <cstdint>

#include "core/base/simd_vec.hpp"
#include "core/base/vec.hpp"
#include "core/sim/methods/events/constants.hpp"

namespace carom {

/// A ball's path since its last collision, in one line of the cache.
struct alignas(64) BallState {
  Vec3 position;
  Vec3 velocity;
  double since = 0;
  double radius = 0;
};

struct PairImpact {
  double seconds = kNever;
  std::uint32_t other = 0;
  int touching = 0;  ///< how many others it touches now
};

/// `time_to_reach` for a ball against each of some others, four at a time, with no gravity. The
/// list must have room to be padded. With `Wraps`, each other is taken at its nearest image.
template <bool Wraps>
[[gnu::always_inline]] inline PairImpact earliest_pair_impact(const BallState* states,
                                                              std::uint32_t ball,
                                                              std::uint32_t* others,
                                                              std::size_t count, double now,
                                                              const Vec3& period) {
  const BallState& own = states[ball];
  const Vec3 position = own.position + (now - own.since) * own.velocity;
  const Vec3 frequency = Wraps ? 1.0 / period : Vec3(0);
  std::fill_n(others + count, kSimdWidth, ball);  // a ball never meets itself
  SimdDouble best = splat(kNever);
  SimdDouble best_batch{};
  SimdDouble batch{};
  SimdMask touching{};
  for (std::size_t first = 0; first < count; first += kSimdWidth, batch += kSimdWidth) {
    const auto row = [&](std::size_t lane) { return &states[others[first + lane]].position.x; };
    const std::array<const double*, kSimdWidth> rows{row(0), row(1), row(2), row(3)};
    const auto [x, y] = gather_pairs(rows, 0);
    const auto [z, their_vx] = gather_pairs(rows, 2);
    const auto [their_vy, their_vz] = gather_pairs(rows, 4);
    const auto [since, radius] = gather_pairs(rows, 6);
    const SimdVec3 theirs{their_vx, their_vy, their_vz};
    SimdVec3 q = splat(position) - (SimdVec3{x, y, z} + (now - since) * theirs);
    if constexpr (Wraps) q = nearest_images(q, period, frequency);
    const SimdVec3 v = splat(own.velocity) - theirs;
    const SimdDouble reach = (own.radius + radius) * (own.radius + radius);
    const SimdDouble approach = dot(q, v);
    const SimdDouble discriminant = dot(v, v) * reach - dot(cross(q, v), cross(q, v));
    const SimdDouble seconds = (dot(q, q) - reach) / (simd_sqrt(discriminant) - approach);
    touching -= (dot(q, q) <= (1 + 2 * kSameInstantGap) * reach) & (dot(q, q) > reach / 4);
    const auto is_sooner = (approach < 0) & (discriminant > 0) & (seconds < best);
    best = is_sooner ? seconds : best;
    best_batch = is_sooner ? batch : best_batch;
  }
  const std::size_t low = best[1] < best[0] ? 1 : 0;
  const std::size_t high = best[3] < best[2] ? 3 : 2;
  const std::size_t lane = low + (high - low) * static_cast<std::size_t>(best[high] < best[low]);
  return {std::max(best[lane], 0.0), others[static_cast<int>(best_batch[lane]) + lane],
          static_cast<int>(touching[0] + touching[1] + touching[2] + touching[3])};
}

}  // namespace carom
