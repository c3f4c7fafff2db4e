#include "core/sim/simulation.hpp"

#include "core/sim/ledger.hpp"

namespace carom {

bool Simulation::advance(double time, std::size_t budget) {
  const std::uint64_t first = work();
  const auto left = [&] {
    return budget - static_cast<std::size_t>(std::min<std::uint64_t>(budget, work() - first));
  };
  while (meter_.due() <= time) {
    if (!chain_.advance(meter_.due(), left())) return false;
    meter_.take_step(chain_);
    if (left() == 0 && meter_.time() < time) return false;
  }
  return chain_.advance(time, left());
}

Frame Simulation::sample(double time) const {
  Frame frame = chain_.sample(time);
  frame.totals = totals_of(frame.scene);
  meter_.write_to(frame);
  return frame;
}

}  // namespace carom
