#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/view/structures.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string in_the_open(std::string_view rest) {
  return fmt::format(R"({{"lab": "springs", "box": {{"walls": "none"}}, {}}})", rest);
}

/// In format 2, whose structures and links are the handout's.
std::string dropped(std::string_view recipe, std::string_view settings = R"("time_step": 0.0003)") {
  return in_the_open(fmt::format(
      R"("version": 2, "platform": {{}}, "forces": [{{"type": "gravity"}}, {{"type": "drag", "strength": 0.04}}], "make": [{}], {})",
      recipe, settings));
}

constexpr std::string_view kStretched =
    R"("time_step": 0.0003, "balls": [{"locked": true}, {"position": [1.02, 0, 0]}], "links": [{"ends": [0, 1], "relaxed": 1, "stiffness": 100}])";

TEST(Links, AnUndampedOneIsAHarmonicOscillator) {
  EXPECT_NEAR(run(in_the_open(kStretched), 1).scene.balls[1].position.x, 1 + 0.02 * std::cos(10.0),
              1e-6);
}

TEST(Links, AReturningOneIsSofter) {
  EXPECT_NEAR(run(in_the_open(R"("springs": {"return_factor": 0.7}, )" + std::string(kStretched)),
                  kPi / 2 * (1 / std::sqrt(70.0) + 0.1))
                  .scene.balls[1]
                  .position.x,
              1 - 0.02 * std::sqrt(0.7), 2e-5);
}

/// Verlet's method, a link at a time, for balls of mass 1 that start at rest.
std::vector<Vec3> plain_motion(const Scene& scene, double seconds, int steps) {
  const double step = seconds / steps;
  std::vector<Vec3> positions;
  for (const Ball& ball : scene.balls) positions.push_back(ball.position);
  std::vector<Vec3> velocities(positions.size());
  for (int done = 0; done < steps; ++done) {
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += step / 2 * velocities[i];
    for (const Link& link : scene.links) {
      const Vec3 span = positions[id_of(link.ends[1])] - positions[id_of(link.ends[0])];
      const Vec3 impulse = step * *link.stiffness * (1 - *link.relaxed / length(span)) * span;
      velocities[id_of(link.ends[0])] += impulse;
      velocities[id_of(link.ends[1])] -= impulse;
    }
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += step / 2 * velocities[i];
  }
  return positions;
}

TEST(Links, MoveAsAPlainLoopHasItInAnyOrderAndWithRepeats) {
  Random random(5, 0);
  const auto below = [&](int count) { return static_cast<int>(random.uniform() * count); };
  for (const int count : {2, 3, 9, 30, 300}) {
    std::string balls;
    std::string links;
    for (int i = 0; i < count; ++i)
      balls += fmt::format(R"({}{{"position": [{}, {}, {}], "radius": 0.01, "mass": 1}})",
                           i > 0 ? "," : "", i, random.uniform(), random.uniform());
    for (int i = 0; i < 5 * count; ++i)
      links += fmt::format(
          R"({}{{"ends": [{}, {}], "relaxed": {}, "stiffness": {}}})", i > 0 ? "," : "", i % count,
          (i + 1 + below(std::min(count - 1, 4))) % count, 1 + random.uniform(), 10 + 5 * below(2));
    const std::string text = in_the_open(fmt::format(
        R"("time_step": 0.0002, "springs": {{"return_factor": 1, "snap": 1000}}, "balls": [{}], "links": [{}])",
        balls, links));
    // A small structure follows the true motion, and a large one takes the scene's steps.
    const std::vector<Vec3> expected =
        plain_motion(run(text, 0).scene, 0.1, count < 100 ? 100'000 : 500);
    const Scene end = run(text, 0.1).scene;
    for (int i = 0; i < count; ++i) EXPECT_TRUE(near(end.balls[i].position, expected[i], 1e-9));
  }
}

TEST(Links, SnapByTheirOwnLengthAndThresholdInTensionOnly) {
  const Frame end = run(
      in_the_open(
          R"("springs": {"snap": 1.05}, "balls": [{"locked": true}, {"position": [1.06, 0, 0], "locked": true}], "links": [{"ends": [0, 1], "relaxed": 1},
      {"ends": [0, 1], "relaxed": 1.02}, {"ends": [0, 1], "relaxed": 0}, {"ends": [0, 1], "relaxed": 2}, {"ends": [0, 1], "relaxed": 1, "snap": 1.1}])"),
      0.1);
  EXPECT_TRUE(end.scene.links[0].snapped);
  EXPECT_EQ(snapped_links(end.scene), 1U);
  EXPECT_NEAR(end.tally.dissipated, 15000 * 0.06 * 0.06 / 2, 1e-9);
}

