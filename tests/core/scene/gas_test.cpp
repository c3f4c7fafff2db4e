#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Scene loaded(const std::string& json) {
  return draft_of(json).now->scene;
}

TEST(Gas, DrawsUniformDirectionsAndSpeedsInRange) {
  const Scene scene = loaded(
      R"({"make": [{"type": "gas", "count": 3000, "radius": [0.005, 0.02], "density": 500}]})");
  Vec3 mean;
  Vec3 mean_square;
  double mean_speed = 0;
  for (const Ball& ball : scene.balls) {
    const double speed = length(ball.velocity);
    ASSERT_TRUE(speed >= 0.5 && speed <= 2.5 && ball.radius >= 0.005 && ball.radius <= 0.02);
    ASSERT_DOUBLE_EQ(ball.mass, 500 * 4 * kPi / 3 * std::pow(ball.radius, 3));
    mean += ball.velocity / speed / 3000.0;
    mean_square += ball.velocity * ball.velocity / (speed * speed) / 3000.0;
    mean_speed += speed / 3000;
  }
  EXPECT_TRUE(near(mean, Vec3(0), 0.04));
  EXPECT_TRUE(near(mean_square, Vec3(1.0 / 3), 0.02));
  EXPECT_NEAR(mean_speed, 1.5, 0.04);
}

TEST(Gas, PacksDenselyAndAvoidsWhatIsThere) {
  for (const char* json :
       {R"({"box": {"walls": "wrap"}, "make": [{"type": "gas", "count": 864, "radius": 0.117}]})",
        R"({"balls": [{"radius": 0.5}], "make": [{"type": "gas", "count": 800, "radius": 0.1}]})",
        R"({"box": {"size": [2, 0.1, 2]}, "make": [{"type": "gas", "count": 150, "speed": 0}]})"}) {
    EXPECT_EQ(warnings_of(json), "");
    EXPECT_LE(worst_overlap(loaded(json)), 0);
    EXPECT_LE(worst_outside(loaded(json)), 1e-15);
  }
}

TEST(Gas, RefusesACountThatDoesNotFit) {
  EXPECT_TRUE(mentions(error_of(R"({"make": [{"type": "gas", "count": 100000}]})"),
                       {"/make/0/count", "no room"}));
  EXPECT_TRUE(mentions(error_of(R"({"make": [{"type": "gas", "count": 11200}]})"),
                       {"/make/0/count", "no room"}));
}

TEST(Gas, FollowsItsSeed) {
  const auto first = [](int seed) {
    return loaded(R"({"make": [{"type": "gas"}], "seed": )" + std::to_string(seed) + "}")
        .balls[0]
        .position;
  };
  EXPECT_EQ(first(7), first(7));
  EXPECT_NE(first(7), first(8));
}

TEST(Settling, MovesOverlappingAndProtrudingBallsClear) {
  const std::string json = R"({"balls": [{"position": [-0.045, 0, 0], "velocity": [-0.1, 0, 0]},
      {"position": [0.045, 0, 0], "velocity": [0.1, 0, 0]}, {"position": [0, 5, 0]}]})";
  EXPECT_TRUE(
      mentions(warnings_of(json), {"/balls/1: overlapped /balls/0", "/balls/2: poked outside"}));
  EXPECT_LE(worst_overlap(loaded(json)), 0);
  EXPECT_TRUE(near(loaded(json).balls[2].position, {0, 0.95, 0}));
  EXPECT_EQ(run(json, 1).scene.balls[1].velocity, Vec3(0.1, 0, 0));
}

TEST(Settling, SortsOutAHeapOnOneSpotOrSaysThereIsNoRoom) {
  std::string heap = "{}";
  for (int i = 0; i < 500; ++i) heap += ",{}";
  EXPECT_LE(worst_overlap(loaded(R"({"balls": [)" + heap + "]}")), 1e-7);
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{"radius": 0.9}, {"radius": 0.9}]})"),
                       {"/balls/", "no room"}));
}

}  // namespace

}  // namespace carom
