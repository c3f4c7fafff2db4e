#pragma once

#include "core/workbench/document.hpp"

namespace carom {

/// Adds what a user's edits imply. A wheel's ropes and gears follow its radius, a new drum lies
/// where its rope is, and the camera follows a scene that loses its walls.
void add_companion_edits(const Document& document, Change& change);

}  // namespace carom