TEST(Links, ASnappedOrZeroLengthOneIsCalm) {
  EXPECT_EQ(
      run(in_the_open(
              R"("balls": [{}, {"position": [2, 0, 0]}], "links": [{"relaxed": 1, "snapped": true}])"),
          1)
          .scene.balls[1]
          .position.x,
      2);
  EXPECT_TRUE(
      near(run(in_the_open(
                   R"("balls": [{"velocity": [1, 0, 0]}, {"velocity": [1, 0, 0]}], "links": [{}])"),
               1)
               .scene.balls[1]
               .position,
           {1, 0, 0}));
}

TEST(Links, AFreeBallStrikesALinkedPair) {
  const Frame end = run(
      in_the_open(
          R"("balls": [{"position": [-1, 0, 0], "velocity": [0.5, 0, 0]}, {}, {"position": [1, 0, 0]}], "links": [{"ends": [1, 2]}])"),
      3);
  EXPECT_TRUE(near(end.totals.momentum, {0.5, 0, 0}));
  EXPECT_NEAR(end.scene.balls[2].position.x, 1.3, 0.05);
}

TEST(Links, ABadOneIsRefusedByName) {
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{}], "links": [{"ends": [0, 7]}]})"),
                       {"/links/0/ends", "no ball 7"}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{}], "links": [{"ends": [0, 0]}]})"),
                       {"/links/0/ends", "itself"}));
  EXPECT_TRUE(mentions(error_of(R"({"springs": {"stressed": 1.05, "snap": 1.05}})"),
                       {"/springs/stressed", "snap"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"balls": [{}, {}], "links": [{"snap": 1.001}]})"), {"/links/0/snap"}));
  EXPECT_TRUE(mentions(error_of(R"({"make": [{"type": "lattice", "counts": [4e6, 4e6, 4e6]}]})"),
                       {"/make/0", "limit"}));
}

TEST(Links, StiffOnesSubdivideOrSayThatItIsHopeless) {
  const Frame coarse = run(
      dropped(R"({"type": "top"})", R"("time_step": 0.02, "springs": {"stiffness": 200000})"), 1.5);
  EXPECT_LT(top_speed(coarse.scene), 40);
  EXPECT_LT(coarse.totals.energy(), coarse.at_start.energy());
  EXPECT_THROW(
      run(dropped(R"({"type": "top", "density": 1e-6})", R"("springs": {"stiffness": 1e12})"), 1),
      RunError);
}

TEST(Platform, FrictionStopsASlideAndStartsNoSpin) {
  const Ball end =
      run(in_the_open(R"("platform": {}, "time_step": 0.0003, "forces": [{"type": "gravity"}],
      "balls": [{"position": [0, 0.299902, 0], "velocity": [1.2, 0, 1.6], "radius": 0.3}])"),
          4)
          .scene.balls[0];
  EXPECT_TRUE(
      near(end.position, Vec3(0.6, 0, 0.8) * (4 / (2 * 0.1 * 9.8)) + Vec3(0, 0.3, 0), 0.005));
  EXPECT_EQ(Vec2(end.velocity.x, end.velocity.z), Vec2(0));
  EXPECT_EQ(end.spin, Vec3(0));
}

