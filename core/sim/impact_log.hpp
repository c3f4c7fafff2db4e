#pragma once

#include "core/sim/frame.hpp"

namespace carom {

/// A solver's latest impacts, with times on its own clock and object numbers in place of ids.
class ImpactLog {
 public:
  static constexpr std::size_t kKept = 64;

  Impact& add(const Impact& impact) { return ring_[count_++ % kKept] = impact; }
  /// Adds them to those of the solver's first frame, which must still have its time.
  void write_to(Frame& frame) const;
  /// The scene time of the first one kept that comes after `time`, for a solver begun at `origin`.
  std::optional<double> first_after(double time, double origin) const;

 private:
  std::array<Impact, kKept> ring_;
  std::size_t count_ = 0;
};

}  // namespace carom
