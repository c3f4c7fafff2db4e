#pragma once

#include "core/workbench/command.hpp"
#include "core/workbench/document.hpp"

namespace carom {

// Changes to the selected objects.

class Workbench;

/// The selection as JSON: a scene with nothing else in it.
std::string copied_text(const Document& document);
/// Adds and selects the objects of any scene given as text. Throws InputError.
void paste_text(Workbench& bench, const std::string& text);
/// Adds and selects a fragment's objects, at the free place nearest to where they are.
/// Throws InputError.
void add_fragment(Workbench& bench, Scene fragment, const std::string& label);
void delete_selection(Workbench& bench);
/// Joins two balls, or parts them if they are joined.
void toggle_link(Workbench& bench, ObjectRef a, ObjectRef b);

/// Gives the objects with a fragment's ids its positions, rotations and velocities. At the very
/// start that changes the start, and links that were at rest stay so.
Change motion_change(const Scene& scene, const Scene& moved, std::string label);

void select_plate(Workbench& bench, int plate);

inline Edit glide_edit(const Glide& glide) {
  return Edit::set("/glide", std::optional(glide));
}

/// Leaves the camera to the user, without that counting as an edit.
void stop_following(Workbench& bench);

std::vector<Command> editing_commands();
/// One for each thing that can be added, with ids such as "place-ball" and "place-gas".
std::vector<Command> placing_commands();
std::vector<Command> camera_commands();
std::vector<Command> transport_commands();

}  // namespace carom
