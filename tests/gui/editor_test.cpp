// In the Sandbox, what is seen while stopped is what Start runs and Restart returns to.

#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "tests/gui/gui.hpp"
#include "tests/support/lessons.hpp"

namespace carom {
namespace {

class Editing : public Gui {
 protected:
  Vec3 ball(int index) const { return scene().balls[index].position; }
};

TEST_F(Editing, WhatIsBuiltAfterARunIsWhereRestartFindsIt) {
  open_stopped(R"("balls": [{"position": [-0.6, 0, 0], "velocity": [0, 1, 0]}])");
  click("Start");
  wait(0.5);
  choose({"Stop", "Ball"});
  EXPECT_TRUE(mentions(notices(), {"is now the start", "Undo"}));
  drag_point(ball(1), {0.5, -0.5, 0});
  click("Rod");
  click_at(on_screen(ball(1)));
  click_at(on_screen(ball(0)));
  const Scene built = scene();
  click("Start");
  wait(0.3);
  choose({"Stop", "Restart"});
  EXPECT_TRUE(near(ball(0), {-0.6, 0.5, 0}, 0.02));
  EXPECT_EQ(ball(1), built.balls[1].position);
  EXPECT_EQ(length_of(scene().joints[0], scene()), length_of(built.joints[0], built));
  keys("Ctrl+z Ctrl+z Ctrl+z F7");
  EXPECT_EQ(ball(0), Vec3(-0.6, 0, 0));
}

TEST_F(Editing, ADragShovesNothingAndAnOverlapIsResolvedOnlyByStart) {
  open_stopped(R"("balls": [{"position": [-0.8, 0, 0], "radius": 0.1}], "bodies": [{}])");
  drag_point(ball(0), {0.8, 0, 0});
  EXPECT_EQ(scene().bodies[0].position, Vec3(0));
  drag_point(ball(0), {0.3, 0, 0});
  EXPECT_EQ(scene().bodies[0].position, Vec3(0));
  EXPECT_EQ(bench->document().overlapping().size(), 2);
  click("Start");
  wait(0.1);
  EXPECT_LT(deepest_overlap(scene()), 1e-6);
  choose({"Stop", "Restart"});
  EXPECT_TRUE(near(ball(0), {0.3, 0, 0}, 0.01));
}

TEST_F(Editing, DraggingWhatASliderPlacesMovesTheSliderOrIsRefused) {
  open_stopped(R"("parameters": [{"name": "a", "value": 0.2, "range": [-1, 1]}],
    "balls": [{"position": ["=a", 0.5, 0], "radius": 0.1}, {"position": ["=a^2", -0.5, 0], "radius": 0.1}])");
  drag_point(ball(0), {0.6, 0.5, 0});
  EXPECT_NEAR(scene().parameters[0].value, 0.6, 0.01);
  EXPECT_EQ(bench->document().formula_at("/balls/0/position/0"), "a");
  const Vec3 before = ball(1);
  drag_point(before, {-0.6, -0.5, 0});
  EXPECT_EQ(ball(1), before);
  EXPECT_TRUE(mentions(notices(), {"a^2"}));
}

constexpr const char* kCart =
    R"("forces": [{"type": "gravity"}], "contact": {"friction": 0.6, "restitution": 0.3},
  "balls": [{"name": "a", "position": [-0.25, -0.1, 0], "radius": 0.1}, {"name": "b", "position": [0.25, -0.1, 0], "radius": 0.1}],
  "bodies": [{"name": "cart", "shape": {"type": "box", "width": 0.6, "height": 0.1, "depth": 0.3}}],
  "joints": [{"type": "hinge", "ends": ["cart", "a"], "point": [-0.25, -0.1, 0]}, {"type": "hinge", "ends": ["cart", "b"], "point": [0.25, -0.1, 0]}])";

TEST_F(Editing, ACartIsDraggedWholeAndStopsWithItsWheelsOnTheFloor) {
  open_stopped(kCart);
  drag_point({0, 0, 0.15}, {0.4, -1.3, 0.15});
  const Body& cart = scene().bodies[0];
  EXPECT_TRUE(near(cart.rotation, Vec3(0), 1e-6));
  EXPECT_TRUE(near(cart.position, {0.4, -0.8, 0}, 0.02));
  EXPECT_TRUE(near(ball(1), {cart.position.x + 0.25, -0.9, 0}, 1e-6));
  EXPECT_NEAR(run(bench->document().frame(), 1).energy_error(), 0, 1e-5);
}

TEST_F(Editing, WhatIsMovedClearGainsNoEnergyInTheRun) {
  for (const std::string& members :
       {std::string(kCart) + R"(, "planes": [{"point": [0, -0.05, 0]}])",
        std::string(
            R"("forces": [{"type": "gravity"}], "contact": {"friction": 0.6, "restitution": 0.3},
          "bodies": [{"position": [0, -0.75, 0]}, {"position": [0, -0.29, 0]}, {"position": [0, 0.17, 0]}])")})
    EXPECT_NEAR(run("{" + members + "}", 1).energy_error(), 0, 1e-3) << members;
}

TEST_F(Editing, ABarThatIsPosedAfterARunSwingsFromRestAndItsAngleHasAPeriod) {
  open_stopped(R"("forces": [{"type": "gravity"}], "box": {"walls": "none"},
    "bodies": [{"name": "bar", "position": [0.4, 0, 0], "shape": {"type": "box", "width": 0.8, "height": 0.1, "depth": 0.1}}],
    "joints": [{"type": "hinge", "ends": [null, "bar"], "point": [0, 0, 0]}])");
  bench->document().selection = Selection::of_parts({"/joints/0"});
  settle();
  choose({"Measure", "Angle", "Period", "Deselect", "Start"});
  wait(0.3);
  click("Stop");
  drag_point(scene().bodies[0].position, {0.35, -0.2, 0});
  const Body& bar = scene().bodies[0];
  EXPECT_EQ(bar.spin, Vec3(0));
  const double amplitude = std::atan2(bar.position.x, -bar.position.y);
  EXPECT_NEAR(
      run(bench->document().frame(), 6).readings[0].value.value(),
      4 * std::comp_ellint_1(std::sin(amplitude / 2)) * std::sqrt((0.65 / 12 + 0.16) / (kG * 0.4)),
      1e-6);
}

TEST_F(Editing, ASecondClickOnGravityAddsNone) {
  open("sandbox");
  choose({"New", "Ball", "Gravity"});
  bench->run(bench->command("place-gravity"));
  EXPECT_NEAR(run(bench->document().frame(), 0.1).scene.balls[0].velocity.y, -0.98, 1e-9);
}

TEST_F(Editing, ATowerStandsInAnEmptySandbox) {
  open("sandbox");
  choose({"New", "Gravity"});
  for (int i = 0; i < 4; ++i)
    bench->edit(
        building("Add", {Edit::append("/bodies", Body{{.position = {0.02 * i, -0.74 + 0.4 * i, 0}},
                                                      BoxShape{0.5, 0.38, 0.5}})}));
  const Frame end = run(bench->document().frame(), 4);
  EXPECT_LT(end.totals.kinetic, 1e-9);
  EXPECT_TRUE(near(end.scene.bodies[3].position, {0.06, -1 + 3.5 * 0.38, 0}, 0.02));
}

TEST_F(Editing, AValuePastASlidersRangeGetsANotice) {
  open("projectile");
  enter("speed", "40");
  EXPECT_TRUE(mentions(notices(), {"40", "range"}));
}

TEST_F(Editing, ASliderOnASizeChangesTheSolid) {
  open_stopped(R"("box": {"walls": "none"}, "forces": [{"type": "gravity"}],
    "bodies": [{"name": "bar", "position": [0.01, -0.2, 0], "shape": {"type": "box", "width": 0.1, "height": 0.8, "depth": 0.1}}],
    "joints": [{"type": "hinge", "ends": [null, "bar"], "point": [0, 0, 0]}],
    "measures": [{"name": "period", "formula": "bar.x", "take": "period"}])");
  click_at(on_screen({0, -0.5, 0.05}));
  drag(find("Height", "/bodies/0/shape/height"), {}, 1);
  click("Make this a parameter");
  for (const double height : {0.5, 1.2}) {
    enter("height", exact_text(height));
    const double arm = std::hypot(0.01, 0.2);
    EXPECT_NEAR(readings_of(run(bench->document().frame(), 5)).at("period"),
                4 * std::comp_ellint_1(std::sin(std::atan(0.05) / 2)) *
                    std::sqrt(((height * height + 0.01) / 12 + arm * arm) / (kG * arm)),
                1e-6);
  }
}

}  // namespace
}  // namespace carom
