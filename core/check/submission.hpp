#pragma once

#include "core/geometry/path.hpp"
#include "core/io/trajectory_reader.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// The state of every object at one time, in the order of `Submission::objects`. A row's place in
/// that order is its slot.
struct Sample {
  double time = 0;
  std::vector<TrajectoryRow> rows;
  // The most that printing can have changed one coordinate.
  double position_rounding = 0;
  double velocity_rounding = 0;
};

/// A trajectory, matched with a scene's objects.
struct Submission {
  std::vector<std::size_t> objects;      ///< the numbers of those that are there
  std::vector<Sample> samples;           ///< up to the first that lacks an object
  std::string gap;                       ///< why it is incomplete, if it is
  std::vector<std::string> assumptions;  ///< about what the file does not say
  bool has_velocities = true;            ///< otherwise they are differences of its positions
  double time_error = 0;                 ///< how far printing may have moved its times
  /// The round interval that its times may stand for, if they were added up in single precision.
  std::optional<double> summed_interval;
  std::size_t open_line = 0;

  std::optional<std::size_t> slot_of(const Scene& scene, ObjectRef id) const;
};

/// Throws InputError if a row is given twice or names no object, or if a column that the scene
/// needs is missing.
Submission submission_of(Trajectory trajectory, const Scene& start);

inline Path state_of(const TrajectoryRow& row) {
  return {row.position, row.velocity};
}
inline bool is_sane(const TrajectoryRow& row) {
  return squared(row.position) + squared(row.velocity) < 1e36;
}

/// `scene` with its objects where a sample has them.
Scene with_sample(Scene scene, const Submission& submission, const Sample& sample);
/// From one place to another, or to its nearest image if space wraps.
inline Vec3 offset_between(const Scene& scene, const Vec3& from, const Vec3& to) {
  return wrapped(scene.box, to - from);
}

}  // namespace carom
