#pragma once

#include "core/reflect/field.hpp"
#include "core/workbench/editing.hpp"

namespace carom {

/// A cloth or a soft solid of some real material.
template <class Kind>
struct SoftPreset {
  Choice about;
  Kind made;
};

std::vector<SoftPreset<Cloth>> cloth_presets();
std::vector<SoftPreset<SoftSolid>> solid_presets();

/// The presets that a soft body could be made of, and which of them it is, if any.
std::pair<std::vector<Choice>, std::optional<std::size_t>> preset_choices(const Scene& scene,
                                                                          std::size_t soft);
/// Gives it the constants of one of those.
Change preset_change(const Scene& scene, std::size_t soft, std::size_t preset);

/// The numbers of the soft bodies among some parts, in order.
std::vector<std::size_t> soft_bodies_in(const Pointers& parts, const Scene& scene);
/// The least shift that puts the box round a fragment's soft bodies clear of everything; if none
/// does, no shift.
Vec3 shift_to_free_place_for_soft(const Workbench& bench, const Scene& fragment);

/// Takes out the pins that hold a vertex. If there are none it pins it: to an object that is next
/// to it, or else to the world.
void toggle_pin(Workbench& bench, std::size_t soft, std::uint32_t vertex);

/// Those that end every pull by the mouse.
std::vector<Edit> release_edits(const Scene& scene);

/// "place-silk" and the like, and "tool-pin".
std::vector<Command> soft_commands();

}  // namespace carom
