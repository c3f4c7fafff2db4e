#pragma once

#include "core/sim/analysis/sweep.hpp"

namespace carom {

/// The runs that a graph needs of its own.
struct SweepRequest {
  std::vector<std::string> parameters;
  int runs = 1;  ///< for each of them
  double seconds = 0;
  SamplePlan plan;

  bool operator==(const SweepRequest&) const = default;

  /// Throws InputError.
  std::vector<SweepAxis> axes_in(const Scene& start) const;
};

/// Nothing for a graph of the run on screen.
std::optional<SweepRequest> request_of(const Graph& graph);

/// The time between its samples.
double interval_of(const SpectrumGraph& graph);

}  // namespace carom
