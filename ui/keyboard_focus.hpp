#pragma once

#include "ui/context.hpp"

namespace carom {

/// Takes the keyboard through the panels' widgets. Until Tab or a command asks for that, and once
/// Esc or a click ends it, every key is the lab's.
class KeyboardFocus {
 public:
  InputQueue::Route route(Ui& ui, Key key);
  void go_to_panel(Ui& ui, int direction);

  /// These go round all that is shown in a frame.
  void begin_frame(Ui& ui);
  void end_frame(Ui& ui);

 private:
  void turn(Ui& ui, bool is_on);
  void enter_panel(Ui& ui, int direction, bool at_its_end);

  std::optional<int> wanted_tab_;  ///< for the next frame
  std::optional<int> tab_;         ///< that this frame is serving
  bool began_in_popup_ = false;
  bool has_pushed_ = false;
};

/// How far the arrows have moved the last widget, if it has the focus, which they then leave there.
int arrow_steps(const Ui& ui);

}  // namespace carom
