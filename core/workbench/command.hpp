#pragma once

#include <functional>
#include <vector>

#include "core/base/key.hpp"
#include "core/scene/queries.hpp"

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

}  // namespace carom
