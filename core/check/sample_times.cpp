#include "core/check/sample_times.hpp"

namespace carom {
namespace {

/// How far a clock that adds up floats may run fast or slow, as a share: with usual steps, and with
/// the shortest.
constexpr double kUsualClockError = 2e-5;
constexpr double kWorstClockError = 1e-2;
/// A printed time is off by its rounding, with this much to spare for the rounding of that, but by
/// no more than this share of an interval, or it would be another sample's.
constexpr double kRoundingMargin = 1.001;
constexpr double kMostPrintingError = 0.45;
/// Gaps that differ by no more than this share are the same.
constexpr double kSameGap = 1e-9;

/// Whether each time is within rounding and the clock's error of the series, and so is each gap,
/// which rules out a jump.
bool fits_series(const std::vector<Sample>& samples, double interval, const Rounding& rounding,
                 double clock_error) {
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const double printing =
        std::min(kRoundingMargin * rounding.of(samples[i].time), kMostPrintingError * interval);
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
  return gaps[gaps.size() - 1 - tail] - gaps[tail] <= kSameGap * gaps[tail];
}

}  // namespace

void space_evenly(std::vector<Sample>& samples, double interval) {
  for (std::size_t i = 1; i < samples.size(); ++i)
    samples[i].time = samples[0].time + interval * static_cast<double>(i);
}

void straighten_times(Submission& submission, const Rounding& rounding) {
  std::vector<Sample>& samples = submission.samples;
  if (samples.size() < 3) return;
  const double mean =
      (samples.back().time - samples[0].time) / static_cast<double>(samples.size() - 1);
  const auto fitting = [&](double interval, double clock_error) {
    return interval > 0 && interval < kInfinity &&
                   fits_series(samples, interval, rounding, clock_error)
               ? interval
               : 0;
  };
  double interval = 0;
  for (const double round : {std::round(mean * 1e3) / 1e3, 1 / std::round(1 / mean)}) {
    if (interval == 0) interval = fitting(round, kUsualClockError);
    if (!submission.summed_interval && fitting(round, kWorstClockError) > 0)
      submission.summed_interval = round;
  }
  if (interval > 0) submission.summed_interval.reset();
  if (interval == 0) interval = fitting(std::round(mean * 1e5) / 1e5, kUsualClockError);
  if (interval > 0)
    space_evenly(samples, interval);
  else if (!has_even_gaps(samples))
    submission.time_error = std::min(rounding.of(samples.back().time), mean / 2);
}

}  // namespace carom
