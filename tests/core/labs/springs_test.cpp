#include "core/view/framing.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

class SpringsLab : public testing::Test {
 protected:
  std::unique_ptr<Workbench> bench = bench_with("beads");

  const Scene& scene() const { return bench->scene(); }
  void run_to(double time) { bench->document().seek(time); }
};

TEST_F(SpringsLab, TheHeadGlidesAndPressesAddUpExactly) {
  press(*bench, "b PageUp");
  run_to(0.125);
  EXPECT_NEAR(scene().balls[0].position.y, 18, 1e-9);
  press(*bench, "Shift+PageUp");
  run_to(1);
  EXPECT_TRUE(near(scene().balls[0].position, {13.4, 20.2, -9.2}, 1e-13));
  EXPECT_FALSE(scene().glide);
}

TEST_F(SpringsLab, ArrowsMoveTheEyeOrTheLightByTheEyesHeading) {
  Camera& camera = bench->document().camera;
  camera = {.eye = {0, 9, 0}, .target = {5, 0, 0}};
  const Vec3 light = scene().lighting.position;
  press(*bench, "Up Shift+Right PageDown l Down");
  EXPECT_TRUE(near(camera.eye, {0.4, 8.6, 2}));
  EXPECT_TRUE(near(scene().lighting.position - light, {-0.4, 0, 0}));
  const Heading before = heading_of(camera);
  press(*bench, "Home Home End Delete Delete Insert");
  EXPECT_NEAR(heading_of(camera).pitch, before.pitch + 3, 1e-9);
  EXPECT_NEAR(heading_of(camera).yaw, before.yaw + 3, 1e-9);
}

TEST_F(SpringsLab, DigitsLoadScenesAndTheEndsStayTheEnds) {
  press(*bench, "2");
  bench->edit({"Add", {Edit::append("/balls", Ball())}});
  bench->edit({"Remove", {Edit::remove("/balls/5")}});
  press(*bench, "t");
  EXPECT_EQ(scene().balls.size(), 58U);
  EXPECT_TRUE(scene().balls[56].locked);
  EXPECT_FALSE(scene().balls[0].locked);
  EXPECT_LT(scene().links.size(), 182U);
  for (const Link& link : scene().links)
    EXPECT_NEAR(length_of(link, scene()), *link.relaxed, 1e-12);
}

TEST_F(SpringsLab, SpaceStepsAndPPauses) {
  press(*bench, "Space Space Space Shift+Space");
  EXPECT_NEAR(scene().time, 0.1003, 1e-12);
  EXPECT_FALSE(bench->tab().running);
  press(*bench, "p");
  EXPECT_TRUE(bench->tab().running);
}

TEST_F(SpringsLab, HaltGravityAndVariables) {
  run_to(1);
  press(*bench, "s g + Tab + + Tab - ` ` ` +");
  EXPECT_EQ(top_speed(scene()), 0);
  EXPECT_FALSE(is_enabled(scene().forces[0]));
  EXPECT_DOUBLE_EQ(scene().time_step, 0.0003 * 1.05);
  EXPECT_DOUBLE_EQ(scene().springs.stiffness, 15000 * 1.05 * 1.05);
  EXPECT_DOUBLE_EQ(std::get<Gravity>(scene().forces[0]).strength, 9.8 / 1.05);
  EXPECT_DOUBLE_EQ(scene().lighting.intensity, Lighting().intensity * 1.05);
}

TEST_F(SpringsLab, EveryStructureStaysInViewAsItFalls) {
  for (const char* key : {"1", "2", "3"}) {
    press(*bench, key);
    for (int i = 1; i <= 20; ++i) {
      run_to(0.25 * i);
      const Lens lens = lens_for(scene(), bench->document().camera, {500, 600});
      for (const Ball& ball : scene().balls)
        ASSERT_EQ(lens.project(ball.position),
                  clamp(lens.project(ball.position).value(), Vec2(0), lens.size()));
    }
  }
}

TEST(SpringsScenes, EachBeginsWithItsLampInView) {
  for (const char* name : {"beads", "truss", "top", "cloth", "lattice", "bridge"}) {
    const Scene scene = draft_of(name).now->scene;
    const Vec2 size(800, 600);
    const Vec2 lamp = lens_for(scene, scene.camera, size).project(scene.lighting.position).value();
    EXPECT_EQ(lamp, clamp(lamp, Vec2(20), size - 20.0)) << name;
  }
}

}  // namespace

}  // namespace carom
