#include <fmt/format.h>

#include "core/check/comparison.hpp"
#include "core/check/reference.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

constexpr std::size_t kSamplesBefore = 15;
constexpr std::size_t kSamplesAfter = 10;
constexpr Color kExpectedInk = colors::kBlue;
constexpr Color kFoundInk = colors::kVermilion;

/// One object at some samples, by the trajectory and by a reference that is not restarted.
struct Tracks {
  std::vector<double> times;
  std::vector<Vec3> expected;
  std::vector<Vec3> found;
};

Tracks tracks_of(const Comparison& comparison) {
  const Submission& submission = comparison.submission;
  const Difference& difference = *comparison.judgement.difference;
  const std::size_t slot = submission.slot_of(comparison.start, difference.object).value();
  const bool is_from_start = !submission.has_velocities || difference.sample <= kSamplesBefore;
  const std::size_t first = difference.sample - std::min(difference.sample, kSamplesBefore);
  Scene scene = is_from_start ? comparison.start
                              : with_sample(*comparison.before_difference, submission,
                                            submission.samples[first]);
  Tracks tracks;
  for (std::size_t i = first;
       i < std::min(submission.samples.size(), difference.sample + kSamplesAfter); ++i) {
    const Sample& sample = submission.samples[i];
    const std::optional<Frame> frame = follow(scene, sample.time - scene.time);
    if (!frame || !is_sane(sample.rows[slot])) break;
    scene = frame->scene;
    tracks.times.push_back(sample.time);
    tracks.expected.push_back(state_of(scene, submission.objects[slot]).position);
    tracks.found.push_back(sample.rows[slot].position);
  }
  return tracks;
}

}  // namespace

std::vector<Chart> plots_of(const Comparison& comparison) {
  if (!comparison.judgement.difference) return {};
  const Tracks tracks = tracks_of(comparison);
  if (tracks.times.size() < 2) return {};
  const Vec3 apart = abs(tracks.found.back() - tracks.expected.back());
  const int axis = largest_axis(apart);
  Chart path{.y_unit = "m",
             .xs = tracks.times,
             .series = {{"expected", kExpectedInk}, {"found", kFoundInk, Series::Form::Points}},
             .y_name = fmt::format(
                 "{} of {}", "xyz"[axis],
                 object_name(comparison.start, comparison.judgement.difference->object))};
  Chart miss{.y_unit = "m",
             .xs = tracks.times,
             .series = {{"", kFoundInk, Series::Form::Joined}},
             .y_name = "Distance between them"};
  for (std::size_t i = 0; i < tracks.times.size(); ++i) {
    path.series[0].values.push_back(tracks.expected[i][axis]);
    path.series[1].values.push_back(tracks.found[i][axis]);
    miss.series[0].values.push_back(
        length(offset_between(comparison.start, tracks.expected[i], tracks.found[i])));
  }
  return {path, miss};
}

}  // namespace carom
