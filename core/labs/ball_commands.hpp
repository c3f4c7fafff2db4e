#pragma once

#include "core/workbench/workbench.hpp"

// Commands that several labs share, each under its own keys.

namespace carom {

/// Adds one ball of this gas in a free place.
Command add_ball_command(std::vector<Key> keys, const GasRecipe& kind);
Command remove_ball_command(std::vector<Key> keys);

}  // namespace carom
