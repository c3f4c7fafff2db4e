#pragma once

#include <cstdint>

#include "core/geometry/lanes.hpp"
#include "core/geometry/vec.hpp"

namespace carom {

/// A ball's path since its last collision, in one line of the cache.
struct alignas(64) BallFlight {
  Vec3 position;
  Vec3 velocity;
  double since = 0;
  double radius = 0;
};

struct Meeting {
  double seconds = kNever;
  std::uint32_t other = 0;
};

/// `time_to_reach` for a ball against each of some others, four at a time, with no gravity. The
/// list must have room to be padded. With `Wraps`, each other is taken at its nearest image.
template <bool Wraps>
[[gnu::always_inline]] inline Meeting soonest_meeting(const BallFlight* flights, std::uint32_t ball,
                                                      std::uint32_t* others, std::size_t count,
                                                      double now, const Vec3& period) {
  const BallFlight& own = flights[ball];
  const Vec3 position = own.position + (now - own.since) * own.velocity;
  const Vec3 frequency = Wraps ? 1.0 / period : Vec3(0);
  std::fill_n(others + count, kLanes, ball);  // a ball never meets itself
  Lanes best = all_lanes(kNever);
  Lanes best_batch{};
  Lanes batch{};
  for (std::size_t first = 0; first < count; first += kLanes, batch += kLanes) {
    const auto row = [&](std::size_t lane) { return &flights[others[first + lane]].position.x; };
    const std::array<const double*, kLanes> rows{row(0), row(1), row(2), row(3)};
    const auto [x, y] = lane_pairs(rows, 0);
    const auto [z, their_vx] = lane_pairs(rows, 2);
    const auto [their_vy, their_vz] = lane_pairs(rows, 4);
    const auto [since, radius] = lane_pairs(rows, 6);
    const Lanes elapsed = now - since;
    Lanes qx = position.x - (x + elapsed * their_vx);
    Lanes qy = position.y - (y + elapsed * their_vy);
    Lanes qz = position.z - (z + elapsed * their_vz);
    if constexpr (Wraps) {
      qx -= period.x * (qx * frequency.x + kRounder - kRounder);
      qy -= period.y * (qy * frequency.y + kRounder - kRounder);
      qz -= period.z * (qz * frequency.z + kRounder - kRounder);
    }
    const Lanes vx = own.velocity.x - their_vx;
    const Lanes vy = own.velocity.y - their_vy;
    const Lanes vz = own.velocity.z - their_vz;
    const Lanes reach = (own.radius + radius) * (own.radius + radius);
    const Lanes approach = qx * vx + qy * vy + qz * vz;
    const Lanes cx = qy * vz - qz * vy;
    const Lanes cy = qz * vx - qx * vz;
    const Lanes cz = qx * vy - qy * vx;
    const Lanes discriminant =
        (vx * vx + vy * vy + vz * vz) * reach - (cx * cx + cy * cy + cz * cz);
    const Lanes seconds =
        (qx * qx + qy * qy + qz * qz - reach) / (lane_sqrt(discriminant) - approach);
    const auto is_sooner = (approach < 0) & (discriminant > 0) & (seconds < best);
    best = is_sooner ? seconds : best;
    best_batch = is_sooner ? batch : best_batch;
  }
  const std::size_t low = best[1] < best[0] ? 1 : 0;
  const std::size_t high = best[3] < best[2] ? 3 : 2;
  const std::size_t lane = low + (high - low) * static_cast<std::size_t>(best[high] < best[low]);
  return {std::max(best[lane], 0.0), others[static_cast<int>(best_batch[lane]) + lane]};
}

}  // namespace carom
