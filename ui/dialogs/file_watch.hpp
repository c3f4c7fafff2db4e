#pragma once

#include "ui/context.hpp"

namespace carom {

/// Looks after the files behind the open scenes: keeps copies of unsaved edits, and reloads a file
/// that something else changes.
class FileWatch {
 public:
  /// Call at every frame.
  void tick(Ui& ui);

 private:
  double last_look_ = 0;
};

}  // namespace carom
