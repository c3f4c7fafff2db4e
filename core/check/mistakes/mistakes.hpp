#pragma once

#include "core/check/comparison.hpp"

namespace carom {

inline constexpr std::string_view kReversingFriction =
    "friction that reverses the slide, where it should stop it";

/// The usual mistake whose model reproduces the trajectory where it differs, and keeps it where it
/// agrees; empty if none does. `before` is the state that the difference was reached from.
std::string name_mistake(const Scene& before, const Submission& submission,
                         const Difference& difference);

/// For a first sample that is not the scene's start.
std::string name_wrong_start(const Scene& start, const Submission& submission);

}  // namespace carom
