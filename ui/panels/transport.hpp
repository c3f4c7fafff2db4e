#pragma once

#include "ui/panels/timeline.hpp"

namespace carom {

/// The bar that starts, stops and scrubs through time, and says how the run is going.
class Transport {
 public:
  void show(Ui& ui, const Area& area);

 private:
  void measure_speed(const Ui& ui);
  void status(const Ui& ui) const;

  TimelineBar timeline_;
  double clock_mark_ = 0;
  double scene_mark_ = 0;
  std::optional<double> speed_;  ///< that the run really has
};

}  // namespace carom
