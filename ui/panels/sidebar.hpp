#pragma once

#include "ui/panels/outliner.hpp"

namespace carom {

/// The lab's controls, the tree of objects, the explanation or the lesson, above the inspector.
class Sidebar {
 public:
  void show(Ui& ui, const Area& area);

 private:
  void show_page(Ui& ui, const Area& area);

  Outliner outliner_;
  std::string inspected_;  ///< what the inspector last showed
};

}  // namespace carom
