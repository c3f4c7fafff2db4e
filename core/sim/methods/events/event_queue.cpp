#include "core/sim/methods/events/event_queue.hpp"

#include <bit>
#include <numeric>

#include "core/sim/methods/events/constants.hpp"

namespace carom {
namespace {

/// A year holds this many entries for each ball.
constexpr std::size_t kYearLength = 4;
constexpr std::size_t kMaxBinSize = 24;

}  // namespace

void EventQueue::shift(double seconds) {
  for (double& time : times_) time -= seconds;
  lay_out();
}

/// Sizes the days by how thickly the soonest entries lie, and files every ball anew.
bool EventQueue::lay_out() {
  std::vector<double> times;
  std::ranges::copy_if(times_, std::back_inserter(times),
                       [](double time) { return time != kNever; });
  today_.clear();
  late_ = {};
  days_.clear();
  next_ = filed_ = misfit_ = 0;
  day_ = -1;
  if (times.empty()) return false;
  day_size_ = std::clamp<std::size_t>(times.size() / 32, 4, 256);
  const std::size_t sampled = times.size() / 3;
  std::ranges::nth_element(times, times.begin() + static_cast<std::ptrdiff_t>(sampled));
  origin_ = std::ranges::min(times);
  const double span =
      times[sampled] > origin_ ? times[sampled] - origin_ : std::ranges::max(times) - origin_;
  days_per_second_ = static_cast<double>(sampled + 1) / static_cast<double>(day_size_) /
                     std::max(span, kMinCalendarSpan);
  days_.resize(std::bit_ceil(kYearLength * times.size() / day_size_ + 16));
  for (std::uint32_t ball = 0; ball < times_.size(); ++ball) schedule(ball, times_[ball]);
  return true;
}

bool EventQueue::turn_page() {
  const bool is_unfit =
      days_.empty() || misfit_ > 2 * times_.size() + 200 || filed_ > 3 * times_.size() + 200;
  if (is_unfit && !lay_out()) return false;
  ++day_;
  std::vector<Entry>& day = days_[day_ & (days_.size() - 1)];
  unsorted_.resize(day.size());
  std::size_t due = 0;
  std::size_t later = 0;
  for (const Entry entry : day) {  // without branches, so that the look-ups overlap
    const bool is_due = place_of(entry.time) < static_cast<double>(day_ + 1);
    const bool is_wanted = is_live(entry);
    unsorted_[due] = day[later] = entry;
    due += static_cast<std::size_t>(is_wanted & is_due);
    later += static_cast<std::size_t>(is_wanted & !is_due);
  }
  filed_ -= day.size() - later;
  misfit_ += due > 8 * day_size_ ? due / 4 : 16 * due < day_size_ ? 1 + later / 8 : 0;
  day.resize(later);
  if (times_.size() > 4096) day.shrink_to_fit();
  unsorted_.resize(due);
  sort_today();
  return true;
}

/// Deals the entries into about as many bins by time, which leaves them all but sorted.
void EventQueue::sort_today() {
  const std::size_t count = 2 * unsorted_.size();
  const auto bin_of = [&](const Entry& entry) {
    return static_cast<std::ptrdiff_t>((place_of(entry.time) - static_cast<double>(day_)) *
                                       static_cast<double>(count));
  };
  bins_.assign(count + 2, 0);
  std::uint32_t fullest = 0;
  for (const Entry& entry : unsorted_) fullest = std::max(fullest, ++bins_[bin_of(entry) + 1]);
  std::partial_sum(bins_.begin(), bins_.end(), bins_.begin());
  today_.resize(unsorted_.size());
  next_ = 0;
  for (const Entry& entry : unsorted_) today_[bins_[bin_of(entry)]++] = entry;
  if (fullest > kMaxBinSize) return std::sort(today_.rbegin(), today_.rend(), std::greater());
  for (std::size_t i = 1; i < today_.size(); ++i)
    for (std::size_t at = i; at > 0 && today_[at - 1] > today_[at]; --at)
      std::swap(today_[at - 1], today_[at]);
}

std::size_t EventQueue::bytes() const {
  std::size_t sum = times_.size() * sizeof(double) + days_.size() * sizeof(std::vector<Entry>);
  return sum + 3 * filed_ * sizeof(Entry) / 2;  // a list is on average two thirds full
}

}  // namespace carom
