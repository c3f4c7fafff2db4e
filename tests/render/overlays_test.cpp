#include "tests/render/stage.hpp"

namespace carom {
namespace {

using Overlays = Stage;

/// The width of what is not background, along a row.
int width_along(const Picture& picture, int row, int from, int to) {
  int count = 0;
  for (int x = from; x < to; ++x) count += picture.pixel(x, row)[0] > 100 ? 1 : 0;
  return count;
}

TEST_F(Overlays, AnOrthographicViewDrawsNearAndFarBallsAlike) {
  Scene scene =
      draft_of(R"({"box": {"walls": "none"}, "lighting": {"mode": "ambient", "ambient": 1},
    "camera": {"eye": [0, 0, 4], "target": [0, 0, 0], "fov": 90, "orthographic": true},
    "balls": [{"position": [-2, 0, 6], "radius": 1}, {"position": [2, 0, -6], "radius": 1}]})")
          .now->scene;
  const Picture picture = shoot(scene, {400, 400}).picture;
  EXPECT_NEAR(width_along(picture, 200, 0, 200), 100, 2);
  EXPECT_NEAR(width_along(picture, 200, 200, 400), 100, 2);
}

TEST_F(Overlays, ThePanelsAreStillDrawnAfterTheirScaleChanges) {
  const auto bench = bench_with("viewer");
  Preferences preferences;
  Shell shell(*bench, preferences, Shell::Output::OpenGl);
  const Offscreen target({640, 480});
  for (const double scale : {1.0, 1.0, 0.9, 0.9, 1.5}) {
    shell.frame(target.surface().size, scale, 0.1);
    clear(target.surface(), {1, 0, 0});
    shell.paint();
    EXPECT_LT(target.read().pixel(3, 300)[0], 100) << scale;
  }
}

TEST_F(Overlays, SpeedColoursRunFromBlueToRed) {
  const Scene scene =
      draft_of(R"({"box": {"walls": "none"}, "lighting": {"mode": "ambient", "ambient": 1},
    "camera": {"eye": [0, 0, 4], "target": [0, 0, 0], "fov": 90, "orthographic": true}, "look": {"coloring": "speed"},
    "balls": [{"position": [-2, 0, 0], "radius": 1}, {"position": [0, 3, 0]}, {"position": [2, 0, 0], "radius": 1, "velocity": [0, 2, 0]}]})")
          .now->scene;
  const Picture picture = shoot(scene, {400, 400}).picture;
  EXPECT_GT(picture.pixel(100, 200)[2], 2 * picture.pixel(100, 200)[0]);
  EXPECT_GT(picture.pixel(300, 200)[0], 2 * picture.pixel(300, 200)[2]);
}

}  // namespace

}  // namespace carom
