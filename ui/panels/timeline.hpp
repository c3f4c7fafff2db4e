#pragma once

#include "ui/context.hpp"

namespace carom {

/// The track that scrubs through a run.
class TimelineBar {
 public:
  void show(Ui& ui, float width);

 private:
  std::optional<double> held_;  ///< the time under the mouse, while it is down
  Interval range_;
};

/// Stops, and goes to a moment.
inline void scrub_to(Ui& ui, double time) {
  ui.bench.tab().running = false;
  ui.bench.document().seek(time);
}

}  // namespace carom
