#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/rotation.hpp"
#include "core/io/delimited.hpp"

namespace carom {

struct TrajectoryRow {
  double time = 0;
  std::int64_t id = 0;
  Vec3 position;  ///< NaN where the file has no finite number
  Vec3 velocity;
  std::size_t line = 0;
  Quat orientation{1, 0, 0, 0};  ///< as it was written, of any length
  Vec3 spin;                     ///< rad/s
};

/// Another program's trajectory.
struct Trajectory {
  std::vector<TrajectoryRow> rows;  ///< by time, then id
  Rounding of_times;
  Rounding of_positions;
  Rounding of_velocities;
  Rounding of_orientations;
  Rounding of_spins;  ///< in °/s
  // What it leaves out is 0 in its rows.
  bool has_header = true;
  bool has_ids = true;
  bool has_z = true;
  bool has_velocities = true;
  bool has_orientation = false;
  std::size_t empty_rows = 0;  ///< that had a time but no position, and were left out
  std::size_t cut_line = 0;    ///< the last, if it breaks off
  std::size_t open_line = 0;   ///< the last, if it is whole but has no line end, and so may be cut
};

/// Reads CSV however it was saved. Throws InputError, naming the line.
Trajectory read_trajectory(std::string bytes);

}  // namespace carom
