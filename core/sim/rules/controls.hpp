#pragma once

#include <functional>

#include "core/sim/rules/actions.hpp"

namespace carom {

/// Does what the scene's keys ask at this moment. `is_enabled` gives a control's condition.
void obey_controls(RuleEdit& edit, const std::function<bool(std::size_t control)>& is_enabled);

/// When a held key next repeats its actions, after `now`.
double next_repeat(const Scene& scene, double now);

}  // namespace carom
