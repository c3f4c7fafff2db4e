#pragma once

#include "core/export/recording.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// Numbers that read back exactly, with `separator` between them.
std::string joined(const Vec3& v, std::string_view separator);

enum class TrajectoryKind : bool { Plain, WithOrientation };

std::string_view trajectory_heading(TrajectoryKind kind);
/// One sample's rows under that heading.
void write_trajectory_rows(const Scene& scene, TrajectoryKind kind, const TextSink& put);
OpenRecording record_trajectory(const FilePath& path, TrajectoryKind kind);

/// The JSON object that `carom run` prints.
std::string summary_text(const Frame& frame, double solver_seconds);

}  // namespace carom
