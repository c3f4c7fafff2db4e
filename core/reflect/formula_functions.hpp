#pragma once

#include <span>

#include "core/reflect/formula.hpp"

namespace mu {
class Parser;
}

namespace carom {

// The operators and functions of formulas, with their derivatives.

void define_functions(mu::Parser& parser);

/// Applies one of them, known by its address, to values with derivatives.
Derivatives differentiate_call(void (*function)(), std::span<const Derivatives> arguments);

}  // namespace carom
