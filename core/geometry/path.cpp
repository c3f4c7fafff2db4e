#include "core/geometry/path.hpp"

#include "core/geometry/tolerances.hpp"

namespace carom {

double time_to_reach(const Path& path, double reach, double horizon) {
  const auto& [q, v, a] = path;
  if (a == Vec3(0)) return time_to_reach(q, v, reach);
  const double distance = length(q);
  const double speed = length(v);
  const double pull = length(a);
  if (distance - reach > horizon * (speed + pull * horizon / 2)) return kNever;
  const double gone_for_good = time_to_close(2 * (distance + reach), speed, -pull);
  const Quartic gap{squared(q) - reach * reach, 2 * dot(q, v), squared(v) + dot(q, a), dot(v, a),
                    squared(a) / 4};
  return time_to_close(gap, glm::min(horizon, gone_for_good));
}

// The rectangle lies behind the plane through its nearest point, so it is safe to go on until that
// plane is reached. Over a face that is the answer; past the rim, repeating converges on it.
double time_to_rectangle(const Path& path, const Vec2& half, double reach, double noise) {
  double time = 0;
  for (int round = 0; round < 1000 && time != kNever; ++round) {
    const Path now = path.from(time);
    const Vec3 offset = from_rectangle(now.position, half);
    const Vec3 normal = unit_or(offset, Vec3(0, 0, 1));
    const double gap = length(offset) - reach;
    const double rate = dot(now.velocity, normal);
    const double wait = time_to_close(gap, rate < -noise ? rate : std::max(rate, 0.0),
                                      dot(now.acceleration, normal));
    const bool is_touching = gap <= kPositionRoundoff * (reach + length(now.position));
    if (time + wait == time || (is_touching && rate < -noise)) return time;
    time += wait;
  }
  return time;
}

}  // namespace carom
