#include "core/io/scene_files.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/view/artist.hpp"
#include "core/view/picking.hpp"
#include "core/view/structures.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// A 2 kg block on a slope of 3 in 4, with friction to hold it.
const char* const kBlockOnASlope =
    R"({"box": {"walls": "none"}, "forces": [{"type": "gravity", "strength": 10}],
  "contact": {"restitution": 0, "friction": 1}, "planes": [{"normal": [0.6, 0.8, 0]}], "look": {"free_body": true},
  "bodies": [{"mass": 2, "position": [0.15, 0.2, 0], "rotation": [0, 0, -36.86989764584402]}]})";

DrawList drawn(const Workbench& bench) {
  const Document& document = bench.document();
  return Artist().draw(
      document.frame(),
      {.camera = document.camera, .size = {900, 640}, .history = &document.history()});
}

std::string labels_of(const DrawList& list) {
  std::string all;
  for (const Label& label : list.labels) all += label.text + "\n";
  return all;
}

TEST(MotorArrows, TurnAsTheWheelDoesWhicheverEndItIs) {
  for (const char* ends : {R"("cart", "wheel")", R"("wheel", "cart")"}) {
    const auto bench = bench_with(
        std::string(R"({"camera": {"eye": [0, 0, 4], "target": [0, 0, 0]}, "box": {"walls": "none"},
      "balls": [{"name": "wheel", "radius": 0.1}], "bodies": [{"name": "cart", "mass": 9, "position": [0.4, 0, 0]}],
      "joints": [{"type": "hinge", "point": [0, 0, 0], "motor": {"speed": 90}, "ends": [)") +
        ends + "]}]}");
    double swept = 0;  // about the line of sight, which passes through the hinge
    for (const Line& line : drawn(*bench).marks) swept += cross(line.from, line.to).z;
    EXPECT_GT(swept * run(bench->document().frame(), 0.1).scene.balls[0].spin.z, 0) << ends;
  }
}

TEST(FreeBodyDiagrams, GiveWeightNormalAndFrictionAtTheStartAndAsleep) {
  const auto bench = bench_with(kBlockOnASlope);
  for (const double time : {0.0, 0.1, 3.0}) {
    bench->document().seek(time);
    EXPECT_TRUE(mentions(labels_of(drawn(*bench)),
                         {"Weight 20 N", "Normal 16 N", "Friction 12 N", "Force "}))
        << time;
    EXPECT_TRUE(near(net_forces(bench->document().frame())[0], Vec3(0), 1e-3)) << time;
  }
}

TEST(FreeBodyDiagrams, ABallThatStartsOnTheFloorIsHeldUp) {
  const Frame frame =
      *draft_of(R"({"forces": [{"type": "gravity"}], "balls": [{"position": [0, -0.95, 0]}]})").now;
  EXPECT_TRUE(near(net_forces(frame)[0], Vec3(0), 1e-6));
}

TEST(FreeBodyDiagrams, ThePlatformsFrictionOpposesASlide) {
  const Frame frame =
      *draft_of(
           R"({"platform": {"friction": 0.5}, "balls": [{"position": [0, 0.04, 0], "velocity": [2, 0, 0]}]})")
           .now;
  const std::vector<NamedForce> forces = forces_on(frame, 0);
  ASSERT_EQ(forces.size(), 2);
  EXPECT_TRUE(near(forces[0].force, {0, 1000, 0}, 1e-6));
  EXPECT_TRUE(near(forces[1].force, {-500, 0, 0}, 1e-6));
}

TEST(Strobes, ShowAThrownBallOnItsParabolaAtEachMultiple) {
  const auto bench = bench_with(
      R"({"box": {"walls": "none"}, "forces": [{"type": "gravity", "strength": 10}], "look": {"strobe": 0.25},
    "balls": [{"velocity": [1, 5, 0]}]})");
  bench->document().seek(1.1);
  const DrawList list = drawn(*bench);
  ASSERT_EQ(list.phantoms.spheres.size(), 5);
  for (std::size_t i = 0; i < 5; ++i) {
    const double t = 0.25 * static_cast<double>(i);
    EXPECT_TRUE(near(Vec3(list.phantoms.spheres[i].centre) + list.lens.origin(),
                     {t, 5 * t - 5 * t * t, 0}, 1e-5));
  }
}

TEST(Trails, OfAnyLengthKeepToAnOrbit) {
  const auto bench =
      bench_with(R"({"box": {"walls": "none"}, "forces": [{"type": "well", "softening": 0}],
    "look": {"trails": true, "trail_seconds": 1000, "handout": true}, "balls": [{"position": [1, 0, 0], "velocity": [0, 1, 0]}]})");
  bench->document().seek(100);
  const DrawList list = drawn(*bench);
  double total = 0;
  for (const Line& line : list.lines) {
    total += distance(line.from, line.to);
    EXPECT_NEAR(length(Vec3(line.from) + list.lens.origin()), 1, 1e-3);
  }
  EXPECT_NEAR(total, 100, 0.5);
}

TEST(Coils, StandInForTheSofterLinksOnly) {
  const auto bench = bench_with(
      R"({"look": {"coils": true}, "balls": [{}, {"position": [0.5, 0, 0]}, {"position": [0, 0.5, 0]}],
    "links": [{"ends": [0, 1], "stiffness": 20}, {"ends": [0, 2]}]})");
  const DrawList list = drawn(*bench);
  EXPECT_EQ(list.opaque.batches.back().instances.size(), 1);
  EXPECT_GT(list.lines.size(), 100);
}

