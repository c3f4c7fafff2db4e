#include "core/sim/simulation.hpp"

#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"

namespace carom {
namespace {

Frame logged_frame(const Frame& before, std::span<const LogEntry> entries, Warnings& warnings) {
  Scene scene = before.scene;
  for (const LogEntry& entry : entries) apply_entry(entry, scene);
  if (std::ranges::any_of(entries, &LogEntry::sets_state))
    scene = prepare_edit(before.scene, std::move(scene), warnings);
  return edited_frame(before, std::move(scene));
}

}  // namespace

Simulation::Simulation(const Frame& from)
    : chain_(from),
      meter_(from, chain_),
      log_(from.scene.log),
      log_done_(static_cast<std::size_t>(from.scene.log_done)),
      first_time_(from.scene.time) {}

// New loads disturb only the islands that they act on. Anything else begins again from the edited
// frame, as a run does after any edit. The meter begins again in either case, since it looks back
// through copies of the chain.
void Simulation::apply_entries(double time, std::span<const LogEntry> entries, Warnings& warnings) {
  constexpr std::uint64_t kWorkOfEdit = 20;
  std::optional<Frame> before;
  if (!meter_.empty()) before = sample(time);
  const bool goes_on = chain_.change_loads(time, entries);
  if (goes_on && !before) return;
  const Frame edited = logged_frame(before ? *before : sample(time), entries, warnings);
  const std::uint64_t done = work() + kWorkOfEdit + object_count(edited.scene);
  if (!goes_on) chain_ = SolverChain(edited);
  meter_ = Meter(edited, chain_);
  earlier_work_ = done - chain_.work();
}

double Simulation::next_entry() const {
  return log_done_ < log_.size() ? std::max(first_time_, log_[log_done_].time) : kNever;
}

void Simulation::follow_log() {
  const double time = next_entry();
  const LogEntry* first = log_.begin() + log_done_;
  const LogEntry* end = std::ranges::upper_bound(first, log_.end(), time, {}, &LogEntry::time);
  try {
    Warnings told_when_logged;
    apply_entries(time, {first, end}, told_when_logged);
  } catch (const InputError& error) {
    throw RunError(error.diagnostic());
  }
  log_done_ = static_cast<std::size_t>(end - log_.begin());
}

bool Simulation::advance(double time, std::size_t budget) {
  for (const std::uint64_t first = work(); next_entry() <= time;) {
    if (!advance_unedited(next_entry(), budget)) return false;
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
  frame.scene.log_done = static_cast<int>(log_done_);
  frame.totals = totals_of(frame.scene);
  meter_.write_to(frame);
  return frame;
}

}  // namespace carom