TEST(Platform, DoesNotLaunchABallFromBeneathOrBeside) {
  for (const double y : {-10.0, -0.5})
    EXPECT_EQ(
        run(in_the_open(fmt::format(
                R"("platform": {{}}, "balls": [{{"position": [45, {}, 0], "velocity": [-10, 0, 0]}}])",
                y)),
            1)
            .scene.balls[0]
            .position.y,
        y);
}

TEST(Structures, TheHandoutsThreeHaveTheirCountsAndHoldForTenSeconds) {
  for (const auto& [name, balls, links] :
       {std::tuple("beads", 14U, 13U), {"truss", 58U, 182U}, {"top", 170U, 530U}}) {
    const Frame end = run(name, 10);
    EXPECT_EQ(std::pair(end.scene.balls.size(), end.scene.links.size()),
              (std::pair<std::size_t, std::size_t>(balls, links)));
    EXPECT_EQ(snapped_links(end.scene), 0U) << name;
    EXPECT_EQ(end.scene.balls[0].locked, balls == 14);
    EXPECT_LT(end.scene.balls.back().position.y, balls == 14 ? 18 : 1);
    EXPECT_LT(std::abs(end.energy_error()), 0.02 * end.tally.dissipated) << name;
  }
}

TEST(Structures, ABrittleTrussAndALoadedBridgeBreak) {
  EXPECT_GT(
      snapped_links(
          run(dropped(R"({"type": "truss"})", R"("springs": {"stressed": 1.001, "snap": 1.01})"), 8)
              .scene),
      0U);
  const Frame bridge = run("bridge", 4);
  EXPECT_GT(snapped_links(bridge.scene), 3U);
  EXPECT_LT(bridge.scene.balls.back().position.y, 4);
  EXPECT_EQ(snapped_links(run(dropped(R"({"type": "bridge", "density": 5, "load": 2})"), 3).scene),
            0U);
}

Vec3 angular_momentum(const Scene& scene) {
  Vec3 sum;
  for (const Ball& ball : scene.balls) sum += ball.mass * cross(ball.position, ball.velocity);
  return sum;
}

TEST(Structures, AFreeOneKeepsItsMomentumAndAngularMomentum) {
  const auto bench = bench_with(in_the_open(R"("version": 2, "make": [{"type": "top"}])"));
  press(*bench, "w B Shift+PageUp Shift+Left");
  const Frame first = bench->document().frame();
  const Frame end = run(first, 2);
  EXPECT_GT(length(angular_momentum(first.scene)), 100);
  EXPECT_TRUE(near(end.totals.momentum, first.totals.momentum, 1e-9));
  EXPECT_TRUE(near(angular_momentum(end.scene), angular_momentum(first.scene), 1e-8));
}

TEST(Structures, TheLedgerAccountsForDampingFrictionSnappingAndTheMovedHead) {
  for (const char* name : {"beads", "truss", "top"}) {
    const auto bench = bench_with(name);
    bench->document().seek(2);
    press(*bench, "t b Shift+PageUp Shift+PageUp Shift+Left");
    bench->document().seek(2.4);
    press(*bench, "Shift+PageUp Shift+PageUp Shift+PageUp Shift+PageUp");
    bench->document().seek(5);
    const Frame& end = bench->document().frame();
    EXPECT_GT(snapped_links(end.scene), 0U) << name;
    EXPECT_LT(std::abs(end.energy_error()), 0.02 * end.tally.dissipated) << name;
  }
}

TEST(Stress, MixesToRedBetweenTheThresholds) {
  for (const auto& [length, share] : {std::pair(0.5, 0.0), {1.005, 0}, {1.0275, 0.5}, {1.05, 1}}) {
    const Scene scene =
        draft_of(
            in_the_open(fmt::format(
                R"("springs": {{"snap": 1.05}}, "balls": [{{}}, {{"position": [{}, 0, 0]}}], "links": [{{"relaxed": 2, "color": [0, 0.4, 1]}}])",
                2 * length)))
            .now->scene;
    EXPECT_TRUE(near(stress_color(scene.links[0], scene), {share, 0.4 * (1 - share), 1 - share}));
  }
}

