#include "core/geometry/collider.hpp"
#include "core/geometry/manifold.hpp"
#include "core/view/meshes.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

MassProperties mass_of(const Polyhedron& surface) {
  return mass_properties(triangles_of(surface));
}

TEST(Shapes, HaveTheTrianglesThatTheHandoutCounts) {
  EXPECT_EQ(triangles_of(box_surface(Vec3(1))).size(), 12U);
  EXPECT_EQ(triangles_of(tetrahedron_surface(1)).size(), 4U);
  EXPECT_EQ(mesh_of(cone_surface(1, 1, 10), 1).size(), 3 * 10U);
}

TEST(Shapes, VolumeCentreAndInertiaMatchClosedForms) {
  struct Known {
    Polyhedron surface;
    double volume;
    Vec3 moments;
    double tolerance;
  };
  const double edge = std::sqrt(1.5);
  for (const Known& known : std::vector<Known>{
           {box_surface({1, 2, 3}), 6, Vec3(13, 10, 5) / 12.0, 1e-13},
           {tetrahedron_surface(1), edge * edge * edge / std::sqrt(72.0), Vec3(edge * edge / 20),
            1e-13},
           {cone_surface(1, 2, 1024), 2 * kPi / 3, Vec3(0.15 + 0.15, 0.3, 0.15 + 0.15), 1e-4},
           {sphere_surface(1, 256), 4 * kPi / 3, Vec3(0.4), 2e-3},
           {torus_surface(2, 0.5, 256), kPi * kPi,
            Vec3(2 + 0.625 * 0.25, 4 + 0.75 * 0.25, 2 + 0.625 * 0.25), 1e-2}}) {
    const MassProperties mass = mass_of(known.surface);
    EXPECT_NEAR(mass.volume, known.volume, known.tolerance);
    EXPECT_TRUE(near(mass.centre, Vec3(0), 1e-13));
    EXPECT_TRUE(near(1.0 / mass.inertia.inverse_moments, known.moments, known.tolerance));
  }
}

TEST(Shapes, AMovedAndTurnedSolidHasTheMovedAndTurnedInertia) {
  Polyhedron surface = box_surface({1, 2, 3});
  const Mat3 turn = matrix_from_angles({20, 50, -70});
  for (Vec3& vertex : surface.vertices) vertex = turn * vertex + Vec3(1, 2, 3);
  const MassProperties mass = mass_of(surface);
  EXPECT_TRUE(near(mass.centre, {1, 2, 3}));
  EXPECT_TRUE(near(mass.inertia.angular_momentum_from(turn * Vec3(12), {1, 0, 0, 0}),
                   turn * Vec3(13, 10, 5)));
}

TEST(Shapes, AreShadedFlatOrSmoothAsTheirKindAsks) {
  for (const Mesh& flat : {mesh_of(box_surface(Vec3(1))), mesh_of(tetrahedron_surface(1))})
    for (std::size_t i = 0; i < flat.size(); ++i) EXPECT_EQ(flat[i].normal, flat[i - i % 3].normal);
  for (const Vertex& vertex : mesh_of(sphere_surface(1, 24)))
    EXPECT_TRUE(near(vertex.normal, vertex.position, 0.01));
  const Vertex rim = mesh_of(cone_surface(1, 1, 64), 1)[0];
  EXPECT_TRUE(near(rim.normal, normalize(Vec3(1, 1, 0)), 0.01));
}

std::vector<Sphere> leaves_of(const Placed& object) {
  std::vector<Sphere> leaves;
  for (const SphereNode& node : object.collider.solid->tree)
    if (node.is_leaf())
      leaves.push_back({object.pose.to_world(node.sphere.centre), node.sphere.radius});
  return leaves;
}

