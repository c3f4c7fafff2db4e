#pragma once

#include "core/base/diagnostic.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/formula.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// The parameters, and then the counters.
Constants constants_of(const Scene& scene);

/// Throws InputError, with the names that there are, if it is not there.
std::size_t parameter_index(const Scene& scene, const std::string& name);

/// Computes every number that is a formula. Throws InputError.
void evaluate_formulas(Scene& scene);

/// The scene with other values for some parameters. Throws InputError.
Scene with_parameters(Scene scene, const Constants& values);

/// Leaves a plain number wherever an edit has made one differ from its formula, and returns those
/// formulas.
std::vector<Binding> drop_stale_formulas(Scene& scene);

/// Whether a parameter of a start is a formula of earlier ones.
bool is_derived(const Scene& scene, std::size_t parameter);

/// Whether any number is a formula that names a parameter.
bool is_computed_from(const Scene& scene, const std::string& parameter);

/// For a parameter that is being given values from `values.low` to `values.high`.
void warn_if_out_of_range(const Parameter& parameter, const Interval& values, Warnings& warnings);

/// Leaves only plain numbers.
void drop_formulas(Scene& scene);

/// Throws InputError if a name is bad or is used twice, a range runs backward, or a draw has
/// nothing to draw from.
void check_parameters(const Scene& scene);

}  // namespace carom
