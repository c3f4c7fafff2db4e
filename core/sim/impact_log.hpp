#pragma once

#include "core/sim/frame.hpp"

namespace carom {

/// A solver's latest impacts, with times on its own clock and object numbers in place of ids.
class ImpactLog {
 public:
  static constexpr std::size_t kKept = 64;

  ImpactLog() = default;
  /// Counting each object's impacts would slow a large gas, so there it is done only for measures
  /// and graphs.
  explicit ImpactLog(const Scene& scene);

  void count(ObjectRef a, ObjectRef b) {
    for (const ObjectRef object : {a, b})
      if (id_of(object) < counts_.size()) ++counts_[id_of(object)];
  }

  Impact& add(const Impact& impact) {
    count(impact.a.id, impact.b.id);
    return ring_[count_++ % kKept] = impact;
  }
  /// Adds them to those of the solver's first frame, which must still have its time.
  void write_to(Frame& frame) const;
  /// The scene time of the first one kept that comes after `time`, for a solver begun at `origin`.
  std::optional<double> first_after(double time, double origin) const;

 private:
  std::array<Impact, kKept> ring_;
  std::size_t count_ = 0;
  std::vector<std::uint64_t> counts_;  ///< of each object
};

}  // namespace carom
