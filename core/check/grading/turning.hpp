#pragma once

#include "core/scene/scene.hpp"

namespace carom {

/// Throws InputError if a body of a prepared scene turns within its duration, but a program which
/// never turned it would follow the same path. A trajectory does not say how anything is turned.
void refuse_unjudged_turning(const Scene& start);

}  // namespace carom
