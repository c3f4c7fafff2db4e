#pragma once

#include "core/io/files.hpp"
#include "core/sim/frame.hpp"

namespace carom {

inline constexpr std::string_view kCsvHeader = "time,id,x,y,z,vx,vy,vz\n";

/// One row for each object.
void write_csv_sample(const Scene& scene, AtomicFile& out);

/// One frame of extended XYZ, as OVITO and ASE read it.
void write_xyz_sample(const Scene& scene, AtomicFile& out);

/// The JSON object that `carom run` prints.
std::string summary_text(const Frame& frame, double solver_seconds);

}  // namespace carom
