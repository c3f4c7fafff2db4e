#pragma once

// Charts of a scene's own graphs. The frame must outlive them.

#include "core/base/words.hpp"
#include "core/sim/analysis/history.hpp"
#include "core/sim/analysis/sweep_request.hpp"
#include "core/view/chart.hpp"

namespace carom {

/// With its names, its theory and its data, but with nothing yet along its curves.
Chart empty_chart(const CurveGraph& graph, const Frame& now);

/// `last_run`, if there is one, is drawn faintly behind.
Chart chart_of(const CurveGraph& graph, const Frame& now, const History& history,
               const History* last_run);

Chart chart_of(const HistogramGraph& graph, const Frame& now);

/// A faint line marks the furthest that each bar has been.
Chart chart_of(const BarGraph& graph, const Frame& now, const History& history);

/// Of any graph that has runs of its own, as far as they have got.
Chart chart_of_runs(const Graph& graph, const Frame& now, const Sweep& sweep);

/// Of some measures, as far as the sweep has got. With two axes, a heat map of the first.
Chart chart_of(const SweepGraph& graph, const Frame& now, const Sweep& sweep,
               std::span<const std::size_t> measures);

/// Its label, or else its name.
template <class Named>
std::string label_of(const Named& named) {
  return printable(named.label.empty() ? named.name : named.label);
}

}  // namespace carom
