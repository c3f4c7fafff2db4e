#include "core/sim/simulation.hpp"

#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"

namespace carom {

Frame logged_frame(const Frame& before, std::span<const LogEntry> entries, Warnings& warnings) {
  Scene scene = before.scene;
  for (const LogEntry& entry : entries) apply_entry(entry, scene);
  if (std::ranges::any_of(entries, &LogEntry::sets_state))
    scene = prepare(std::move(scene), warnings);
  return edited_frame(before, std::move(scene));
}

Simulation::Simulation(const Frame& from) : chain_(from), meter_(from, chain_) {
  if (const Scene& scene = from.scene; scene.log_done < std::ssize(scene.log))
    next_entry_ = std::max(scene.time, scene.log[scene.log_done].time);
}

/// Begins again from the edited frame, as a run does after any edit.
void Simulation::follow_log() {
  constexpr std::uint64_t kWorkOfEdit = 20;
  Frame frame = sample(next_entry_);
  const SharedList<LogEntry> log = frame.scene.log;
  const LogEntry* first = log.begin() + frame.scene.log_done;
  const LogEntry* end =
      std::ranges::upper_bound(first, log.end(), next_entry_, {}, &LogEntry::time);
  frame.scene.log_done = static_cast<int>(end - log.begin());
  const std::uint64_t done = work() + kWorkOfEdit + object_count(frame.scene);
  try {
    Warnings told_when_logged;
    *this = Simulation(logged_frame(frame, {first, end}, told_when_logged));
  } catch (const InputError& error) {
    throw RunError(error.diagnostic());
  }
  earlier_work_ = done;
}

bool Simulation::advance(double time, std::size_t budget) {
  for (const std::uint64_t first = work(); next_entry_ <= time;) {
    if (!advance_unedited(next_entry_, budget)) return false;
    follow_log();
    if (work() - first >= budget && this->time() < time) return false;
  }
  return advance_unedited(time, budget);
}

bool Simulation::advance_unedited(double time, std::size_t budget) {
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
