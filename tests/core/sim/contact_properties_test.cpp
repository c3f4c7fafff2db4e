#include <fmt/format.h>

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string heap_of(int count, int seed, double restitution = 0.2, double friction = 0.5,
                    bool merges = true) {
  return fmt::format(
      R"({{"seed": {0}, "box": {{"size": [{1}, 1.6, {1}]}}, "forces": [{{"type": "gravity"}}], "contact": {{"restitution": {2}, "friction": {3}, "merge": {4}}},
   "make": [{{"type": "bodies", "count": {5}, "size": 0.15}}, {{"type": "gas", "count": {6}}}]}})",
      seed, 0.3 + 0.1 * std::sqrt(count), restitution, friction, merges, count, count / 4);
}

std::string any_heap() {
  return heap_of(any::integer(2, 45), any::integer(1, 1000), any::number(0, 0.6),
                 any::number(0.1, 0.9));
}

TEST(ContactProperties, DissipatedNeverFallsAndNoEnergyIsGainedUnbooked) {
  for_all(8, [] {
    const Frame first = *draft_of(any_heap()).now;
    const double scale = 9.8 * static_cast<double>(object_count(first.scene));  // a fall of a metre
    Simulation simulation(first);
    double dissipated = 0;
    for (int i = 1; i <= 90; ++i) {
      simulation.advance(i * 0.0131);
      const Frame frame = simulation.sample(i * 0.0131);
      require_at_most(std::exchange(dissipated, frame.tally.dissipated),
                      frame.tally.dissipated + 1e-7 * scale, "what was dissipated before");
      require_at_most(frame.energy_error(), 0.005 * scale, "the energy made");
      require_at_most(-frame.energy_error(), 0.1 * scale, "the loss that is the method's own");
      require_at_most(deepest_overlap(frame.scene), 0.1, "overlap");
    }
  });
}

// Ballistic flight gives way to resting islands and then to a heap, which falls asleep.
TEST(ContactProperties, NothingJumpsBetweenTheWaysOfSolving) {
  Simulation simulation(*draft_of(heap_of(40, 3)).now);
  Frame last = simulation.sample(0);
  std::size_t most_in_heaps = 0;
  for (int i = 1; i <= 1500; ++i) {
    simulation.advance(i * 1e-3);
    const Frame frame = simulation.sample(i * 1e-3);
    for (std::size_t each = 0; each < object_count(frame.scene); ++each) {
      const Object& before = object_at(last.scene, each);
      const Object& after = object_at(frame.scene, each);
      ASSERT_LT(distance(before.position, after.position),
                1e-3 * (length(before.velocity) + length(after.velocity) + 2))
          << i;
    }
    ASSERT_LT(frame.totals.energy(), last.totals.energy() + 1e-3 * last.tally.dissipated + 1e-3)
        << i;
    most_in_heaps = std::max(most_in_heaps, frame.in_heaps);
    last = frame;
  }
  EXPECT_GT(most_in_heaps, 30U);
}

TEST(ContactProperties, TheOrderOfTheListDoesNotBreakARacksSymmetry) {
  for_all(20, [] {
    SceneFile file;
    file.box.walls = Walls::None;
    file.solver = any::flag() ? SolverChoice::Events : SolverChoice::Steps;
    file.contact.restitution = any::flag() ? 1 : any::number(0.7, 1);
    std::vector<Ball>& balls = file.balls.edit();
    balls.push_back({{.position = {-0.3, 0, 0}, .velocity = {1, 0, 0}}});
    for (int row = any::integer(1, 3); row >= 0; --row)
      for (int i = 0; i <= row; ++i)
        balls.push_back({{.position = {row * 0.05 * std::sqrt(3.0), 0, 0.05 * (2 * i - row)}}});
    for (int i = static_cast<int>(balls.size()) - 1; i > 0; --i)
      std::swap(balls[i], balls[any::integer(0, i)]);
    Warnings none;
    const Scene end = run(*open_draft(file, none).now, 0.5).scene;
    for (const Ball& ball : end.balls) {
      const auto from_image = [&](const Ball& other) {
        return distance(other.position, ball.position * Vec3(1, 1, -1));
      };
      require_at_most(from_image(*std::ranges::min_element(end.balls, {}, from_image)), 1e-6,
                      "asymmetry");
    }
  });
}

TEST(Heaps, ComeToRestAndSleep) {
  Frame first = *draft_of(heap_of(60, 1)).now;
  first.scene.contact.rolling_friction = 0.01;
  const Frame end = run(first, 8);
  EXPECT_GT(end.tally.heap_steps, 0U);
  EXPECT_GE(end.sleepers, 60U);
  EXPECT_LT(deepest_overlap(end.scene), 0.005);
}

TEST(Heaps, NeverFormIfSparseElasticOrForbidden) {
  EXPECT_EQ(run(heap_of(20, 1, 0.2, 0.5, false), 0.6).tally.heap_steps, 0U);
  EXPECT_EQ(run(heap_of(40, 1, 1, 0), 1).tally.heap_steps, 0U);
  const Frame sparse = run(
      R"({"contact": {"restitution": 0.8, "friction": 0.3}, "make": [{"type": "gas", "count": 1000, "radius": 0.03, "speed": 30}]})",
      0.3);
  EXPECT_GT(sparse.tally.pair_impacts, 3000U);
  EXPECT_EQ(sparse.tally.heap_steps, 0U);
}

TEST(Heaps, ReloadUntouchedWhileLanding) {
  for (
      const std::string& json :
      {heap_of(60, 2),
       std::string(
           R"({"forces": [{"type": "gravity"}], "planes": [{"normal": [0.3, 1, 0]}], "contact": {"restitution": 0.2}, "make": [{"type": "gas", "count": 10}]})")}) {
    for (const double time : {0.413, 0.55, 2.0}) {
      const std::string saved = text_of(run(json, time).scene);
      EXPECT_EQ(warnings_of(saved), "");
      EXPECT_EQ(text_of(draft_of(saved).now->scene), saved);
    }
  }
}

TEST(Heaps, LargeEnoughToHalveGiveTheSameBitsOnOneThread) {
  const Frame first = *draft_of(R"({"box": {"size": [1, 1, 1]}, "forces": [{"type": "gravity"}],
    "contact": {"restitution": 0.2, "friction": 0.3}, "make": [{"type": "gas", "count": 600}]})")
                           .now;
  const Frame shared = run(first, 0.4);
  ASSERT_GT(shared.in_heaps, 400);
  const ThreadLimit limit(1);
  EXPECT_EQ(text_of(run(first, 0.4).scene), text_of(shared.scene));
}

TEST(Heaps, GiveTheSameBitsForAnyThreadsOrSampling) {
  const Frame first = *draft_of(heap_of(160, 4)).now;
  const std::string expected = text_of(run(first, 0.6).scene);
  const ThreadLimit limit(1);
  Simulation simulation(first);
  for (int i = 1; i <= 7; ++i) {
    while (!simulation.advance(0.6 * i / 8, 500)) {
    }
    simulation.sample(0.6 * i / 8);
    simulation = Simulation(simulation);
  }
  simulation.advance(0.6);
  EXPECT_EQ(text_of(simulation.sample(0.6).scene), expected);
}

}  // namespace
}  // namespace carom
