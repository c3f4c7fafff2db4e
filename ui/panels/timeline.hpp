#pragma once

#include "ui/context.hpp"

namespace carom {

/// The bar that scrubs through a run, with the speed that the run really has.
class TimelineBar {
 public:
  void show(Ui& ui, const Area& area);

 private:
  void track(Ui& ui, float width);
  void measure_speed(const Ui& ui);

  std::optional<double> held_;  ///< the time under the mouse, while it is down
  Interval range_;
  double clock_mark_ = 0;
  double scene_mark_ = 0;
  std::optional<double> speed_;
};

/// Stops, and goes to a moment.
inline void scrub_to(Ui& ui, double time) {
  ui.bench.tab().running = false;
  ui.bench.document().seek(time);
}

}  // namespace carom
