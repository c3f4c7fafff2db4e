#pragma once

#include "core/view/chart.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

/// One of the scene's own graphs as it stands, for the window and the web page.
struct ShownGraph {
  /// A graph of the run on screen is live. The others have runs of their own.
  enum class State : std::uint8_t { Live, NotRun, Running, Outdated, Done };

  State state = State::Live;
  Chart chart;          ///< the document's frame must outlive it
  std::string subject;  ///< what stands in its place until it is run
  std::string action;   ///< what its button does, if it has one
  std::string trouble;  ///< why it has gaps; or else what its runs warned of
  bool has_gaps = false;
};

ShownGraph shown_graph(Workbench& bench, std::size_t index, const Language& language);

/// Whether a graph has data against time, and the scene has parameters to fit to them.
bool can_be_fitted(const Scene& scene, std::size_t graph);

/// Starts that graph's runs, or cancels them.
void act_on_graph(Workbench& bench, std::size_t index);

}  // namespace carom
