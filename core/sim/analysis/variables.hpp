#pragma once

#include <span>

#include "core/sim/forces/force_law.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// What a variable is a property of. The copies of each prototype are a group, after the recipes'.
enum class Subject : std::uint8_t {
  OfScene,
  OfObject,
  OfJoint,
  OfGroup,
  OfCounter,
  OfMeasure,
  OfSoft
};

/// Something that measures and graphs can read, in the file's units.
struct FormulaVariable {
  std::string_view name;
  std::string_view label;
  std::string_view unit;
  double (*of)(const Frame& frame, std::size_t subject) = nullptr;  ///< by its place in its list
};

std::span<const FormulaVariable> variables_of(Subject subject);

const std::string& group_name(const Scene& scene, std::size_t group);

/// A joint has a length, an angle or a travel, according to its kind. A cloth has an area, and a
/// solid a volume. `place` is in the subject's list.
bool applies(const FormulaVariable& variable, Subject subject, const Scene& scene,
             std::size_t place);

/// Of everything that can move; at rest at the origin if nothing can.
KinematicState centre_of_mass(const Scene& scene);

}  // namespace carom
