#pragma once

#include <cstdint>

#include "core/base/diagnostic.hpp"

namespace carom {

/// Stops a run whose events come so fast that its clock would never get anywhere.
class Watchdog {
 public:
  Watchdog() = default;
  /// `least_interval` is the shortest mean time between one object's events worth going on with.
  Watchdog(std::size_t objects, std::uint64_t patience, double least_interval)
      : window_(patience + 100 * objects),
        least_span_(least_interval * static_cast<double>(window_) /
                    static_cast<double>(objects + 1)) {}

  void count_event(double time) {
    if (++events_ < window_) return;
    if (time - window_start_ < least_span_)
      throw RunError({}, Problem::Solver,
                     "collisions follow each other with next to no time between them, so the "
                     "simulation cannot go on",
                     "something is jammed, or far too fast for the room it has: make the box "
                     "larger or the speeds lower");
    events_ = 0;
    window_start_ = time;
  }

 private:
  std::uint64_t window_ = ~std::uint64_t{0};
  double least_span_ = 0;
  std::uint64_t events_ = 0;
  double window_start_ = 0;
};

}  // namespace carom
