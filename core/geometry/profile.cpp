#include "core/geometry/profile.hpp"

#include <algorithm>

namespace carom {

bool Profile::is_hollow() const {
  return std::ranges::all_of(corners, [](const Vec2& corner) { return corner.x > 0; });
}

Vec3 Profile::support(const Vec3& direction) const {
  const Vec3 out = radial(direction);
  const Vec2 flat(dot(direction, out), direction.y);
  return revolved(
      *std::ranges::max_element(corners, {}, [&](const Vec2& corner) { return dot(corner, flat); }),
      out);
}

Profile::Nearest Profile::nearest_to(const Vec2& point) const {
  Nearest outside;
  Nearest inside{{}, -kInfinity};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2& from = corners[i];
    const Vec2 edge = corners[(i + 1) % corners.size()] - from;
    if (corners.size() > 2 && from.x == 0 && edge.x == 0) continue;
    const double share =
        edge == Vec2(0) ? 0 : std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0);
    const Vec2 offset = point - from - share * edge;
    const Vec2 normal = edge == Vec2(0) ? Vec2(1, 0) : normalize(Vec2(edge.y, -edge.x));
    const bool is_corner = (share == 0 || share == 1) && offset != Vec2(0) &&
                           std::abs(dot(offset, normal)) < length(offset);
    if (length(offset) < outside.distance)
      outside = {is_corner                 ? normalize(offset)
                 : dot(offset, normal) < 0 ? -normal
                                           : normal,
                 length(offset)};
    if (dot(point - from, normal) > inside.distance) inside = {normal, dot(point - from, normal)};
  }
  return corners.size() > 2 && inside.distance <= 0 ? inside : outside;
}

}  // namespace carom
