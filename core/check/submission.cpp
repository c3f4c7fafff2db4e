#include "core/check/submission.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/check/reference.hpp"
#include "core/check/sample_times.hpp"
#include "core/check/tolerances.hpp"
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
                                   std::int64_t first_id, const Scene& start) {
  std::vector<TrajectoryRow> rows(object_count(start));
  for (const TrajectoryRow& row : sample.rows) {
    const std::int64_t id = row.id - first_id;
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
  for (const std::size_t object : submission.objects) {
    TrajectoryRow& row = sample.rows.emplace_back(rows[object]);
    if (row.line == 0) return object;
    if (!submission.gives_turning(start, object))
      std::tie(row.orientation, row.spin) = std::pair(Quat(1, 0, 0, 0), Vec3(0));
  }
  return std::nullopt;
}

void arrange_all(Submission& submission, std::int64_t first_id, const Scene& start) {
  std::vector<Sample>& samples = submission.samples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::optional<std::size_t> missing = arrange(samples[i], submission, first_id, start);
    if (!missing) continue;
    submission.gap = fmt::format(
        "{} has no row at {} s{}", object_name(start, object_at(start, *missing).id),
        samples[i].time, i + 1 == samples.size() && i > 0 ? ", so the file is cut short" : "");
    samples.resize(i);
  }
}

void give_only_id(Trajectory& trajectory, const Submission& submission, const Scene& start) {
  if (submission.objects.size() != 1)
    throw InputError({}, Problem::Syntax,
                     fmt::format("there is no column \"id\", and the scene has {} objects",
                                 submission.objects.size()),
                     "add one, so that each row names its object");
  for (TrajectoryRow& row : trajectory.rows)
    row.id = static_cast<std::int64_t>(id_of(object_at(start, submission.objects[0]).id));
}

/// A file in two dimensions serves if the reference keeps every object at its z for as long.
void give_depths(Submission& submission, const Scene& start) {
  if (submission.samples.empty()) return;
  const std::optional<Frame> end = follow(start, submission.samples.back().time - start.time);
  for (std::size_t slot = 0; slot < submission.objects.size(); ++slot) {
    const KinematicState first = state_of(start, submission.objects[slot]);
    const KinematicState last = end ? state_of(end->scene, submission.objects[slot]) : first;
    if (std::abs(last.position.z - first.position.z) + std::abs(first.velocity.z) +
            std::abs(last.velocity.z) >
        tolerance_of(start))
      throw InputError(
          {}, Problem::Syntax,
          fmt::format("there is no column \"z\", and {} moves along z",
                      object_name(start, object_at(start, submission.objects[slot]).id)),
          "add z and vz");
    for (Sample& sample : submission.samples) sample.rows[slot].position.z = first.position.z;
  }
  submission.assumptions.emplace_back("it has no z, and nothing in the scene leaves its plane");
}

/// For the ghosts; they are never judged.
void give_velocities(Submission& submission, const Scene& start) {
  std::vector<Sample>& samples = submission.samples;
  for (std::size_t i = 0; i < samples.size() && samples.size() > 1; ++i) {
    const Sample& before = samples[i > 0 ? i - 1 : i];
    const Sample& after = samples[std::min(i + 1, samples.size() - 1)];
    for (std::size_t slot = 0; slot < submission.objects.size(); ++slot)
      samples[i].rows[slot].velocity =
          offset_between(start, before.rows[slot].position, after.rows[slot].position) /
          (after.time - before.time);
  }
  submission.assumptions.emplace_back(
      "it has no velocities, so its positions are judged from the scene's start");
}

void note_rounding(Sample& sample, const Trajectory& trajectory) {
  double position = 0;
  double velocity = 0;
  double spin = 0;
  for (const TrajectoryRow& row : sample.rows) {
    if (!is_sane(row)) continue;
    position = std::max(position, largest(abs(row.position)));
    velocity = std::max(velocity, largest(abs(row.velocity)));
    spin = std::max(spin, largest(abs(row.spin)));
  }
  sample.position_rounding = trajectory.of_positions.of(position);
  sample.velocity_rounding = trajectory.has_velocities ? trajectory.of_velocities.of(velocity) : 0;
  if (!trajectory.has_orientation) return;
  sample.turn_rounding = 2 * trajectory.of_orientations.of(0.9);
  sample.spin_rounding = kDegree * trajectory.of_spins.of(spin / kDegree);
}

}  // namespace

std::optional<std::size_t> Submission::slot_of(const Scene& scene, ObjectRef id) const {
  const std::optional<std::size_t> object = id == kNoObject ? std::nullopt : object_with(scene, id);
  if (!object) return std::nullopt;
  const auto found = std::ranges::lower_bound(objects, *object);
  return found != objects.end() && *found == *object
             ? std::optional<std::size_t>(found - objects.begin())
             : std::nullopt;
}

Submission submission_of(Trajectory trajectory, const Scene& start) {
  Submission submission{.has_velocities = trajectory.has_velocities,
                        .has_orientation = trajectory.has_orientation && trajectory.has_velocities,
                        .open_line = trajectory.open_line};
  for (std::size_t i = 0; i < object_count(start); ++i)
    if (is_present(start, i)) submission.objects.push_back(i);
  if (!trajectory.has_header)
    submission.assumptions.emplace_back(
        "it has no header, so its columns are time,id,x,y,z,vx,vy,vz");
  if (!trajectory.has_ids) give_only_id(trajectory, submission, start);
  const std::int64_t first_id = first_id_of(trajectory, start);
  if (first_id == 1)
    submission.assumptions.emplace_back("the file's ids count from 1, and these from 0");
  submission.samples = samples_in(trajectory);
  const std::size_t begun = submission.samples.size();
  arrange_all(submission, first_id, start);
  if (!trajectory.has_header && !start.assignment.duration &&
      submission.samples.size() + 1 == begun && !submission.samples.empty()) {
    // Bare numbers are often the first rows of an array, which need not end with a sample.
    submission.gap.clear();
    submission.assumptions.emplace_back("its last sample lacks an object, and is left out");
  }
  if (trajectory.cut_line > 0)
    submission.gap =
        fmt::format("line {} is not a whole row, so the file is cut short", trajectory.cut_line);
  straighten_times(submission, trajectory.of_times);
  if (const double early = submission.samples.empty() ? 0 : start.time - submission.samples[0].time;
      early > 0)
    for (Sample& sample : submission.samples)
      sample.time += early;  // its clock began at 0, and the scene's later
  for (Sample& sample : submission.samples) note_rounding(sample, trajectory);
  if (trajectory.empty_rows > 0)
    submission.assumptions.push_back(fmt::format("the {} with no position had not been tracked",
                                                 counted(trajectory.empty_rows, "row")));
  if (!trajectory.has_z) give_depths(submission, start);
  if (!trajectory.has_velocities) give_velocities(submission, start);
  return submission;
}

States states_in(const Scene& scene, const Submission& submission, const Sample& sample) {
  States states = states_of(scene);
  for (std::size_t slot = 0; slot < sample.rows.size(); ++slot) {
    const TrajectoryRow& row = sample.rows[slot];
    KinematicState& state = states[submission.objects[slot]];
    if (submission.gives_turning(scene, submission.objects[slot])) state = state_of(row);
    std::tie(state.position, state.velocity) = std::tie(row.position, row.velocity);
  }
  return states;
}

Scene with_sample(Scene scene, const Submission& submission, const Sample& sample) {
  scene.time = sample.time;
  const States states = states_in(scene, submission, sample);
  return with_states(std::move(scene), states);
}

}  // namespace carom
