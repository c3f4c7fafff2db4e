#pragma once

#include <thread>

#include "core/sim/analysis/sweep_request.hpp"
#include "core/workbench/runner.hpp"

namespace carom {

/// The runs that one of a scene's graphs needs, on threads of its own or in slices. It is cancelled
/// when it is dropped.
class SweepJob {
 public:
  /// Throws InputError.
  SweepJob(const Graph& graph, const Scene& start, Runner::Mode mode);
  ~SweepJob();
  SweepJob(const SweepJob&) = delete;
  SweepJob& operator=(const SweepJob&) = delete;

  const Sweep& sweep() const { return sweep_; }
  bool is_running() const { return !sweep_.is_cancelled() && sweep_.done() < sweep_.size(); }
  void cancel() { sweep_.cancel(); }
  /// Lets a sliced one work for a few hundredths of a second.
  void take_turn();

  /// Whether it has the runs that a graph asks for, of whichever measure.
  bool serves(const Graph& graph) const;
  /// Whether a start differs from its own in more than looks and the values that it sweeps.
  /// `revision` tells when to look again.
  bool is_outdated(const Scene& start, std::uint64_t revision);

 private:
  SweepRequest request_;
  Sweep sweep_;
  std::optional<std::pair<std::uint64_t, bool>> verdict_;
  std::thread thread_;
};

}  // namespace carom
