#include "tests/support/crossings.hpp"

#include "core/scene/soft_queries.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

// The checker shares nothing with the solver. Two triangles cross if an edge of one passes through
// the other, which the signs of five volumes tell.

bool is_above(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
  return dot(cross(b - a, c - a), point - a) > 0;
}

bool passes_through(const Vec3& from, const Vec3& to, const Triangle& triangle) {
  constexpr double kInPlane = 1e-12;  // m
  const auto& [a, b, c] = triangle;
  const Vec3 normal = normalize(cross(b - a, c - a));
  const Vec2 heights(dot(from - a, normal), dot(to - a, normal));
  const bool side = is_above(from, to, a, b);
  return std::min(heights.x, heights.y) < -kInPlane && std::max(heights.x, heights.y) > kInPlane &&
         side == is_above(from, to, b, c) && side == is_above(from, to, c, a);
}

struct CheckedTriangle {
  Triangle at;
  TriangleCorners numbers;
  Bounds box;
};

/// Leaving out the edges of `a` that end on a corner of `b`.
bool pierces(const CheckedTriangle& a, const CheckedTriangle& b) {
  const auto is_shared = [&](int i) { return std::ranges::count(b.numbers, a.numbers[i % 3]) > 0; };
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
    return !is_shared(i) && !is_shared(i + 1) && passes_through(a.at[i], a.at[(i + 1) % 3], b.at);
  });
}

}  // namespace

int count_crossings(const Scene& scene) {
  std::vector<CheckedTriangle> all;
  for (std::uint32_t i = 0; i < soft_count(scene); ++i) {
    const std::vector<Vec3> positions = positions_of(soft_at(scene, i));
    for (const auto& [a, b, c] : whole_triangles(soft_at(scene, i))) {
      const std::uint32_t first = i << 20U;
      CheckedTriangle& added = all.emplace_back(CheckedTriangle{
          {positions[a], positions[b], positions[c]}, {first + a, first + b, first + c}});
      for (const Vec3& corner : added.at) added.box.include(corner);
    }
  }
  std::ranges::sort(all, {}, [](const CheckedTriangle& each) { return each.box.low.x; });
  int count = 0;
  for (auto a = all.begin(); a != all.end(); ++a)
    for (auto b = a + 1; b != all.end() && b->box.low.x <= a->box.high.x; ++b)
      count += largest(max(a->box.low - b->box.high, b->box.low - a->box.high)) <= 0 &&
                       (pierces(*a, *b) || pierces(*b, *a))
                   ? 1
                   : 0;
  return count;
}

double least_gap_to_rigid(const Scene& scene) {
  constexpr double kProbe = 0.01;
  const std::vector<StaticCollider> statics = static_colliders_of(scene);
  std::vector<Placed> rigid;
  rigid.reserve(statics.size() + object_count(scene));
  for (const StaticCollider& fixed : statics) rigid.push_back(fixed.place);
  for (std::size_t i = 0; i < object_count(scene); ++i) rigid.push_back(placed(scene, i));
  double least = kInfinity;
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    const std::vector<Vec3> at = positions_of(soft_at(scene, i));
    for (const auto& [a, b, c] : whole_triangles(soft_at(scene, i)))
      for (int k = 0; k < 25; ++k)
        for (const Placed& other : rigid)
          if (const Vec3 point = at[a] + (k % 5 / 4.0) * (at[b] - at[a]) +
                                 std::floor(k / 5.0) / 4 * (at[c] - at[a]);
              k % 5 + k / 5 < 5 && rough_gap({point, kProbe}, other) < 0)
            least = std::min(
                least, kProbe + nearest_contact({Collider::ball(kProbe), {point}}, other, 0).gap);
  }
  return least;
}

}  // namespace carom
