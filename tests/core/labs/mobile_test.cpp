#include "core/view/framing.hpp"
#include "core/view/mobile_graph.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Mobile after(const std::string& keys, const std::string& mobile = "{}") {
  const auto bench = bench_with(R"({"lab": "mobile", "mobile": )" + mobile + "}");
  press(*bench, keys);
  return *bench->scene().mobile;
}

TEST(MobileLab, StartsAtDepthTwoWithAFlatCurve) {
  const Mobile mobile = *draft_of("mobile").now->scene.mobile;
  EXPECT_EQ(mobile.depth, 2);
  EXPECT_EQ(mobile.bump, BumpCurve{});
}

TEST(MobileLab, DepthStopsAtBothEndsAndTheSelectionClimbs) {
  EXPECT_EQ(after("+ + + +").plates.size(), 15U);
  EXPECT_EQ(after("-", R"({"depth": 3, "selected": 5})").selected, 2);
  EXPECT_EQ(after("- - - -", R"({"depth": 3, "selected": 5})").depth, 1);
}

TEST(MobileLab, ArrowsCrossBetweenCousinsAndStopAtTheEndOfARow) {
  EXPECT_EQ(after("Up Down Down Down Left", R"({"depth": 3})").selected, 3);
  EXPECT_EQ(after("Down Down Right Right Right Right Up", R"({"depth": 3})").selected, 2);
}

TEST(MobileLab, TurnsGrowOnRepeatsAndStartOverOnANewDirectionOrSelection) {
  EXPECT_EQ(after("Down R R R r").plates[1].angle, 25);
  EXPECT_EQ(after("r r Down Up r").plates[0].angle, -20);
  EXPECT_EQ(after("P R R R R R R R R R R").plates[0].angle, 225 + 45);
}

TEST(MobileLab, EachCPicksANewSpeedAndPlatesKeepIt) {
  EXPECT_NE(after("C").plates[0].spin, 0);
  EXPECT_NE(after("C").plates[0].spin, after("C c").plates[0].spin);
  EXPECT_EQ(run(R"({"mobile": {"plates": [{"spin": 30}, {"angle": 10, "spin": 5}]}})", 2)
                .scene.mobile->plates[1]
                .angle,
            20);
}

TEST(MobileLab, TabSendsTheArrowsToTheCurveAndEscFlattensIt) {
  EXPECT_EQ(after("Tab Right Right Up Up Up Right Down").bump, (BumpCurve{0, 0, 3, -1}));
  EXPECT_EQ(after("Tab Left Up Up", R"({"bump": [19, 0, 0, 0, 0, 0, 0, 0, 0]})").bump[0], 20);
  EXPECT_EQ(after("Tab Up Tab Esc").bump, BumpCurve{});
}

TEST(MobileLab, SelectingIsNotAnEdit) {
  const auto bench = bench_with("mobile");
  press(*bench, "Down Right Tab Right");
  EXPECT_FALSE(bench->document().has_unsaved_edits());
}

TEST(BumpCurve, TwentySevenLiesBetweenP2AndP3) {
  const BumpCurve curve{0, 0, 10, 15};
  EXPECT_DOUBLE_EQ(curve_height(curve, 27), 13.5);
  EXPECT_TRUE(near(bump_normal(curve, 27), Vec3(-0.5, 0, 1) / std::sqrt(1.25)));
  EXPECT_DOUBLE_EQ(curve_slope(curve, 20), 0.75);
}

using Outline = std::array<Vec3, 4>;

/// Plates are upright, so two cross only if their heights overlap and so do their lines from above.
bool cross_each_other(const Outline& a, const Outline& b) {
  const auto straddles = [](const Outline& p, const Outline& q) {
    return cross(p[1] - p[0], q[0] - p[0]).y * cross(p[1] - p[0], q[1] - p[0]).y < 0;
  };
  return a[0].y <= b[2].y && b[0].y <= a[2].y && straddles(a, b) && straddles(b, a);
}

TEST(MobileGraph, EveryCornerIsInViewAndNoPlatesCross) {
  for_all(400, [] {
    Scene scene{.mobile = Mobile{any::integer(1, 4)}};
    const bool is_spread_out = any::flag();
    for (int i = 0; i < 15; ++i)
      scene.mobile->plates.edit().push_back(
          {is_spread_out && i > 0 ? any::number(-5, 5) : any::number(-180, 180)});
    const Lens lens = lens_for(scene, {}, {any::magnitude(20, 4000), any::magnitude(20, 4000)});
    require(lens.eye() == mobile_camera({1, 1}).eye, "the eye moved");
    std::vector<Outline> outlines;
    for (int plate = 0; plate < plate_count(scene.mobile->depth); ++plate) {
      Outline outline{Vec3(-1, -0.5, 0), Vec3(1, -0.5, 0), Vec3(1, 0.5, 0), Vec3(-1, 0.5, 0)};
      for (Vec3& corner : outline) {
        corner = world_pose(*scene.mobile, plate) * glm::dvec4(corner, 1);
        require(lens.project(corner) == clamp(lens.project(corner).value(), Vec2(0), lens.size()),
                "a corner is out of view");
      }
      for (const Outline& other : outlines)
        require(!cross_each_other(outline, other), "two plates cross");
      outlines.push_back(outline);
    }
  });
}

TEST(MobileLab, TurningASpinningPlateTurnsItsStartByTheSameAngle) {
  const auto bench = bench_with("mobile");
  press(*bench, "C");
  bench->document().seek(2);
  press(*bench, "r F7");
  EXPECT_EQ(bench->scene().mobile->plates[0].angle, -5);
}

}  // namespace

}  // namespace carom
