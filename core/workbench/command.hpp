#pragma once

#include <functional>
#include <vector>

#include "core/scene/queries.hpp"
#include "core/workbench/key.hpp"

namespace carom {

class Workbench;

/// Something the user can ask for. Menus, buttons, keys, help and --key all read this one record.
struct Command {
  using Action = std::function<void(Workbench&)>;
  using Test = std::function<bool(const Workbench&)>;

  std::string id;
  std::string label;
  std::string help;
  std::vector<Key> keys;
  Action action;         ///< may throw InputError or RunError, which the user then sees
  bool repeats = false;  ///< while its key is held
  Test enabled;          ///< always, if empty
  Test checked;          ///< for a switch or one of several modes
};

/// A lab is a keymap and a scene to begin with. Its panel is in ui/labs.
struct Lab {
  LabId id = LabId::Sandbox;
  std::string_view scene;  ///< the built-in one that it opens with and resets to
  bool opens_running = true;
  std::vector<Command> commands;
  std::function<std::string(const Workbench&)> modes;  ///< for the status line
};

/// The commands that every lab has. They use only Ctrl and function keys, which no handout does.
std::vector<Command> workbench_commands(const std::vector<Lab>& labs);

/// A lab's title and what it is about.
const struct Choice& description_of(LabId lab);

}  // namespace carom
