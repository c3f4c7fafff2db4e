#pragma once

#include "ui/context.hpp"

namespace carom {

/// A slider for each of the scene's parameters that is not a formula of others.
void parameter_sliders(Ui& ui);

}  // namespace carom
