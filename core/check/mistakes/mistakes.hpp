#pragma once

#include "core/check/comparison.hpp"

namespace carom {

inline constexpr std::string_view kReversingFriction =
    "friction that reverses the slide, where it should stop it";

/// The mistake whose model reproduces a trajectory where it differs, and keeps it where it agrees;
/// empty if none does. The difference must come after the first sample.
std::string name_mistake(const Comparison& comparison);

/// For a first sample that is not the scene's start, as the row in `slot` shows.
std::string name_wrong_start(const Scene& start, const Submission& submission, std::size_t slot);

}  // namespace carom
