#include "core/geometry/path.hpp"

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

}  // namespace carom
