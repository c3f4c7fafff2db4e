#include "core/check/sample_times.hpp"

namespace carom {
namespace {

/// How far a clock that adds up floats may run fast or slow, as a share: with usual steps, and with
/// the shortest.
constexpr double kUsualClockError = 2e-5;
constexpr double kWorstClockError = 1e-2;

/// Whether each time is within rounding and the clock's error of the series, and so is each gap,
/// which rules out a jump.
bool fits_series(const std::vector<Sample>& samples, double interval, const Rounding& rounding,
                 double clock_error) {
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const double printing = std::min(1.001 * rounding.of(samples[i].time), 0.45 * interval);
    const double elapsed = interval * static_cast<double>(i);
    const double gap = samples[i].time - samples[i - 1].time;
    if (!(std::abs(samples[i].time - samples[0].time - elapsed) <=
          printing + clock_error * elapsed) ||
        std::abs(gap - interval) > 2 * printing + kWorstClockError * interval)
      return false;
  }
  return true;
}

/// Rounded times have uneven gaps. Where nearly all are the same, the times are as they were meant.
bool has_even_gaps(const std::vector<Sample>& samples) {
  std::vector<double> gaps;
  for (std::size_t i = 1; i < samples.size(); ++i)
    gaps.push_back(samples[i].time - samples[i - 1].time);
  std::ranges::sort(gaps);
  const std::size_t tail = (gaps.size() + 5) / 10;
  return gaps[gaps.size() - 1 - tail] - gaps[tail] <= 1e-9 * gaps[tail];
}

}  // namespace

double straighten_times(std::vector<Sample>& samples, const Rounding& rounding) {
  if (samples.size() < 3) return 0;
  const double first = samples.front().time;
  const double mean = (samples.back().time - first) / static_cast<double>(samples.size() - 1);
  const double whole_milliseconds = std::round(mean * 1e3) / 1e3;
  const double whole_rate = 1 / std::round(1 / mean);
  const bool is_even = has_even_gaps(samples);
  for (const auto& [interval, clock_error] :
       {std::pair(whole_milliseconds, kUsualClockError),
        {whole_rate, kUsualClockError},
        {whole_milliseconds, is_even ? 0 : kWorstClockError},
        {whole_rate, is_even ? 0 : kWorstClockError},
        {std::round(mean * 1e5) / 1e5, 10 * kUsualClockError}}) {
    if (!(interval > 0) || !fits_series(samples, interval, rounding, clock_error)) continue;
    for (std::size_t i = 0; i < samples.size(); ++i)
      samples[i].time = first + interval * static_cast<double>(i);
    return 0;
  }
  return is_even ? 0 : std::min(rounding.of(samples.back().time), mean / 2);
}

}  // namespace carom
