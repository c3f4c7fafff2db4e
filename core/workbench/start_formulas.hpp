#pragma once

// A start keeps its formulas through edits, or says that it has not.

#include "core/base/diagnostic.hpp"
#include "core/reflect/bindings.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Where the start keeps its copy of a value, if it has one outside its recipes.
std::optional<std::string> twin_pointer(const Scene& now, const std::string& pointer,
                                        const Scene& start);

/// Gives a later moment the formulas of its start, wherever they still give its numbers. Returns
/// the others.
std::vector<Binding> carry_formulas(const Scene& start, Scene& moment);

/// For a drag that has changed numbers which are formulas. Where one is just a parameter, that
/// follows the drag. Throws InputError for any other.
void move_sliders_along(Scene& start);

void warn_of_lost_formulas(const std::vector<Binding>& lost, Warnings& warnings);

}  // namespace carom