TEST(SkinViews, KeepABallThatIsTornOff) {
  Scene scene = draft_of("truss").now->scene;
  scene.look.structures = StructureView::Skin;
  EXPECT_TRUE(hidden_balls(scene)[20]);
  for (Link& link : scene.links.edit())
    link.snapped = std::ranges::count(link.ends, with_id(20)) > 0;
  EXPECT_EQ(std::ranges::count(hidden_balls(scene), false), 1);
}

TEST(Picking, FindsWhateverIsDrawn) {
  const Scene scene =
      draft_of(
          R"({"camera": {"eye": [0, 0, 4]}, "forces": [{"type": "well", "position": [0.6, -0.6, 0]}],
    "planes": [{"point": [-0.5, -0.5, 0], "normal": [0, 0, 1], "size": [0.4, 0.4]}],
    "balls": [{"position": [-0.5, 0.5, 0]}, {"position": [0.5, 0.5, 0]}], "links": [{}]})")
          .now->scene;
  const Lens lens = lens_for(scene, scene.camera, {900, 640});
  const auto at = [&](const Vec3& point) { return pick(scene, lens, lens.project(point).value()); };
  EXPECT_EQ(at({0.5, 0.5, 0}).object, with_id(1));
  EXPECT_EQ(at({0, 0.5, 0}).part, "/links/0");
  EXPECT_EQ(at({-0.4, -0.6, 0}).part, "/planes/0");
  EXPECT_EQ(at({0.6, -0.6, 0}).part, "/forces/0");
  EXPECT_EQ(at(Vec3(0)).part, "/box");
  EXPECT_EQ(at({2, 0, 0}).part, "");
}

/// The share of a view's width or height that a scene spans, whichever is more, together with
/// `bounds`, which gain it.
double span_in_view(const Scene& scene, const Camera& camera, const Vec2& size, Bounds& bounds) {
  const Lens lens = lens_for(scene, camera, size);
  for (const Sphere& sphere : contents_of(scene))
    if (const std::optional<Vec2> at = lens.project(sphere.centre))
      bounds.include(Vec3(*at, 0), sphere.radius / lens.pixel_at(sphere.centre));
  return largest(bounds.size() / Vec3(size, kInfinity));
}

TEST(Framing, FillsAViewOfAnyShape) {
  const Scene scene = draft_of("sandbox").now->scene;
  for (const bool is_parallel : {false, true}) {
    for (const Vec2& size : {Vec2(900, 640), Vec2(300, 800), Vec2(1500, 300)}) {
      Camera camera = scene.camera;
      camera.orthographic = is_parallel;
      Bounds bounds;
      EXPECT_NEAR(span_in_view(scene, framing(scene, camera, size), size, bounds), 0.86, 1e-6);
    }
  }
}

TEST(Framing, EveryBuiltInSceneSoonSweepsOverMuchOfTheView) {
  for (const std::string_view name : built_in_scene_names()) {
    Frame frame = run(std::string(name), 0);
    const double seconds = frame.scene.lesson ? frame.scene.lesson->duration.value_or(2) : 2;
    Bounds bounds;
    double span = span_in_view(frame.scene, frame.scene.camera, {910, 644}, bounds);
    for (int i = 0; i < 12 && span <= 0.5; ++i) {
      frame = run(frame, seconds / 12);
      span = span_in_view(frame.scene, frame.scene.camera, {910, 644}, bounds);
    }
    // The lattice has a long way to fall, and the incline's block sticks until it is tilted.
    EXPECT_GT(span, name == "lattice" ? 0.35 : name == "incline" ? 0.15 : 0.5) << name;
  }
}

TEST(Framing, ASceneWithNoCameraHasXToTheRightOutsideTheViewer) {
  EXPECT_GT(basis_of(draft_of("{}").now->scene.camera).right.x, 0.9);
  EXPECT_LT(basis_of(draft_of(R"({"lab": "viewer"})").now->scene.camera).right.x, -0.9);
}

}  // namespace

}  // namespace carom
