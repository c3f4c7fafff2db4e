#include <map>

#include "core/io/scene_files.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"
#include "core/view/mobile_graph.hpp"
#include "tests/support/scenes.hpp"

// Each scene does what its description says.
namespace carom {

namespace {

/// Calls `look` with the scene at each of `count` evenly spaced moments.
void watch(const std::string& name, double seconds, int count,
           const std::function<void(const Frame&)>& look) {
  Simulation simulation(*draft_of(name).now);
  for (int i = 1; i <= count; ++i) {
    simulation.advance(seconds * i / count);
    look(simulation.sample(seconds * i / count));
  }
}

TEST(Gallery, EverySceneHasATitleADescriptionAndNoWarning) {
  for (const std::string_view name : built_in_scene_names()) {
    EXPECT_FALSE(built_in_scene(name).title.empty() || built_in_scene(name).description.empty())
        << name;
    EXPECT_EQ(warnings_of(std::string(name)), "") << name;
  }
}

TEST(Gallery, TheCradlePassesTheBlowToTheFarBall) {
  const Scene start = run("cradle", 0).scene;
  const Scene swung = run("cradle", 1.03).scene;
  EXPECT_NEAR(swung.balls[4].position.y, start.balls[0].position.y, 0.01);
  for (int ball = 1; ball < 4; ++ball)
    EXPECT_TRUE(near(swung.balls[ball].position, start.balls[ball].position, 0.005));
}

TEST(Gallery, TheBreakScattersTheRackAndOnlyDragTakesMomentum) {
  const Frame early = run("billiards", 0.16);
  EXPECT_GT(early.tally.pair_impacts, 15);
  EXPECT_EQ(early.tally.wall_impacts, 0);
  EXPECT_TRUE(near(early.totals.momentum, {0.17 * 9 * std::exp(-0.3 * 0.16), 0, 0}));
  const Scene start = run("billiards", 0).scene;
  const Scene end = run("billiards", 5).scene;
  EXPECT_GE(std::ranges::count_if(end.balls,
                                  [&](const Ball& ball) {
                                    return distance(ball.position,
                                                    start.balls[id_of(ball.id)].position) > 0.1;
                                  }),
            13);
}

TEST(Gallery, GalperinsBallsCountTheDigitsOfPi) {
  Scene scene = run("pi", 0).scene;
  for (const unsigned digits : {314, 3141, 31415}) {
    const Tally tally = run(opening_frame(scene), 1000).tally;
    EXPECT_EQ(tally.pair_impacts + tally.wall_impacts, digits);
    scene.balls.edit()[1].mass *= 100;
  }
}

TEST(Gallery, TheBrownianBallWandersWithItsShareOfTheEnergy) {
  double shares = 0;
  double furthest = 0;
  watch("brownian", 20, 100, [&](const Frame& frame) {
    shares += kinetic_energy(frame.scene, 0) / (frame.totals.kinetic / 2001);
    furthest = std::max(furthest, length(frame.scene.balls[0].position));
  });
  EXPECT_NEAR(shares / 100, 1, 0.3);
  EXPECT_GT(furthest, 0.5);
}

TEST(Gallery, TheTwoGasesMixAndShareATemperature) {
  const auto red_share = [](double seconds) {
    const Frame frame = run("mixing", seconds);
    Vec2 share;
    for (std::size_t i = 0; i < 500; ++i)
      share += Vec2(frame.scene.balls[i].position.x < 0 ? 1 / 500.0 : 0,
                    kinetic_energy(frame.scene, i) / frame.totals.kinetic);
    return Vec3(share, 0);
  };
  EXPECT_TRUE(near(red_share(0), {1, 16.0 / 17, 0}));
  EXPECT_TRUE(near(red_share(60), {0.5, 0.5, 0}, 0.07));
}

TEST(Gallery, TheGaltonBoardHeapsBallsInTheMiddle) {
  std::array<int, 3> counts{};  // in the middle four bins, the next four, and the outer four
  for (const Scene scene = run("galton", 16).scene; const Ball& ball : scene.balls)
    if (!ball.locked && ball.position.y < -0.4)
      ++counts.at(static_cast<std::size_t>(std::abs(ball.position.x) / 0.28));
  EXPECT_GT(counts[0], 85);
  EXPECT_GT(counts[1], counts[2]);
  EXPECT_GT(counts[0] + counts[1] + counts[2], 160);
}

TEST(Gallery, OrbitsKeepKeplersLaws) {
  const Scene start = run("orbits", 0).scene;
  EXPECT_TRUE(near(run("orbits", kPi / 2).scene.balls[1].position, start.balls[1].position, 2e-3));
  EXPECT_TRUE(
      near(run("orbits", 8 * kPi / 2).scene.balls[2].position, start.balls[2].position, 2e-3));
  std::map<double, double> speeds;
  watch("orbits", 6, 200, [&](const Frame& frame) {
    speeds[length(frame.scene.balls[3].position)] = length(frame.scene.balls[3].velocity);
  });
  EXPECT_GT(speeds.begin()->second, 3 * speeds.rbegin()->second);
}

TEST(Gallery, TheStackStandsUntilTheBallBringsItDown) {
  const auto height = [](double seconds) {
    return std::ranges::max(run("wrecking", seconds).scene.bodies, {},
                            [](const Body& body) { return body.position.y; })
        .position.y;
  };
  EXPECT_NEAR(height(0.7), 1.35, 1e-3);
  EXPECT_LT(height(3), 0.8);
}

TEST(Gallery, TheSandboxsBallsReachTheBlocksAndTheChainSwings) {
  bool hits_body = false;
  double leftmost = 1;
  watch("sandbox", 1.6, 160, [&](const Frame& frame) {
    leftmost = std::min(leftmost, frame.scene.balls[8].position.x);
    for (const Impact& impact : frame.impacts)
      hits_body = hits_body || index_in<Body>(frame.scene, impact.b.id);
  });
  EXPECT_TRUE(hits_body);
  EXPECT_LT(leftmost, 0.3);
}

TEST(Gallery, TheViewersRuleMakesMomentumAndKeepsEnergy) {
  const Frame frame = run("viewer", 10);
  EXPECT_GT(length(frame.tally.momentum_made), 0.1);
  EXPECT_NEAR(frame.energy_error(), 0, 1e-12);
}

TEST(Gallery, TheFourBodiesMoveAlikeAtAnyTimeStep) {
  Scene coarse = run("collisions", 0).scene;
  coarse.time_step = 0.5;
  const Frame fine = run("collisions", 4);
  EXPECT_GT(fine.tally.wall_impacts, 0);
  EXPECT_GT(run("collisions", 20).tally.pair_impacts, 0);
  for (std::size_t i = 0; i < 4; ++i)
    EXPECT_TRUE(near(run(opening_frame(coarse), 4).scene.bodies[i].position,
                     fine.scene.bodies[i].position, 1e-6));
}

TEST(Gallery, OnlyTheMiddleRacketFlips) {
  const Scene start = run("racket", 0).scene;
  Vec3 least(1);
  watch("racket", 10, 200, [&](const Frame& frame) {
    for (int i = 0; i < 3; ++i) {
      const Vec3 axis = normalize(start.bodies[i].spin);
      least[i] =
          std::min(least[i], dot(axis, matrix_from_angles(frame.scene.bodies[i].rotation) *
                                           (axis * matrix_from_angles(start.bodies[i].rotation))));
    }
  });
  EXPECT_TRUE(near(least, {1, -1, 1}, 0.1));
}

TEST(Gallery, ThePilePoursAcrossATurnedBoxUnlessGravityIsLocal) {
  const auto lean = [](const std::string& keys) {
    const auto bench = bench_with("forces");
    press(*bench, keys + " Left Left Left Left Left Left Left Left");
    bench->document().seek(2.5);
    double sum = 0;
    for (const Ball& ball : bench->scene().balls) sum += ball.position.x;
    return sum / static_cast<double>(bench->scene().balls.size());
  };
  EXPECT_LT(lean(""), -0.35);
  EXPECT_NEAR(lean("2"), 0, 0.2);
}

TEST(Gallery, TheCompoundBodiesHaveHolesThatABallFits) {
  const Scene scene = run("compound", 0).scene;
  const Body& ring = *std::ranges::find_if(scene.bodies, [](const Body& body) {
    return std::holds_alternative<TorusShape>(body.shape);
  });
  Ball ball = std::ranges::min(scene.balls, {}, &Ball::radius);
  ball.position = ring.position;
  EXPECT_GT(ring.solid->tree.size(), 1);
  EXPECT_GT(nearest_contact(placed(ball), placed(ring), 1).gap, 0);
}

TEST(Gallery, ThePlanetKeepsItsMoonsWhileTheTugSpinsAndTows) {
  watch("planet", 6, 30, [](const Frame& frame) {
    for (const int moon : {1, 2}) EXPECT_LT(length(frame.scene.balls[moon].position), 1.7);
    EXPECT_GT(length(frame.scene.bodies[0].spin), 0);
    EXPECT_LT(distance(frame.scene.bodies[0].position, frame.scene.bodies[1].position), 2);
  });
}

TEST(Gallery, TheMobilesPlatesHangFromTheirParentsWhateverTheCurve) {
  Mobile mobile = *run("mobile", 0).scene.mobile;
  const Mat4 flat = world_pose(mobile, 1);
  mobile.bump[3] = 10;
  EXPECT_TRUE(world_pose(mobile, 1) == flat);
  EXPECT_LT(bump_normal(mobile.bump, 25).x, 0);
  mobile.plates.edit()[0].angle += 180;
  EXPECT_NEAR(world_pose(mobile, 1)[3].x, -flat[3].x, 1e-12);
}

TEST(Gallery, TheBeadsAndTheClothSwingFromTheirLocks) {
  for (const char* name : {"beads", "cloth"}) {
    const Scene start = run(name, 0).scene;
    const Scene later = run(name, 1.5).scene;
    EXPECT_EQ(later.balls[0].position, start.balls[0].position);
    EXPECT_LT(later.balls.back().position.y, start.balls.back().position.y - 5);
    EXPECT_EQ(snapped_links(later), 0);
  }
}

TEST(Gallery, TheTrussLandsAndTopples) {
  const Scene end = run("truss", 9).scene;
  EXPECT_LT(end.balls[0].position.y, 3);
  EXPECT_EQ(snapped_links(end), 0);
}

TEST(Gallery, TheTopStaysUpIfItIsSpun) {
  const auto height = [](const char* keys) {
    const auto bench = bench_with("top");
    press(*bench, keys);
    bench->document().seek(7);
    return bench->scene().balls[0].position.y;
  };
  EXPECT_GT(height("w"), height("") + 2);
}

TEST(Gallery, TheLatticeBounces) {
  std::vector<double> rises;
  watch("lattice", 2.5, 50, [&](const Frame& frame) { rises.push_back(frame.totals.momentum.y); });
  EXPECT_GT(std::ranges::max(rises), -0.2 * std::ranges::min(rises));
}

TEST(Gallery, TheBridgeSnapsAtAnEndAndFalls) {
  const Scene start = run("bridge", 0).scene;
  const Scene end = run("bridge", 3).scene;
  const Link& first = *std::ranges::min_element(
      end.links, {}, [](const Link& link) { return link.snapped_at.value_or(kNever); });
  ASSERT_TRUE(first.snapped);
  EXPECT_TRUE(start.balls[id_of(first.ends[0])].locked || start.balls[id_of(first.ends[1])].locked);
  EXPECT_LT(end.balls.back().position.y, start.balls.back().position.y - 3);
}

TEST(Gallery, TheCrankDrivesItsPistonThroughTwiceItsThrow) {
  Bounds stroke;
  watch("joints", 3, 150,
        [&](const Frame& frame) { stroke.include(frame.scene.bodies[3].position); });
  EXPECT_TRUE(near(stroke.size(), {0.48, 0, 0}, 1e-3));
}

TEST(Gallery, TheDominoesFallInOrder) {
  const Scene scene = run("dominoes", 4).scene;
  const auto has_fallen = [](const Body& domino) { return domino.position.y < 0.14; };
  EXPECT_TRUE(std::ranges::is_partitioned(scene.bodies, has_fallen));
  EXPECT_GT(std::ranges::count_if(scene.bodies, has_fallen), 40);
}

TEST(Gallery, ThePyramidAndTheTowerStandUntilTheyAreStruck) {
  for (const auto& [name, struck] : {std::pair("pyramid", 0.6), {"tower", 1.9}}) {
    const Vec3 top = run(name, 0).scene.bodies.back().position;
    EXPECT_TRUE(near(run(name, struck).scene.bodies.back().position, top, 1e-6)) << name;
    EXPECT_LT(run(name, 4).scene.bodies.back().position.y, top.y - 0.25) << name;
  }
}

}  // namespace

}  // namespace carom
