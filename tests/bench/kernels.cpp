#include <benchmark/benchmark.h>

#include "core/base/random.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/make/make.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/draft.hpp"
#include "tests/bench/workloads.hpp"

namespace carom {
namespace {

void queue_hold(benchmark::State& state) {
  const auto count = static_cast<std::uint32_t>(state.range(0));
  EventQueue queue(count);
  Random random(1, 0);
  for (std::uint32_t ball = 0; ball < count; ++ball) queue.schedule(ball, random.uniform());
  while (state.KeepRunning()) {
    const EventQueue::Entry next = queue.earliest();
    queue.schedule(next.ball, next.time + random.uniform());
  }
}

void hull_separation(benchmark::State& state) {
  const Scene scene = convex_scene(0.1);
  for (std::size_t i = 0; state.KeepRunning(); ++i)
    benchmark::DoNotOptimize(
        nearest_contact(placed(scene, i % 99), placed(scene, i % 99 + 1), kInfinity));
}

void quartic_root(benchmark::State& state) {
  Random random(1, 0);
  while (state.KeepRunning())
    benchmark::DoNotOptimize(time_to_reach(Path{{0, 1, 0}, random.direction(), {0, -9.8, 0}}, 0.3));
}

void sixtieth_of_a_second(benchmark::State& state, Scene (*make)(double)) {
  Simulation simulation(opening_frame(make(1)));
  for (int step = 1; state.KeepRunning(); ++step) simulation.advance(step / 60.0);
}

void load_saved_balls(benchmark::State& state) {
  const std::string text = scene_text(view_of(gas_scene(100'000, 0.05)));
  Warnings none;
  while (state.KeepRunning()) benchmark::DoNotOptimize(open_draft(read_scene(text, none), none));
}

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the library registers them so
BENCHMARK(queue_hold)->Arg(1000)->Arg(100'000);
BENCHMARK(hull_separation);
BENCHMARK(quartic_root);
BENCHMARK_CAPTURE(sixtieth_of_a_second, dilute, dilute_scene)->Iterations(120);
BENCHMARK_CAPTURE(sixtieth_of_a_second, pile, pile_scene)->Iterations(120);
BENCHMARK_CAPTURE(sixtieth_of_a_second, convex, convex_scene)->Iterations(120);
BENCHMARK_CAPTURE(sixtieth_of_a_second, springs, springs_scene)->Iterations(10);
BENCHMARK(load_saved_balls)->Unit(benchmark::kMillisecond);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

}  // namespace carom
