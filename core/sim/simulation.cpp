#include "core/sim/simulation.hpp"

#include "core/scene/edit.hpp"
#include "core/sim/ledger.hpp"

namespace carom {
Simulation::Simulation(Frame from) : first_(std::move(from)), solver_(first_) {}

bool Simulation::advance(double time, std::size_t budget) {
  if (time <= first_.scene.time) return true;
  const Progress progress = solver_.advance(time - first_.scene.time, budget);
  elapsed_ = solver_.time();
  if (progress == Progress::NeedsSteps) throw RunError("a ball came to rest");
  return progress == Progress::Reached;
}

Frame Simulation::sample(double time) const {
  Frame frame = first_;
  if (time <= first_.scene.time) return frame;
  solver_.sample(time - first_.scene.time, frame);
  frame.scene.time = time;
  frame.measures = measure(frame.scene);
  return frame;
}

void Simulation::restyle(const Scene& styled) {
  copy_looks(styled, first_.scene);
}

}  // namespace carom
