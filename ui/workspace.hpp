#pragma once

#include "ui/panels/panels.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/viewport.hpp"

namespace carom {

/// Divides the window below the menu bar among the panels, and shows them.
class Workspace {
 public:
  void show(Ui& ui, const Vec2& size);

  Viewport viewport;
  KeyEcho echo;

 private:
  void fold_to_fit(const Ui& ui, const Vec2& size);
  void show_lab_panel(Ui& ui, const Area& area);
  void show_right_panels(Ui& ui, const Area& area);

  void show_middle(Ui& ui, Area rest);

  TimelineBar timeline_;
  std::optional<bool> was_small_;
};

}  // namespace carom
