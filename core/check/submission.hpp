#pragma once

#include "core/io/trajectory_reader.hpp"
#include "core/scene/queries.hpp"

namespace carom {

/// The state of every object at one time, in the order of `Submission::objects`.
struct Sample {
  double time = 0;
  std::vector<TrajectoryRow> rows;
};

/// A trajectory, matched with a scene's objects.
struct Submission {
  std::vector<std::size_t> objects;  ///< the numbers of those that are there
  std::vector<Sample> samples;       ///< up to the first that lacks an object
  std::string gap;                   ///< why it is incomplete, if it is
  std::int64_t first_id = 0;
  Rounding rounding;
  double time_error = 0;  ///< how far printing may have moved its times
  std::size_t open_line = 0;
};

/// Throws InputError if a row is given twice or names no object.
Submission submission_of(const Trajectory& trajectory, const Scene& start);

/// `scene` with its objects where a sample has them.
Scene with_sample(Scene scene, const Submission& submission, const Sample& sample);
/// From one place to another, or to its nearest image if space wraps.
Vec3 offset_between(const Scene& scene, const Vec3& from, const Vec3& to);

}  // namespace carom
