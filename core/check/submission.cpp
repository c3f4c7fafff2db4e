#include "core/check/submission.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

std::vector<Sample> samples_in(const Trajectory& trajectory) {
  std::vector<Sample> samples;
  for (const TrajectoryRow& row : trajectory.rows) {
    if (samples.empty() || samples.back().time != row.time) samples.push_back({row.time});
    std::vector<TrajectoryRow>& rows = samples.back().rows;
    if (rows.empty() || rows.back().id != row.id)
      rows.push_back(row);
    else if (rows.back().position != row.position || rows.back().velocity != row.velocity)
      throw InputError(at_line(row.line), Problem::Conflict,
                       fmt::format("id {} at time {} was given already, on line {}", row.id,
                                   row.time, rows.back().line),
                       "write one run to a file, and times with more digits");
  }
  return samples;
}

/// Ids count from 1 if none is 0 and one is past the last.
std::int64_t first_id_of(const Trajectory& trajectory, const Scene& start) {
  if (trajectory.rows.empty() || object_count(start) == 0) return 0;
  const auto [least, most] = std::ranges::minmax(trajectory.rows, {}, &TrajectoryRow::id);
  std::int64_t last = 0;
  for (std::size_t i = 0; i < object_count(start); ++i)
    if (is_present(start, i)) last = std::max<std::int64_t>(last, id_of(object_at(start, i).id));
  return least.id >= 1 && most.id == last + 1 ? 1 : 0;
}

/// Puts a sample's rows in the order of the objects. Returns the first object that has none.
std::optional<std::size_t> arrange(Sample& sample, const Submission& submission,
                                   const Scene& start) {
  std::vector<TrajectoryRow> rows(object_count(start));
  for (const TrajectoryRow& row : sample.rows) {
    const std::int64_t id = row.id - submission.first_id;
    const std::optional<std::size_t> object =
        id >= 0 && id <= kMaxId ? object_with(start, with_id(static_cast<std::size_t>(id)))
                                : std::nullopt;
    if (!object)
      throw InputError(
          at_line(row.line), Problem::Unknown, fmt::format("there is no object {}", row.id),
          fmt::format("the scene has {}, so check that it is the right one", object_count(start)));
    rows[*object] = row;
  }
  sample.rows.clear();
  for (const std::size_t object : submission.objects)
    if (sample.rows.emplace_back(rows[object]).line == 0) return object;
  return std::nullopt;
}

/// Times that were printed short, or added up in single precision, stand for an even series.
/// Returns how uncertain they still are.
double straighten_times(std::vector<Sample>& samples, const Rounding& rounding) {
  if (samples.size() < 3) return 0;
  const double first = samples.front().time;
  const double mean = (samples.back().time - first) / static_cast<double>(samples.size() - 1);
  const auto slack = [&](double time) {
    return std::min(1.001 * rounding.of(time) + 2e-4 * (time - first),
                    0.45 * mean + 2e-4 * (time - first));
  };
  for (const double interval :
       {std::round(mean * 1e3) / 1e3, 1 / std::round(1 / mean), std::round(mean * 1e5) / 1e5}) {
    const auto even = [&](const Sample& sample) {
      return first + interval * static_cast<double>(&sample - samples.data());
    };
    if (!(interval > 0) || !std::ranges::all_of(samples, [&](const Sample& each) {
          return std::abs(each.time - even(each)) <= slack(each.time);
        }))
      continue;
    for (Sample& sample : samples) sample.time = even(sample);
    return 0;
  }
  return std::min(rounding.of(samples.back().time), mean / 2);
}

}  // namespace

Submission submission_of(const Trajectory& trajectory, const Scene& start) {
  Submission submission{.samples = samples_in(trajectory),
                        .first_id = first_id_of(trajectory, start),
                        .rounding = trajectory.of_states,
                        .open_line = trajectory.open_line};
  for (std::size_t i = 0; i < object_count(start); ++i)
    if (is_present(start, i)) submission.objects.push_back(i);
  for (std::size_t i = 0; i < submission.samples.size(); ++i) {
    const std::optional<std::size_t> missing = arrange(submission.samples[i], submission, start);
    if (!missing) continue;
    submission.gap = fmt::format(
        "{} has no row at {} s{}", object_name(start, object_at(start, *missing).id),
        submission.samples[i].time,
        i + 1 == submission.samples.size() && i > 0 ? ", so the file is cut short" : "");
    submission.samples.resize(i);
  }
  if (trajectory.cut_line > 0)
    submission.gap =
        fmt::format("line {} is not a whole row, so the file is cut short", trajectory.cut_line);
  submission.time_error = straighten_times(submission.samples, trajectory.of_times);
  return submission;
}

Scene with_sample(Scene scene, const Submission& submission, const Sample& sample) {
  scene.time = sample.time;
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    if (!is_dynamic(scene, submission.objects[i])) continue;
    Object& object = edit_object(scene, submission.objects[i]);
    object.position = offset_between(scene, Vec3(0), sample.rows[i].position);
    object.velocity = sample.rows[i].velocity;
  }
  return scene;
}

Vec3 offset_between(const Scene& scene, const Vec3& from, const Vec3& to) {
  return wrapped(scene.box, to - from);
}

}  // namespace carom
