#pragma once

// Values that the inspector offers, so that they need not be typed.

#include <span>
#include <string>

#include "core/reflect/field.hpp"
#include "core/scene/scene.hpp"
#include "core/workbench/selection.hpp"

namespace carom {

struct MaterialPreset {
  Choice about;
  SurfaceMaterial material;
};

/// Typical of each material on itself, dry.
std::vector<MaterialPreset> material_presets();

/// Gives the optional at `pointer`, which has just been switched on, a value that changes little.
void fill_in(Ref value, const Scene& scene, const std::string& pointer);

/// What the Add button of the list at `pointer` adds. An exception is for the two objects that are
/// selected, or else the first two. Throws InputError if there are none.
std::any new_item(const Scene& scene, const Selection& selection, const std::string& pointer,
                  const Type& type);

/// What an exception's end may be, with what each is called.
std::vector<std::pair<std::string, NamedRef>> possible_ends(const Scene& scene);

/// One of some kind, at its defaults, with the names that it cannot do without.
std::any completed_item(const Scene& scene, std::any item);

}  // namespace carom
