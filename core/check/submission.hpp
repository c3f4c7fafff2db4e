#pragma once

#include "core/check/states.hpp"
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
  double turn_rounding = 0;  ///< in radians
  double spin_rounding = 0;
};

/// A trajectory, matched with a scene's objects.
struct Submission {
  std::vector<std::size_t> objects;      ///< the numbers of those that are there
  std::vector<Sample> samples;           ///< up to the first that lacks an object
  std::string gap;                       ///< why it is incomplete, if it is
  std::vector<std::string> assumptions;  ///< about what the file does not say
  bool has_velocities = true;            ///< otherwise they are differences of its positions
  bool has_orientation = false;
  double time_error = 0;  ///< how far printing may have moved its times
  /// The round interval that its times may stand for, if they were added up in single precision.
  std::optional<double> summed_interval;
  std::size_t open_line = 0;

  std::optional<std::size_t> slot_of(const Scene& scene, ObjectRef id) const;
  /// Whether an object's orientation and spin are the file's. If not, the reference keeps its own.
  bool gives_turning(const Scene& scene, std::size_t object) const {
    return has_orientation && body_at(scene, object) != nullptr && is_dynamic(scene, object);
  }
};

/// Throws InputError if a row is given twice or names no object, or if a column that the scene
/// needs is missing.
Submission submission_of(Trajectory trajectory, const Scene& start);

inline KinematicState state_of(const TrajectoryRow& row) {
  return {row.position, row.velocity, normalize(row.orientation), row.spin};
}
inline bool is_sane(const TrajectoryRow& row) {
  return is_sane(KinematicState{row.position, row.velocity, row.orientation, row.spin});
}

inline bool is_sane(const std::vector<TrajectoryRow>& rows) {
  return std::ranges::all_of(rows, [](const TrajectoryRow& row) { return is_sane(row); });
}

/// The states that a sample gives, with the scene's for what it does not.
States states_in(const Scene& scene, const Submission& submission, const Sample& sample);
/// `scene` with its objects where a sample has them, or as near as its joints allow.
Scene with_sample(Scene scene, const Submission& submission, const Sample& sample);

}  // namespace carom
