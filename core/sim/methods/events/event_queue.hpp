#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

#include "core/base/simd.hpp"
#include "core/base/vec.hpp"

namespace carom {

/// A priority queue that holds one time for each ball; equal times go to the lower index.
///
/// It is a calendar (Brown, 1988): an entry is added to its day's list, and a day is sorted only
/// when it comes, so the cost of an entry does not grow with their number. An entry that has been
/// replaced stays where it is until then.
class EventQueue {
 public:
  struct Entry {
    double time = kNever;
    std::uint32_t ball = 0;

    bool operator>(const Entry& other) const {
      return time > other.time || (time == other.time && ball > other.ball);
    }
  };

  explicit EventQueue(std::size_t balls = 0) : times_(balls, kNever) {}

  /// No earlier than the last entry that was the earliest.
  void schedule(std::uint32_t ball, double time) {
    times_[ball] = time;
    if (time != kNever && !days_.empty()) file({time, ball});
  }

  Entry earliest() {
    while (true) {
      while (next_ < today_.size() && !is_live(today_[next_])) ++next_;
      while (!late_.empty() && !is_live(late_.top())) late_.pop();
      if (!late_.empty() && (next_ == today_.size() || today_[next_] > late_.top()))
        return late_.top();
      if (next_ < today_.size()) return today_[next_];
      if (!turn_page()) return {};
    }
  }

  /// A ball that will probably come up that many entries after the earliest.
  std::uint32_t upcoming(std::size_t ahead) const {
    return next_ + ahead < today_.size() ? today_[next_ + ahead].ball : 0;
  }

  void prefetch(std::uint32_t ball) const { prefetch_line(&times_[ball]); }

  /// Takes `seconds` off every time.
  void shift(double seconds);
  std::size_t bytes() const;

 private:
  bool is_live(const Entry& entry) const { return times_[entry.ball] == entry.time; }
  double place_of(double time) const { return std::min((time - origin_) * days_per_second_, 1e18); }

  void file(const Entry& entry) {
    const auto day = static_cast<std::int64_t>(place_of(entry.time));
    if (day <= day_) return late_.push(entry);
    days_[day & (days_.size() - 1)].push_back(entry);
    ++filed_;
  }

  /// Returns false if no ball has a time.
  bool turn_page();
  bool lay_out();
  void sort_today();

  std::vector<double> times_;
  std::vector<std::vector<Entry>> days_;  ///< of one year; later years share them
  std::vector<Entry> today_;              ///< in order
  std::size_t next_ = 0;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>>
      late_;  ///< added since today began
  std::vector<Entry> unsorted_;
  std::vector<std::uint32_t> bins_;
  double origin_ = 0;
  double days_per_second_ = 1;
  std::int64_t day_ = -1;
  std::size_t filed_ = 0;
  std::size_t day_size_ = 0;  ///< the entries that a day should hold
  std::size_t misfit_ = 0;    ///< the work that days of the wrong length have wasted
};

}  // namespace carom
