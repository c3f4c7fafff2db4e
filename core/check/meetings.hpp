#pragma once

#include "core/check/trial.hpp"

namespace carom {

/// Whether three things met within one step of each other near this object. A program that steps
/// takes such impacts in another order, or one at a time, and neither is a mistake.
bool is_near_a_meeting(const Trial& trial, std::size_t slot);

}  // namespace carom
