#pragma once

#include "core/io/files.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// Numbers that read back exactly, with `separator` between them.
std::string joined(const Vec3& v, std::string_view separator);

/// The JSON object that `carom run` prints.
std::string summary_text(const Frame& frame, double solver_seconds);

}  // namespace carom
