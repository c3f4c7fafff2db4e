// What must hold of any scene, whichever methods its islands get.

#include <fmt/ranges.h>

#include <regex>

#include "core/scene/queries.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/apparatus_mixer.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"
#include "tests/support/textbook.hpp"

namespace carom {
namespace {

/// A link and a force of its own, 1 km away.
constexpr const char* kDistantThings = R"js(
  {"name": "far_a", "position": [0, 5, 1000], "locked": true}, {"name": "far_b", "position": [0.5, 5, 1000]},
  {"position": [0, 5, 1100], "velocity": [1, 0, 0], "forces": [{"type": "formula", "force": ["9*vy", "9.8*m - 9*vx + sin(t)", "0"]}]},)js";

std::string with_distant_things(std::string scene) {
  std::string balls = kDistantThings;
  for (int i = 0; i < 40; ++i)
    balls += fmt::format(R"({{"position": [{}, {}, 1200]}},)", 0.02 * (i % 3), 0.06 + 0.11 * i);
  // Balls are numbered before bodies.
  for (int i = 3; i >= 0; --i)
    scene = std::regex_replace(scene, std::regex(fmt::format(R"("#{}")", i)),
                               fmt::format(R"("#{}")", i + 43));
  if (scene.find(R"("balls")") == std::string::npos) scene.insert(1, R"("balls": [], )");
  scene.insert(scene.find('[', scene.find(R"("balls")")) + 1, balls);
  return scene.insert(1, R"("links": [{"ends": [0, 1], "stiffness": 300}], )");
}

void require_same_bodies(const std::string& scene, double seconds) {
  const Scene alone = run(scene, seconds).scene;
  const Scene among = run(with_distant_things(scene), seconds).scene;
  for (std::size_t i = 0; i < alone.bodies.size(); ++i)
    require_at_most(distance(alone.bodies[i].position, among.bodies[i].position), 1e-9,
                    "the change in " + scene);
}

TEST(AccuracyProperties, DistantThingsChangeNoMechanismForAMinute) {
  for_all(3, [] {
    require_same_bodies(falling(hinged_chain(any::integer(1, 3), any::number(0.3, 1))), 60);
  });
  for_all(1, [] { require_same_bodies(bicycle_scene(5, 0.1), 60); });
}

TEST(AccuracyProperties, DistantThingsChangeNoApparatus) {
  for_all(12, [] {
    ApparatusMixer mixer(any::integer(0, 100'000));
    mixer.add_any();
    require_same_bodies(mixer.scene(), 1.5);
  });
}

TEST(AccuracyProperties, WithoutLossesNothingIsDissipatedAndMomentumIsKeptForAMinute) {
  for_all(3, [] {
    const std::string scene = falling(fmt::format(
        R"("planes": [{{}}], "balls": [{{"name": "bob", "position": [0.3, 0.7, {}], "velocity": [0, 0, {}]}}],
  "bodies": [{{"name": "sledge", "shape": {{"type": "box", "width": 2, "height": 0.1, "depth": 2}}, "position": [0, 0.05, 0], "mass": 9}},
  {{"shape": {{"type": "cylinder", "radius": 0.1, "height": 0.05}}, "position": [900, 0.3, 0], "rotation": [{}, 0, 0], "spin": [0, 300, 0]}}],
  "joints": [{{"type": "rod", "ends": ["sledge", "bob"], "points": [[0, 0.7, 0], null]}}])",
        any::number(-0.1, 0.1), any::number(-1, 1), any::number(10, 80)));
    const Frame first = *draft_of(scene).now;
    const Frame end = run(first, 60);
    require_at_most(end.tally.dissipated, 1e-9, "the heat");
    require_at_most(std::abs(end.energy_error()) / first.totals.energy(), 1e-4,
                    "the error in " + scene);
    require_at_most(length((end.totals.momentum - first.totals.momentum) * Vec3(1, 0, 1)), 1e-8,
                    "the change of momentum");
  });
}

TEST(AccuracyProperties, AFrictionlessHeapKeepsItsLevelMomentum) {
  for_all(3, [] {
    std::string balls;
    for (int i = 0; i < 64; ++i) {
      const Vec3 place =
          Vec3(0, 0.06, 0) + 0.103 * Vec3(i % 4, i / 4 % 4, i / 16) + any::vector(0.001);
      balls += fmt::format(R"({{"position": [{}, {}, {}], "velocity": [0.02, 0, 0], "mass": {}}},)",
                           place.x, place.y, place.z, any::number(0.5, 2));
    }
    const Frame first =
        *draft_of(
             falling(R"("planes": [{}], "contact": {"restitution": 0}, "balls": [)" + balls + "]"))
             .now;
    const Frame end = run(first, 60);
    require(end.is_approximate(), "it was a heap");
    require_at_most(length((end.totals.momentum - first.totals.momentum) * Vec3(1, 0, 1)), 1e-4,
                    "the change of momentum");
  });
}

/// How far a piece of apparatus is from its mirror image's mirror image. Bouncing magnifies
/// rounding, so the run is short.
double asymmetry_of(void (ApparatusMixer::*add)(), int seed) {
  const auto end_of = [&](double side) {
    ApparatusMixer mixer(seed, side);
    (mixer.*add)();
    return run(mixer.scene(), 0.6).scene;
  };
  const Scene own = end_of(1);
  const Scene image = end_of(-1);
  double worst = 0;
  for (std::size_t i = 0; i < object_count(own); ++i)
    worst = std::max(
        worst, distance(object_at(own, i).position, object_at(image, i).position * Vec3(1, 1, -1)));
  return worst;
}

TEST(AccuracyProperties, AMirrorImageMovesAsTheMirrorImage) {
  for (int seed = 0; seed < 12; ++seed) {
    EXPECT_LT(asymmetry_of(&ApparatusMixer::add_paddle, seed), 1e-9) << seed;
    EXPECT_LT(asymmetry_of(&ApparatusMixer::add_dropped, seed), 1e-9) << seed;
    EXPECT_LT(asymmetry_of(&ApparatusMixer::add_car, seed), 1e-6) << seed;
  }
}

// It takes hundreds of impacts, which magnify a shift of 1e-15 m nearly as much.
TEST(AccuracyProperties, AStruckStackMovesRoughlyAsItsMirrorImage) {
  std::array<double, 15> asymmetries{};
  for (int seed = 0; seed < std::ssize(asymmetries); ++seed)
    asymmetries.at(seed) = asymmetry_of(&ApparatusMixer::add_stack, seed);
  std::ranges::sort(asymmetries);
  EXPECT_LT(asymmetries[asymmetries.size() / 2], 1e-4);
  EXPECT_LT(asymmetries.back(), 0.05);
}

// CAROM_APPARATUS=FIRST:LAST tries others.
TEST(AccuracyProperties, ATeachersScenesEndWithTheirLedgersClosed) {
  constexpr std::size_t kMostWork = 100'000'000;
  const char* asked = std::getenv("CAROM_APPARATUS");
  const std::string range = asked != nullptr ? asked : "1:100";
  const int last = std::stoi(range.substr(range.find(':') + 1));
  int count = 0;
  std::vector<std::string> missed;
  for (int seed = std::stoi(range); seed <= last; ++seed, ++count) {
    ApparatusMixer mixer(seed);
    for (int piece = 0; piece <= seed % 2; ++piece) mixer.add_any();
    const std::string scene = mixer.scene();
    const Frame first = *draft_of(scene).now;
    const double seconds = seed % 25 == 0 ? 60 : 2;
    Simulation simulation(first);
    ASSERT_TRUE(simulation.advance(seconds, kMostWork)) << scene;
    const Frame end = simulation.sample(seconds);
    const double in_play = first.totals.kinetic + end.totals.kinetic + end.tally.dissipated +
                           std::abs(end.tally.input) +
                           std::abs(end.totals.potential - first.totals.potential);
    if (!end.is_approximate() && std::abs(end.energy_error()) > 1e-5 * in_play)
      missed.push_back(fmt::format("{:.1e}: {}", end.energy_error() / in_play, scene));
  }
  EXPECT_LE(missed.size(), count / 100) << fmt::format("{}", fmt::join(missed, "\n"));
}

}  // namespace
}  // namespace carom
