#pragma once

#include "core/check/comparison.hpp"

namespace carom {

/// The wrong term or integrator that explains a trajectory wherever nothing touches; empty if none
/// does, or if several do.
std::string name_wrong_equation(const Comparison& comparison);

}  // namespace carom
