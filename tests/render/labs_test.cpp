#include "core/view/mobile_graph.hpp"
#include "tests/render/stage.hpp"

namespace carom {
namespace {

constexpr BumpCurve kRamp{-20, -15, -10, -5, 0, 5, 10, 15, 20};

class Plates : public Stage {
 protected:
  Scene scene = draft_of(R"({"mobile": {}, "look": {"plates": "lighting"}})").now->scene;
  Mobile& mobile = *scene.mobile;

  /// Compares pixels across a plate with N·L, worked out here from its centre, size and total
  /// angle.
  void expect_lambert(const Vec3& centre, double half_width, double degrees, double slope) {
    const Vec3 x(std::cos(degrees * kDegree), 0, -std::sin(degrees * kDegree));
    const Vec3 z = cross(x, Vec3(0, 1, 0));
    const Snapshot shot = shoot(scene, {900, 600});
    for (const double along : {-0.6, 0.1, 0.6}) {
      const Vec3 point = centre + along * half_width * x;
      const Vec3 to_light = normalize(shot.lens.eye() - point);
      const Vec3 normal = std::copysign(1, dot(z, to_light)) * normalize(z - slope * x);
      EXPECT_TRUE(
          near(shot.at(point), Color(std::max(0.0, dot(normal, to_light))), kPixelTolerance))
          << degrees << "° at " << along;
      EXPECT_NEAR(probe_plates(mobile, {shot.lens.eye(), -to_light})->brightness(),
                  std::max(0.0, dot(normal, to_light)), 1e-9);
    }
  }
};

TEST_F(Plates, AreLitByNDotLAtAnyAngleFromEitherSide) {
  for (const double slope : {0.0, 0.5}) {
    mobile.bump = slope == 0 ? BumpCurve{} : kRamp;
    for (const double angle : {0, 60, 180}) {
      mobile.plates.edit()[0].angle = angle;
      expect_lambert(Vec3(0), 1, angle, slope);
    }
  }
}

TEST_F(Plates, AChildTurnsWithItsParent) {
  mobile.bump = kRamp;
  mobile.plates.edit()[0].angle = 30;
  mobile.plates.edit()[2].angle = -70;
  expect_lambert({0.92 * std::cos(kPi / 6), -0.95, -0.92 * std::sin(kPi / 6)}, 0.45, -40, 0.5);
}

TEST_F(Plates, ASlopeOfAHalfFacingTheLightGives0894FromBothSides) {
  mobile.bump = kRamp;
  scene.look.free_look = true;
  for (const double z : {5, -5}) {
    scene.camera = {.eye = {0, 0, z}};
    EXPECT_TRUE(near(shoot(scene).at(Vec3(0)), Color(0.894), 1.0 / 255));
  }
}

TEST_F(Plates, EachViewShowsItsTermAndThePictureIsOnBothSides) {
  Picture halves(2, 1);
  halves.bytes = {255, 128, 0, 255, 0, 0, 255, 255};
  mobile.plates.edit()[0].picture.contents = std::make_shared<const Picture>(halves);
  mobile.bump = kRamp;
  const Vec3 left(-0.7, 0, 0);
  const Color orange(1, 128 / 255.0, 0);
  const double facing = shoot(scene).at(left).r;
  scene.look.plates = PlateView::Lit;
  EXPECT_TRUE(near(shoot(scene).at(left), encoded(linear(orange) * facing), kPixelTolerance));
  scene.look.plates = PlateView::Normals;
  EXPECT_TRUE(
      near(shoot(scene).at(left), normalize(Vec3(-0.5, 0, 1)) / 2.0 + 0.5, kPixelTolerance));
  scene.look.plates = PlateView::Picture;
  mobile.plates.edit()[0].angle = 180;
  EXPECT_TRUE(near(shoot(scene).at(-left), orange, kPixelTolerance));
}

using Glass = Stage;

TEST_F(Glass, ABallAndTheFarWallShowFromEverySide) {
  Scene scene =
      draft_of(
          R"({"look": {"walls": "glass"}, "lighting": {"mode": "ambient", "ambient": 1}, "balls": [{"radius": 0.3, "color": [0, 1, 0]}]})")
          .now->scene;
  for (int side = 0; side < 6; ++side) {
    scene.camera = {.eye = axis_vector(side / 2, side % 2 * 8 - 4) + 0.3};
    const Snapshot shot = shoot(scene);
    EXPECT_GT(shot.at(Vec3(0)).g, 0.85);
    EXPECT_LT(shot.at(Vec3(0)).g, 0.999) << "the near wall tints it";
    EXPECT_GT(distance(shot.at_pixel({250, 180}), Viewpoint().background), 0.05);
  }
}

TEST_F(Glass, TranslucentThingsBlendFromFarToNear) {
  Scene scene =
      draft_of(R"({"box": {"walls": "none"}, "lighting": {"mode": "ambient", "ambient": 1},
      "balls": [{"position": [0, 0, 1], "radius": 0.3, "color": [1, 0, 0], "opacity": 0.5}], "bodies": [{"color": [0, 0, 1], "opacity": 0.5}]})")
          .now->scene;
  for (const double z : {4, -4}) {
    scene.camera = {.eye = {0, 0, z}};
    EXPECT_TRUE(
        near(shoot(scene).at({0.02, 0.05, 0}),
             0.25 * Viewpoint().background + (z > 0 ? Color(0.5, 0, 0.25) : Color(0.25, 0, 0.5)),
             kPixelTolerance));
  }
}

TEST_F(Glass, ACarriedLightLightsWhatIsNear) {
  const Scene scene =
      draft_of(
          R"({"camera": {"eye": [0, 0, -3]}, "lighting": {"mode": "ambient", "ambient": 0}, "planes": [{"point": [0, 0, 0.5], "normal": [0, 0, -1], "color": [1, 1, 1]}],
      "balls": [{"position": [0.5, 0, 0], "color": [1, 0, 0], "light": 1}]})")
          .now->scene;
  EXPECT_TRUE(near(shoot(scene).at({0, 0, 0.5}), encoded({std::sqrt(0.5) / (1 + 0.5 / 0.75), 0, 0}),
                   kPixelTolerance));
}

}  // namespace

}  // namespace carom
