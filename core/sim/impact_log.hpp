#pragma once

#include "core/sim/frame.hpp"

namespace carom {

/// A solver's latest impacts, with times on its own clock and object numbers in place of ids.
class ImpactLog {
 public:
  ImpactLog() = default;
  /// Counting each object's impacts would slow a large gas, so there it is done only for measures
  /// and graphs.
  explicit ImpactLog(const Frame& from);

  void count(ObjectRef a, ObjectRef b) {
    for (const ObjectRef object : {a, b})
      if (id_of(object) < counts_.size()) ++counts_[id_of(object)];
  }

  void add(const Impact& impact) {
    count(impact.a.id, impact.b.id);
    if (ring_.size() < capacity_)
      ring_.push_back(impact);
    else
      ring_[oldest_] = impact;
    if (ring_.size() < ++count_ && ++oldest_ == capacity_) oldest_ = 0;
    if (times_.size() == times_.capacity()) forget_times_before(impact.time - time_step_);
    times_.push_back(impact.time);
  }
  /// Adds them to those of the solver's first frame, which must still have its time.
  void write_to(Frame& frame, double elapsed) const;
  /// The scene time of the first one kept that comes after `time`, for a solver begun at `origin`.
  std::optional<double> first_after(double time, double origin) const;

 private:
  void forget_times_before(double time);
  const Impact& kept(std::size_t place) const { return ring_[(oldest_ + place) % ring_.size()]; }

  std::vector<Impact> ring_;
  std::size_t capacity_ = 1;
  std::size_t oldest_ = 0;
  std::size_t count_ = 0;
  double time_step_ = 0;
  std::vector<double> times_;          ///< of all those in the last time step, at least
  std::vector<std::uint64_t> counts_;  ///< of each object
};

}  // namespace carom
