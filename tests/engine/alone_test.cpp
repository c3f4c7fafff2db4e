// This program links carom_engine and nothing else of Carom, as a port to a new system would begin.

#include <gtest/gtest.h>

#include "core/base/parallel.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"

namespace carom {

void parallel_for(std::size_t count, const std::function<void(std::size_t chunk)>& work) {
  for (std::size_t chunk = 0; chunk < count; ++chunk) work(chunk);
}

TEST(Engine, ReadsAndRunsASceneWithNothingButParallelFor) {
  Warnings warnings;
  const SceneFile file = read_scene(
      R"({"forces": [{"type": "gravity", "strength": 10}], "balls": [{}, {"position": [0.5, 0, 0]}], "links": [{}]})",
      warnings);
  Simulation simulation(
      opening_frame(prepare(from_file_form(static_cast<const Scene&>(file)), warnings)));
  simulation.advance(0.2);
  EXPECT_NEAR(simulation.sample(0.2).scene.balls[1].position.y, -0.2, 1e-12);
}

}  // namespace carom