TEST(Skins, NormalsPointOutwardOnAStraightAndABentTruss) {
  for (const double curvature : {0.0, 0.1}) {
    Scene scene =
        draft_of(
            in_the_open(R"("make": [{"type": "truss", "origin": [0, 0, 0], "step": [0, 1, 0]}])"))
            .now->scene;
    const auto bent = [&](const Vec3& p) {
      return curvature == 0
                 ? p
                 : Vec3((p.x + 10) * std::cos(p.y / 10), (p.x + 10) * std::sin(p.y / 10), p.z);
    };
    const std::vector<Mesh> straight = skin_meshes(scene);
    for (Ball& ball : scene.balls.edit()) ball.position = bent(ball.position);
    const std::vector<Mesh> meshes = skin_meshes(scene);
    ASSERT_EQ(meshes.size(), 6U);
    for (std::size_t side = 0; side < 4; ++side) {
      const Vec3 out = normalize(Vec3(straight[side][0].position + straight[side][1].position));
      for (std::size_t i = 0; i < meshes[side].size(); ++i) {
        const Vec3 at = straight[side][i].position;
        EXPECT_TRUE(near(meshes[side][i].normal, normalize(bent(at + 1e-4 * out) - bent(at)),
                         curvature == 0 ? 1e-6 : 0.06));
      }
    }
  }
}

TEST(Skins, CloseEachStructureFacingOutward) {
  for (const auto& [recipe, volume] :
       {std::pair(R"({"type": "lattice", "counts": [2, 3, 4], "spacing": 1})", 6.0),
        {R"({"type": "truss", "step": [0, 0, 1], "ring_radius": 1})", 2 * (13 + 2.0 / 3)}}) {
    double enclosed = 0;
    for (const Mesh& mesh :
         skin_meshes(draft_of(in_the_open(fmt::format(R"("make": [{}])", recipe))).now->scene))
      for (std::size_t i = 0; i < mesh.size(); i += 3)
        enclosed += dot(Vec3(mesh[i].position),
                        cross(Vec3(mesh[i + 1].position), Vec3(mesh[i + 2].position))) /
                    6;
    EXPECT_NEAR(enclosed, volume, 1e-3);
  }
}

TEST(Skins, TrianglesAcrossASnappedLinkVanish) {
  Scene scene = draft_of("cloth").now->scene;
  const std::size_t whole = skin_meshes(scene)[0].size();
  scene.links.edit()[0].snapped = true;
  EXPECT_EQ(skin_meshes(scene)[0].size(), whole - 3);
}

TEST(Links, ReachAcrossAWrappingWall) {
  const Frame end = run(
      R"({"box": {"walls": "wrap"}, "balls": [{"velocity": [1, 0, 0]}, {"position": [0.5, 0, 0], "velocity": [1, 0, 0]}], "links": [{}]})",
      0.75);
  EXPECT_TRUE(near(end.scene.balls[1].position, {-0.75, 0, 0}));
  EXPECT_NEAR(end.totals.energy(), 1, 1e-9);
}

TEST(Glides, StopAtTheWallAndLeaveTheBallAtRestForTheEventsSolver) {
  const Frame end = run(
      R"({"solver": "events", "balls": [{"velocity": [0, 1, 0]}], "glide": {"to": [5, 0, 0]}})", 1);
  EXPECT_TRUE(near(end.scene.balls[0].position, {0.95, 0, 0}));
  EXPECT_EQ(end.solver, SolverKind::Events);
  EXPECT_TRUE(mentions(
      error_of(R"({"solver": "events", "contact": {"friction": 1}, "balls": [{}], "glide": {}})"),
      {"/solver"}));
}

TEST(Links, AnUndampedPairKeepsItsEnergyThroughBounces) {
  const Frame end = run(
      R"({"forces": [{"type": "gravity"}], "balls": [{}, {"position": [0.3, 0.1, 0]}], "links": [{}], "springs": {"return_factor": 1, "snap": 100}})",
      60);
  EXPECT_NEAR(end.energy_error(), 0, 0.02 * 20);
}

}  // namespace

}  // namespace carom
