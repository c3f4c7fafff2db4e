#pragma once

// Keeps measures and graphs true when what they name is renamed or removed.

#include <functional>
#include <span>

#include "core/scene/scene.hpp"

namespace carom {

/// Whether a formula, a graph or a gear goes by this name of an object, a joint or a group.
bool is_named_by_formula(const Scene& scene, const std::string& name);

/// A formula, and the names that are its own variables there.
using ChangeFormula = std::function<void(std::string& text, std::span<const std::string_view> own)>;
/// Visits the formulas of forces, joints and surfaces, which are evaluated all through the motion.
void change_solver_formulas(Scene& scene, const ChangeFormula& change);

/// Whether the motion or a measure depends on a parameter.
bool affects_run(Scene scene, const std::string& parameter);

/// Throws InputError if formulas use the old name and cannot use the new one.
void rename_in_formulas(Scene& scene, const std::string& from, const std::string& to);

void rename_parameter(Scene& scene, const std::string& from, const std::string& to);

/// In the later measures that use it.
void rename_measure(Scene& scene, const std::string& from, const std::string& to);

/// Removes the measures and curves of what is no longer there.
void drop_orphan_formulas(Scene& scene);

}  // namespace carom
