#pragma once

#include "core/base/rotation.hpp"
#include "core/workbench/command.hpp"
#include "core/workbench/document.hpp"

namespace carom {

// Changes to the selection.

class Workbench;

/// Whether any selected object is still there.
bool has_objects(const Document& document);
/// The selected objects, planes and forces, as a scene that has nothing else.
Scene selected_fragment(const Document& document);
/// The indices, in rising order, of those parts that are items of a list of this size.
std::vector<std::size_t> items_in(const Pointers& parts, std::string_view list, std::size_t size);
/// The selection as JSON: a scene with nothing else in it.
std::string copied_text(const Document& document);
/// Adds and selects the objects, planes and forces of any scene given as text. Throws InputError.
void paste_text(Workbench& bench, const std::string& text);
/// The least shift that puts a fragment's objects, which need their solids, clear of the scene's.
/// Throws InputError.
Vec3 shift_to_free_place(const Workbench& bench, const Scene& fragment);
/// Adds and selects a fragment, with its objects at the free place nearest to where they are.
/// Throws InputError.
void add_fragment(Workbench& bench, Scene fragment, const std::string& label);
void delete_selection(Workbench& bench);
/// Joins two balls by a link that does not snap, or parts them if they are joined.
void toggle_link(Workbench& bench, ObjectRef a, ObjectRef b);

/// Gives the objects with a fragment's ids its positions, rotations and velocities, as nearly as
/// their joints allow. Unless that is a push, it changes the start, and links that were at rest
/// stay so.
Change motion_change(const Workbench& bench, Scene moved, std::string label);
/// Edits of where things are. A lab with a handout takes those after time 0 as a push.
Change placement_change(const Workbench& bench, std::string label, std::vector<Edit> edits);

/// A turn about a pivot, and then a shift.
struct RigidMotion {
  Vec3 pivot;
  Quat turn{1, 0, 0, 0};
  Vec3 shift;

  Vec3 of(const Vec3& point) const {
    return (turn.w == 1 ? point : pivot + turn * (point - pivot)) + shift;
  }
};

/// Moves those of a scene's soft bodies, planes, wells and sources that are among `parts`.
std::vector<Edit> part_motion_edits(const Scene& scene, const Pointers& parts,
                                    const RigidMotion& motion);

void select_plate(Workbench& bench, int plate);

inline Edit glide_edit(const Glide& glide) {
  return Edit::set("/glide", std::optional(glide));
}

/// Leaves the camera to the user, without that counting as an edit.
void stop_following(Workbench& bench);
/// The same, from where following had the camera.
void take_camera(Workbench& bench, const Camera& shown);

std::vector<Command> editing_commands();
std::vector<Command> clipboard_commands();
/// Delete and Rename.
std::vector<Command> deleting_commands();
/// One for each thing that can be added, with ids such as "place-ball" and "place-gas".
std::vector<Command> placing_commands();
std::vector<Command> camera_commands();
std::vector<Command> transport_commands();

}  // namespace carom