TEST(SphereTrees, HoldTheirSurfaceAndLeaveATorusItsHole) {
  for (const int most : {1, 20, 256}) {
    const Solid torus(torus_surface(1, 0.3, 24), most);
    const std::vector<Sphere> leaves = leaves_of({Collider::of(torus), {}});
    EXPECT_LE(leaves.size(), static_cast<std::size_t>(most));
    for (const auto& [a, b, c] : triangles_of(torus.surface))
      for (const Vec3& point : {a, (a + b + c) / 3.0})
        EXPECT_TRUE(std::ranges::any_of(leaves, [&](const Sphere& leaf) {
          return distance(point, leaf.centre) <= leaf.radius + 1e-12;
        }));
    if (most > 1) {
      EXPECT_GT(nearest_contact({Collider::ball(0.5), {}}, {Collider::of(torus), {}}, 1).gap, 0);
    }
  }
}

TEST(Rotations, AreExactOnBothSidesOfTheSeriesLimit) {
  for (const double angle : {0.0, 1e-9, 0.01, 0.2499, 0.2501, 3.0}) {
    const Quat turn = from_rotation_vector({0, angle, 0});
    EXPECT_NEAR(turn.w, std::cos(angle / 2), 2e-16);
    EXPECT_NEAR(turn.y, std::sin(angle / 2), 2e-16 * angle);
  }
}

TEST(Separation, FromAWitnessNeverOverstatesAGapAndIsExactWhenClose) {
  const Solid cone(cone_surface(0.3, 0.8, 16), 0);
  const Solid box(box_surface({0.3, 0.5, 0.7}), 0);
  int close = 0;
  for_all(100, [&] {
    Convex a{{Part::Kind::Hull, 0, {}, &cone}, {{2, 0, 0}, matrix_from_angles(any::vector(180))}};
    const Convex b{{Part::Kind::Hull, 0, {}, &box},
                   {any::vector(0.3), matrix_from_angles(any::vector(180))}};
    SimplexCache cache;
    for (int round = 0; round < 12; ++round) {
      const ContactPoint exact = separation(a, b, {});
      const double gap = separation(a, b, {}, cache).gap;
      require_at_most(gap - exact.gap, 1e-12, "overstatement");
      require_at_most(exact.gap - gap, exact.gap < 1e-3 ? 1e-10 : 0.21 * exact.gap,
                      "understatement");
      close += exact.gap < 1e-3 ? 1 : 0;
      a.pose.position -= 0.6 * exact.gap * exact.normal;
      a.pose.axes = matrix_from_angles(Vec3(10 * exact.gap)) * a.pose.axes;
    }
  });
  EXPECT_GT(close, 20);
}

TEST(SphereTrees, GiveTheSameContactsAsEveryLeafAgainstEveryLeaf) {
  const Solid torus(torus_surface(0.5, 0.15, 24), 100);
  const Solid dumbbell(dumbbell_surface(0.8, 0.25, 0.08, 16), 30);
  std::size_t total = 0;
  for_all(200, [&] {
    const Placed a{Collider::of(torus), {any::vector(0.6), matrix_from_angles(any::vector(180))}};
    const Placed b{Collider::of(dumbbell),
                   {any::vector(0.6), matrix_from_angles(any::vector(180))}};
    std::vector<double> expected;
    for (const Sphere& p : leaves_of(a))
      for (const Sphere& q : leaves_of(b))
        if (const double gap = distance(p.centre, q.centre) - p.radius - q.radius; gap <= 0.01)
          expected.push_back(gap);
    Vec3 guess;
    ManifoldBuilder manifolds;
    const std::span<const ManifoldPoint> points = manifolds.build(a, b, {.margin = 0.01}, guess);
    std::vector<ManifoldPoint> found(points.begin(), points.end());
    std::ranges::sort(expected);
    std::ranges::sort(found, {}, &ManifoldPoint::gap);
    require(found.size() == expected.size(), "the counts differ");
    for (std::size_t i = 0; i < found.size(); ++i)
      require_at_most(std::abs(found[i].gap - expected[i]), 1e-14, "difference");
    total += found.size();
  });
  EXPECT_GT(total, 500U);
}

}  // namespace

}  // namespace carom
