#pragma once

#include "core/check/trial.hpp"

namespace carom {

/// Whether, near this object, three things met within one step of each other, or two balls grazed
/// for less than a step. A program that steps takes the first in another order and may not see the
/// second.
bool is_too_brief_for_steps(const Trial& trial, std::size_t slot);

}  // namespace carom
