#pragma once

#include <queue>
#include <tuple>

#include "core/sim/steps/collision/broad_phase.hpp"

namespace carom {

/// An impact or the review of a resting pair; or with no pair, a body reaching the edge of its
/// padding.
struct FlightEvent {
  static constexpr PairIndex kEscape = ~0U;

  double time = 0;
  BodyIndex a = 0;
  BodyIndex b = 0;
  PairIndex pair = kEscape;
  std::uint32_t version_a = 0;
  std::uint32_t version_b = 0;

  bool operator>(const FlightEvent& other) const {
    return std::tie(time, a, b, pair) > std::tie(other.time, other.a, other.b, other.pair);
  }
};

/// The events of one substep, in time order. Later ones wait unsorted in slices of it, which keeps
/// the heap small; how many slices there are changes only the speed.
class ImpactQueue {
 public:
  ImpactQueue() = default;
  ImpactQueue(double seconds, std::size_t objects)
      : later_(std::min<std::size_t>(objects / 16, 4096)),
        slices_per_second_(static_cast<double>(later_.size()) / seconds) {}

  void add(const FlightEvent& event) {
    const auto slice = static_cast<std::size_t>(std::max(0.0, event.time * slices_per_second_));
    if (next_ == later_.size() || slice < next_)
      soon_.push(event);
    else
      later_[std::min(slice, later_.size() - 1)].push_back(event);
  }

  /// The earliest event that still holds, if there is one. `pop` takes it out.
  template <class Test>
  std::optional<FlightEvent> next(const Test& holds) {
    while (!soon_.empty() || next_ < later_.size()) {
      if (soon_.empty()) {
        for (const FlightEvent& event : std::exchange(later_[next_++], {}))
          if (holds(event)) soon_.push(event);
        continue;
      }
      if (holds(soon_.top())) return soon_.top();
      soon_.pop();
    }
    return std::nullopt;
  }

  void pop() { soon_.pop(); }
  void clear() { *this = {}; }

 private:
  std::priority_queue<FlightEvent, std::vector<FlightEvent>, std::greater<>> soon_;
  std::vector<std::vector<FlightEvent>> later_;
  std::size_t next_ = 0;  ///< the first slice not yet in the heap
  double slices_per_second_ = 0;
};

}  // namespace carom
