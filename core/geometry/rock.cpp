#include "core/base/math.hpp"
#include "core/base/random.hpp"
#include "core/geometry/polyhedron.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kRockCorners = 22;
constexpr double kGoldenAngle = 2.399963229728653;

/// Adds the triangle if all the other corners lie on one side of it.
void add_if_outermost(Polyhedron& rock, std::array<std::uint32_t, 3> face) {
  const std::vector<Vec3>& corners = rock.vertices;
  const Vec3 normal =
      cross(corners[face[1]] - corners[face[0]], corners[face[2]] - corners[face[0]]);
  std::uint32_t behind = 0;
  for (std::uint32_t i = 0; i < kRockCorners; ++i)
    if (std::ranges::count(face, i) == 0 && dot(corners[i] - corners[face[0]], normal) < 0)
      ++behind;
  if (behind == 0) std::swap(face[1], face[2]);
  if (behind == 0 || behind == kRockCorners - 3) rock.faces.add(face);
}

}  // namespace

// Every point of an ellipsoid is on the hull, and so few are quickly tried three at a time.
Polyhedron rock_surface(double radius, int seed) {
  Random random(seed, 0);
  const double height = random.uniform({0.78, 0.95});
  const Vec3 axes = radius * Vec3(1, height, random.uniform({0.72, 0.9}));
  Polyhedron rock;
  for (std::uint32_t i = 0; i < kRockCorners; ++i) {
    const double y = 1 - (2 * i + 1.0) / kRockCorners;
    const double ring = std::sqrt(1 - y * y);
    const Vec3 even(ring * math::cos(i * kGoldenAngle), y, ring * math::sin(i * kGoldenAngle));
    rock.vertices.push_back(axes * normalize(even + random.within(Vec3(0.28))));
  }
  for (std::uint32_t a = 0; a < kRockCorners; ++a)
    for (std::uint32_t b = a + 1; b < kRockCorners; ++b)
      for (std::uint32_t c = b + 1; c < kRockCorners; ++c) add_if_outermost(rock, {a, b, c});
  return rock;
}

}  // namespace carom
