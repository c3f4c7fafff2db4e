#pragma once

#include "core/workbench/recovery.hpp"
#include "ui/context.hpp"

namespace carom {

/// Looks after the files behind the open scenes: keeps copies of unsaved edits, offers those that a
/// crash left, and reloads a file that something else changes.
class FileWatch {
 public:
  /// Starts keeping copies, and offers any that are left over.
  void keep_copies_with(Ui& ui, Recovery& recovery);
  /// Call at every frame.
  void tick(Ui& ui);

 private:
  Recovery* recovery_ = nullptr;
  double last_look_ = 0;
};

}  // namespace carom
