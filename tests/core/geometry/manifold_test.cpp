#include "core/geometry/manifold.hpp"

#include "core/base/rotation.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Placed put(const Solid& solid, const Vec3& position, const Vec3& degrees = {}) {
  return {Collider::of(solid), {position, matrix_from_angles(degrees)}};
}

std::vector<ManifoldPoint> manifold_of(const Placed& a, const Placed& b,
                                       const ManifoldQuery& query = {1e-6, 1e-9}) {
  ManifoldBuilder builder;
  Vec3 axis;
  const std::span<const ManifoldPoint> points = builder.build(a, b, query, axis);
  return {points.begin(), points.end()};
}

TEST(Manifolds, OfTwoFacesAreTheCornersOfTheirOverlap) {
  const Solid cube(box_surface(Vec3(1)), 0);
  const std::vector<ManifoldPoint> points =
      manifold_of(put(cube, {0.5, 0.99, 0.25}), put(cube, {}));
  ASSERT_EQ(points.size(), 4U);
  Bounds patch;
  for (const ManifoldPoint& point : points) {
    EXPECT_TRUE(near(point.normal, {0, 1, 0}));
    EXPECT_NEAR(point.gap, -0.01, 1e-12);
    patch.include(point.arm);
  }
  EXPECT_TRUE(near(patch.size(), {0.5, 0, 0.75}));
}

TEST(Manifolds, OfATwistedCubeAreAnOctagonOrAsManyAsAreAskedFor) {
  const Solid cube(box_surface(Vec3(1)), 0);
  EXPECT_EQ(manifold_of(put(cube, {0, 1, 0}, {0, 45, 0}), put(cube, {})).size(), 8U);
  EXPECT_EQ(manifold_of(put(cube, {0, 1, 0}, {0, 45, 0}), put(cube, {}), {1e-6, 1e-9, 4}).size(),
            4U);
}

TEST(Manifolds, OfCrossedEdgesAreOnePoint) {
  const Solid cube(box_surface(Vec3(1)), 0);
  const std::vector<ManifoldPoint> points =
      manifold_of(put(cube, {std::sqrt(2.0), 0, 0}, {0, 0, 45}), put(cube, {}, {0, 45, 0}));
  ASSERT_EQ(points.size(), 1U);
  EXPECT_TRUE(near(points[0].arm, {-std::sqrt(0.5), 0, 0}));
  EXPECT_TRUE(near(points[0].normal, {1, 0, 0}));
}

TEST(Manifolds, LetABoxSlideOverASeamButNotThroughAStep) {
  const Solid cube(box_surface(Vec3(1)), 0);
  const ManifoldQuery sliding{.margin = 1e-6, .precision = 1e-9, .velocity = {1, 0, 0}};
  for (const ManifoldPoint& point :
       manifold_of(put(cube, {-1, 1 - 1e-5, 0}), put(cube, {}), sliding))
    EXPECT_TRUE(near(point.normal, {0, 1, 0}));
  EXPECT_TRUE(
      near(manifold_of(put(cube, {-1, 0.98, 0}), put(cube, {}), sliding).at(0).normal, {-1, 0, 0}));
}

// Clipping alone can leave only points that are far behind the corner which will strike first.
TEST(Manifolds, ThatAreSpeculativeHaveAPointAsNearAsTheHullsAre) {
  const Solid cube(box_surface(Vec3(1)), 0);
  for_all(1000, [&] {
    const Placed a = put(cube, any::vector(1.3), any::vector(180));
    const Placed b = put(cube, {}, any::vector(180));
    const double gap = nearest_contact(a, b, 1).gap;
    if (gap <= 0 || gap > 0.4) return;
    double nearest = kInfinity;
    for (const ManifoldPoint& point : manifold_of(
             a, b, {.margin = 0.5, .precision = 2e-3, .max_points = 4, .is_speculative = true}))
      nearest = std::min(nearest, point.gap);
    require_at_most(nearest, gap + 0.06, "the nearest point's gap");
  });
}

/// The oracle: the best of every face normal and every cross product of two edges.
double gap_by_every_axis(const Convex& a, const Convex& b) {
  double best = -kInfinity;
  for (const Vec3& normal : a.part.hull->normals)
    best = std::max(best, gap_along(a, b, -(a.pose.axes * normal)));
  for (const Vec3& normal : b.part.hull->normals)
    best = std::max(best, gap_along(a, b, b.pose.axes * normal));
  for (const HullEdge& p : a.part.hull->edges)
    for (const HullEdge& q : b.part.hull->edges)
      if (const Vec3 axis = unit_or(cross(a.pose.axes * p.along, b.pose.axes * q.along), {});
          axis != Vec3(0))
        best = std::max({best, gap_along(a, b, axis), gap_along(a, b, -axis)});
  return best;
}

TEST(SeparatingAxes, AreThoseThatTryingEveryAxisFinds) {
  const std::array solids{Solid(box_surface({1, 0.4, 0.7}), 0), Solid(cone_surface(0.5, 1, 9), 0),
                          Solid(cone_surface(0.6, 0.8, 3), 0)};
  int cases = 0;
  int overlaps = 0;
  for_all(300, [&] {
    const auto any_hull = [&] {
      return Convex{{Part::Kind::Hull, 0, {}, &solids[any::integer(0, 2)]},
                    {any::vector(0.5), matrix_from_angles(any::vector(180))}};
    };
    const Convex a = any_hull();
    const Convex b = any_hull();
    const double expected = gap_by_every_axis(a, b);
    const SeparatingAxis found = SeparatingAxisTest().find(a, b, 0, 0);
    require_at_most(std::abs(gap_along(a, b, found.normal) - found.gap), 1e-9,
                    "the gap along the axis");
    require_at_most(expected > 0 ? -found.gap : std::abs(found.gap - expected), 1e-9, "the gap");
    ++cases;
    overlaps += expected < 0 ? 1 : 0;
  });
  EXPECT_GT(overlaps, cases / 6);
}

}  // namespace
}  // namespace carom
