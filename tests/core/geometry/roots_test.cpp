#include "core/base/rotation.hpp"
#include "core/geometry/path.hpp"
#include "core/geometry/sphere_grid.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(Roots, AGapClosesWhenTheFormulaSays) {
  EXPECT_DOUBLE_EQ(time_to_close(2, -4, 0), 0.5);
  EXPECT_DOUBLE_EQ(time_to_close(5, 0, -10), 1);
  EXPECT_DOUBLE_EQ(time_to_close(0, 3, -2), 3);
  EXPECT_EQ(time_to_close(1, -1, 1), kNever);
  EXPECT_EQ(time_to_close(-1e-16, -1, 0), 0);
  EXPECT_EQ(time_to_close(-1e-16, 1, 0), kNever);
}

TEST(Roots, AQuarticGivesItsFirstFallingRoot) {
  const Quartic one_to_four{24, -50, 35, -10, 1};
  EXPECT_NEAR(time_to_close(one_to_four, 10), 1, 1e-14);
  EXPECT_EQ(time_to_close(one_to_four, 0.9), kNever);
}

TEST(Roots, AParabolaReachesASphereWhereMarchingFindsIt) {
  for_all(300, [] {
    const Path path{any::vector(2), any::vector(2), any::vector(3)};
    const double reach = any::number(0.1, 0.99) * length(path.position);
    const double time = time_to_reach(path, reach);
    for (int i = 0; i < 2000; ++i)
      require_at_most(reach - length(path.position_at(std::min(time, 10.0) * i / 2000)), 1e-12,
                      "depth before");
    if (time != kNever)
      require_at_most(std::abs(length(path.position_at(time)) - reach), 1e-12, "miss");
  });
}

TEST(Rotation, TurnsAboutXThenYThenZ) {
  EXPECT_TRUE(near(matrix_from_angles({90, 90, 0}) * Vec3(0, 1, 0), {1, 0, 0}, 0));
}

TEST(Rotation, AnglesSurviveARoundTripEvenAtThePoles) {
  for_all(200, [] {
    Vec3 angles = any::vector(180);
    if (any::flag()) angles.y = 90 - any::magnitude(1e-16, 1);
    const Mat3 again = matrix_from_angles(to_angles(from_angles(angles)));
    for (int axis = 0; axis < 3; ++axis)
      require_at_most(distance(again[axis], matrix_from_angles(angles)[axis]), 1e-13, "drift");
  });
}

TEST(SphereGrid, FindsWhatTestingEveryPairFinds) {
  for_all(30, [] {
    const std::optional<Vec3> period = any::flag() ? std::optional(Vec3(2)) : std::nullopt;
    std::vector<Sphere> spheres(300);
    SphereGrid grid(spheres.size(), period);
    for (std::uint32_t i = 0; i < 400; ++i)
      grid.place(i % 300, spheres[i % 300] = {any::vector(1), any::magnitude(0.03, 0.2)});
    const Sphere probe{any::vector(1), any::magnitude(0.01, 0.3)};
    std::vector<int> visits(spheres.size());
    grid.for_each_overlap(probe, [&](std::uint32_t i, const Vec3&) { ++visits[i]; });
    for (std::size_t i = 0; i < spheres.size(); ++i) {
      const Vec3 apart = probe.centre - spheres[i].centre;
      require(visits[i] == (length(period ? nearest_image(apart, *period) : apart) <
                                    probe.radius + spheres[i].radius
                                ? 1
                                : 0),
              "visits");
    }
  });
}

}  // namespace

}  // namespace carom
