#include <fmt/format.h>

#include "core/view/tints.hpp"
#include "tests/render/stage.hpp"

namespace carom {
namespace {

class StudioLook : public Stage {
 protected:
  StudioLook() { style = {}; }

  static Scene scene_of(const std::string& members) {
    return draft_of("{" + members + "}").now->scene;
  }
};

TEST_F(StudioLook, LightIsTheKeyPlusTheSkyAndTheGround) {
  const Scene scene =
      scene_of(R"("box": {"walls": "none"}, "look": {"grid": false}, "camera": {"eye": [0, 3, 4]},
    "lighting": {"ambient": 0.1, "intensity": 0.5, "direction": [0, -4, 3]}, "planes": [{"size": [2, 2], "color": [1, 1, 1]}])");
  const Color expected = 0.1 + 0.5 * (0.62 * 0.8 + 0.16 * 0.6 + 0.34 * Color(0.96, 0.99, 1.04));
  EXPECT_TRUE(near(shoot(scene).at(Vec3(0)), encoded(expected), kPixelTolerance));
}

TEST_F(StudioLook, TheFloorIsRuledAtTheSpacingThatItStates) {
  is_annotated = true;
  const Scene scene = scene_of(R"("camera": {"eye": [0, 2, 0.001], "target": [0, -1, 0]})");
  const DrawList list = Artist().draw({scene}, {scene.camera, {501, 501}});
  EXPECT_EQ(std::ranges::count(list.labels, "Grid 0.2 m", &Label::text), 1);
  const Snapshot shot = shoot(scene);
  for (const double x : {-0.4, 0.2, 0.6})
    EXPECT_GT(distance(shot.at({x, -1, 0.1}), shot.at({x + 0.1, -1, 0.1})), 0.03) << x;
  EXPECT_TRUE(near(shot.at({0.3, -1, 0.1}), shot.at({0.5, -1, 0.3}), kPixelTolerance));
}

TEST_F(StudioLook, ASceneFarFromTheOriginLooksTheSame) {
  const auto shot_at = [&](double x) {
    return shoot(scene_of(fmt::format(R"("box": {{"walls": "none"}}, "look": {{"grid": false}},
      "camera": {{"eye": [{0}, 0, 2], "target": [{0}, 0, 0]}}, "bodies": [{{"position": [{0}, -0.4, 0], "rotation": [20, 30, 0]}}],
      "balls": [{{"position": [{0}, 0.4, 0], "radius": 0.3}}])",
                                      x)));
  };
  const Snapshot here = shot_at(0);
  const Snapshot there = shot_at(1e7);
  for (const Vec2& pixel : {Vec2(250, 140), Vec2(300, 130), Vec2(250, 360), Vec2(20, 20)})
    EXPECT_TRUE(near(there.at_pixel(pixel), here.at_pixel(pixel), kPixelTolerance));
  EXPECT_GT(distance(there.at_pixel({250, 140}), there.at_pixel({20, 20})), 0.3);
}

TEST_F(StudioLook, ALockedBallKeepsItsColourAndHasAPinUnlessTheLabTintsIt) {
  const Scene scene = scene_of(
      R"("box": {"walls": "none"}, "look": {"grid": false}, "camera": {"eye": [0, 0, 3]}, "lighting": {"mode": "ambient", "ambient": 1},
    "balls": [{"radius": 0.5, "locked": true, "color": [1, 0, 0]}])");
  EXPECT_TRUE(near(shoot(scene).at({0.35, 0, 0}), {1, 0, 0}, kPixelTolerance));
  EXPECT_LT(shoot(scene).at(Vec3(0)).r, 0.2);
  style.tints_locks = true;
  EXPECT_TRUE(near(shoot(scene).at(Vec3(0)), kLockedColor, kPixelTolerance));
}

TEST_F(StudioLook, LabelsAreSetInType) {
  const Scene scene = scene_of(R"("box": {"walls": "none"}, "look": {"grid": false, "strobe": 1})");
  const auto bright_pixels = [&] {
    const Picture picture = shoot(scene).picture;
    int count = 0;
    for (std::size_t i = 0; i < picture.bytes.size(); i += 4)
      count += picture.bytes[i] > 150 ? 1 : 0;
    return count;
  };
  EXPECT_EQ(bright_pixels(), 0);
  is_annotated = true;
  EXPECT_GT(bright_pixels(), 100);
}

}  // namespace

}  // namespace carom
