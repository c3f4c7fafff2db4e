#pragma once

#include <queue>
#include <tuple>

#include "core/sim/contact/broad_phase.hpp"

namespace carom {

struct StepEvent {
  enum class Kind : std::uint8_t {
    End,     ///< the plan of `a`'s island runs out
    Start,   ///< `a` has no path
    Escape,  ///< it reaches the edge of its padding
    Impact,  ///< it meets `b`
    Soft,    ///< the soft bodies' step ends
  };

  double time = 0;
  BodyIndex a = 0;
  BodyIndex b = 0;
  Kind kind = Kind::End;
  std::uint32_t index = 0;                  ///< of the island or the pair
  std::array<std::uint32_t, 2> versions{};  ///< of the bodies, or the island's serial

  bool operator>(const StepEvent& other) const {
    return std::tie(time, kind, a, b, index) >
           std::tie(other.time, other.kind, other.a, other.b, other.index);
  }
};

/// The events of one step, in time order. Later ones wait unsorted in slices of it, which keeps
/// the heap small; how many slices there are changes only the speed.
class StepQueue {
 public:
  StepQueue() = default;
  StepQueue(double seconds, std::size_t objects)
      : later_(std::min<std::size_t>(objects / 16, 4096)),
        slices_per_second_(static_cast<double>(later_.size()) / seconds) {}

  void add(const StepEvent& event) {
    const auto slice = static_cast<std::size_t>(std::max(0.0, event.time * slices_per_second_));
    if (next_ == later_.size() || slice < next_)
      soon_.push(event);
    else
      later_[std::min(slice, later_.size() - 1)].push_back(event);
  }

  /// The earliest event that still holds, if there is one. `pop` takes it out.
  template <class Test>
  std::optional<StepEvent> next(const Test& holds) {
    while (!soon_.empty() || next_ < later_.size()) {
      if (soon_.empty()) {
        for (const StepEvent& event : std::exchange(later_[next_++], {}))
          if (holds(event)) soon_.push(event);
        continue;
      }
      if (holds(soon_.top())) return soon_.top();
      soon_.pop();
    }
    return std::nullopt;
  }

  void pop() { soon_.pop(); }

 private:
  std::priority_queue<StepEvent, std::vector<StepEvent>, std::greater<>> soon_;
  std::vector<std::vector<StepEvent>> later_;
  std::size_t next_ = 0;  ///< the first slice not yet in the heap
  double slices_per_second_ = 0;
};

}  // namespace carom
