#pragma once

#include "ui/panels/lesson_editor.hpp"
#include "ui/panels/sidebar.hpp"
#include "ui/panels/transport.hpp"
#include "ui/panels/viewport.hpp"

namespace carom {

/// Divides the window below the top bar among the panels, and shows them.
class Workspace {
 public:
  void show(Ui& ui, const Vec2& size);

  Viewport viewport;

 private:
  /// Returns the sidebar's area, having taken it from `rest` unless it lies over the scene.
  Area place_sidebar(Ui& ui, Area& rest);
  void greet(Ui& ui);
  void show_lesson(Ui& ui, Area rest);
  void show_scene(Ui& ui, Area rest, double covered);

  Sidebar sidebar_;
  LessonEditor editor_;
  Transport transport_;
  const Tab* tab_ = nullptr;
  std::uint64_t openings_ = 0;  ///< of that tab
  double slide_ = 1;            ///< how much of the sidebar is out
};

}  // namespace carom
