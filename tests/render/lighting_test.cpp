#include "tests/render/stage.hpp"

namespace carom {
namespace {

class Lights : public Stage {
 protected:
  Scene scene =
      draft_of(
          R"({"camera": {"eye": [0, 0, -3], "fov": 65}, "lighting": {"ambient": 0.2, "intensity": 0.7}})")
          .now->scene;

  /// A wall's own colour, which full ambient light shows.
  Color albedo_at(const Vec3& point) {
    Scene plain = scene;
    plain.balls = {};
    plain.lighting = {.mode = LightMode::Ambient, .ambient = 1};
    return shoot(plain).at(point);
  }
  Color lit(const Vec3& point, double facing) {
    return encoded(linear(albedo_at(point)) * (0.2 + 0.7 * facing));
  }
  void add_ball(const Vec3& centre, double radius, const Color& color) {
    Ball& ball = scene.balls.edit().emplace_back();
    ball.id = with_id(scene.next_id++);
    ball.position = centre;
    ball.radius = radius;
    ball.color = color;
  }
};

constexpr Vec3 kOnBack{0.5, -0.4, 1};
constexpr Vec3 kOnFloor{-0.3, -1, 0};

TEST_F(Lights, FiveWallsHaveFiveColoursAndTheFrontIsOpen) {
  std::vector<Color> colors;
  for (const Vec3& wall :
       {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1)}) {
    for (const Color& other : colors) EXPECT_GT(distance(other, albedo_at(wall)), 0.1);
    colors.push_back(albedo_at(wall));
  }
  EXPECT_GT(shoot(scene).lens.project({-1, 0, 0})->x, 250);  // right-handed: −x is on the right
  scene.camera.eye = {0, 0, 3};
  EXPECT_TRUE(near(albedo_at({0, 0, -1}), Viewpoint().background, kPixelTolerance));
}

TEST_F(Lights, AmbientLightIsEven) {
  scene.lighting.mode = LightMode::Ambient;
  EXPECT_TRUE(near(shoot(scene).at(kOnBack), lit(kOnBack, 0), kPixelTolerance));
}

TEST_F(Lights, DirectionalLightFollowsLambert) {
  scene.lighting.direction = {0, -4, 3};
  EXPECT_TRUE(near(shoot(scene).at(kOnBack), lit(kOnBack, 0.6), kPixelTolerance));
  EXPECT_TRUE(near(shoot(scene).at(kOnFloor), lit(kOnFloor, 0.8), kPixelTolerance));
}

TEST_F(Lights, APointLightFollowsLambertFromWhereItIs) {
  scene.lighting.mode = LightMode::Point;
  EXPECT_TRUE(near(shoot(scene).at(kOnBack),
                   lit(kOnBack, normalize(kOnBack - scene.lighting.position).z), kPixelTolerance));
  EXPECT_TRUE(near(shoot(scene).at(kOnFloor),
                   lit(kOnFloor, normalize(scene.lighting.position - kOnFloor).y),
                   kPixelTolerance));
}

TEST_F(Lights, ASpotLightsOnlyItsCone) {
  scene.lighting.mode = LightMode::Spot;
  const Vec3 inside = scene.lighting.target + Vec3(-0.1, 0, 0);
  EXPECT_TRUE(near(shoot(scene).at(inside),
                   lit(inside, normalize(inside - scene.lighting.position).z), kPixelTolerance));
  EXPECT_TRUE(near(shoot(scene).at({0.8, 0.8, 1}), lit({0.8, 0.8, 1}, 0), kPixelTolerance));
}

TEST_F(Lights, ABallCastsAShadowUnderEachKindOfLight) {
  add_ball({-0.3, 0, 0}, 0.1, Color(1));
  scene.lighting = {.ambient = 0.2,
                    .intensity = 0.7,
                    .direction = {0, -1, 0},
                    .position = {-0.3, 0.8, 0},
                    .target = {-0.5, -1, 0}};
  for (const LightMode mode : {LightMode::Directional, LightMode::Point, LightMode::Spot}) {
    scene.lighting.mode = mode;
    scene.lighting.shadows = true;
    EXPECT_TRUE(near(shoot(scene).at(kOnFloor), lit(kOnFloor, 0), kPixelTolerance));
    scene.lighting.shadows = false;
    EXPECT_TRUE(near(shoot(scene).at(kOnFloor), lit(kOnFloor, 1), kPixelTolerance));
  }
}

TEST_F(Lights, ABallIsShadedByItsTrueNormalWithAHighlight) {
  const Color color(0.8, 0.4, 0.2);
  add_ball(Vec3(0), 0.8, color);
  const Vec3 to_light = normalize(-scene.lighting.direction);
  const Snapshot shot = shoot(scene);
  for (const Vec3& normal : {Vec3(0, 0, -1), Vec3(0.6, 0, -0.8),
                             normalize(to_light + Vec3(0, 0, -1.3)), Vec3(0, -0.8, -0.6)}) {
    const double facing = std::max(dot(normal, to_light), 0.0);
    const double highlight =
        kBallGloss *
        std::pow(
            std::max(dot(normal, normalize(to_light + normalize(scene.camera.eye - 0.8 * normal))),
                     0.0),
            48);
    EXPECT_TRUE(near(shot.at(0.8 * normal),
                     encoded(linear(color) * (0.2 + 0.7 * facing) + 0.7 * highlight),
                     2 * kPixelTolerance));
  }
}

TEST_F(Lights, BallsHaveTrueDepthAndSmoothEdges) {
  scene.box.walls = Walls::None;
  scene.lighting = {.mode = LightMode::Ambient, .ambient = 1};
  add_ball(Vec3(0), 0.8, {1, 0, 0});
  add_ball({0, 0, -0.5}, 0.2, {0, 1, 0});  // nearer by its centre, but inside the first
  const Snapshot shot = shoot(scene);
  EXPECT_TRUE(near(shot.at(Vec3(0)), {1, 0, 0}, kPixelTolerance));
  double area = 0;
  int blended = 0;
  for (int pixel = 0; pixel < 501 * 501; ++pixel) {
    const double cover = (shot.at_pixel({pixel % 501, pixel / 501}).r - shot.at_pixel({0, 0}).r) /
                         (1 - shot.at_pixel({0, 0}).r);
    area += cover;
    blended += cover > 0.1 && cover < 0.9 ? 1 : 0;
  }
  EXPECT_NEAR(std::sqrt(area / kPi), std::tan(std::asin(0.8 / 3)) / shot.lens.pixel_size(), 0.1);
  EXPECT_GT(blended, 400);
}

TEST_F(Lights, TheHandoutLookLightsCornersWithoutGamma) {
  scene.lighting.mode = LightMode::Point;
  scene.lighting.position = Vec3(0);
  const Color albedo = albedo_at({0, 0, 1});
  scene.look = {.handout = true, .wall_tessellation = 1};
  EXPECT_TRUE(
      near(shoot(scene).at({0, 0, 1}), albedo * (0.2 + 0.7 / std::sqrt(3.0)), kPixelTolerance));
  scene.look.wall_tessellation = 2;
  EXPECT_TRUE(near(shoot(scene).at({0, 0, 1}), albedo * 0.9, kPixelTolerance));
}

TEST_F(Lights, ANarrowViewWidensRatherThanCropping) {
  const Vec2 corner = shoot(scene, {120, 600}).lens.project({1, 1, -1}).value();
  EXPECT_TRUE(corner.x > 0 && corner.x < 120);
  EXPECT_EQ(shoot(scene, {1, 1}).picture.bytes.size(), 4U);
}

}  // namespace

}  // namespace carom
