#pragma once

#include "core/io/files.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// Numbers that read back exactly, with `separator` between them.
std::string joined(const Vec3& v, std::string_view separator);

inline constexpr std::string_view kTrajectoryHeading = "time,id,x,y,z,vx,vy,vz\n";
/// One sample's rows under that heading.
void write_trajectory_rows(const Scene& scene, const TextSink& put);

/// The JSON object that `carom run` prints.
std::string summary_text(const Frame& frame, double solver_seconds);

}  // namespace carom
