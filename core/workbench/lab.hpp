#pragma once

#include "core/reflect/json/schema.hpp"
#include "core/scene/scene.hpp"
#include "core/view/artist.hpp"
#include "core/workbench/command.hpp"

namespace carom {

/// A lab is a keymap and a scene to begin with. Its panel, if it has one, is in ui/labs.
struct Lab {
  Choice about;            ///< its name is what a scene's `lab` holds
  std::string_view scene;  ///< the built-in one that it opens with
  bool opens_running = true;
  /// It has no handout whose ways it must keep. A scene that names no lab opens here, a new one
  /// is stopped, and what is seen while it is stopped is what has been built.
  bool is_editor = false;
  std::vector<Command> commands;
  std::function<std::string(const Workbench&)> modes;  ///< written over the scene
  std::function<void(Scene&)> furnish;                 ///< a new, empty scene
  std::function<void(Workbench&, int plate)> on_select_plate;
  LabStyle style;
};

/// In the order of their tabs; the window opens with the first. Defined in core/labs.
std::vector<Lab> all_labs();

/// The labs' names, for the schema.
Vocabulary lab_vocabulary();
/// The name of the lab that a scene's `lab` means. Throws InputError if there is none.
std::string lab_name_for(std::string_view written);

/// A lab's name stands for the scene that it opens with. Anything else is returned as it is.
std::string scene_meant_by(const std::string& source);

/// Of the lab with a name that `lab_name_for` gave.
LabStyle style_of(std::string_view lab);

/// The commands that every lab has. They use only Ctrl and function keys, which no handout does.
std::vector<Command> workbench_commands(const std::vector<Lab>& labs);

}  // namespace carom
