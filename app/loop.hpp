#pragma once

#include "app/screen.hpp"
#include "core/workbench/recovery.hpp"

namespace carom {

/// The workbench on a screen, a frame at a time, for a window and a web page alike. It draws only
/// while something may have changed. Needs a current OpenGL context.
class Loop {
 public:
  /// How long an idle loop can go without a turn.
  static constexpr double kIdleWait = 0.5;  // s

  Loop(Workbench& bench, Preferences& preferences, Recovery& recovery);

  Shell& shell() { return shell_; }
  Screen& screen() { return screen_; }
  /// Whether nothing has happened for a while.
  bool is_idle() const;
  /// By `steady_seconds`.
  double last_turn() const { return last_turn_; }
  /// For a change that the shell has not seen.
  void wake() { is_woken_ = true; }
  /// `scale` is in pixels to a point. Returns whether it drew.
  bool turn(const RenderTarget& surface, double scale, bool is_visible);
  void save_changed_preferences();

 private:
  void draw(const RenderTarget& surface, bool stays);

  Workbench& bench_;
  const Preferences& preferences_;
  Preferences saved_ = load_preferences(config_folder());
  Screen screen_;
  Shell shell_;
  Quality moving_quality_ = interactive_quality();
  double last_turn_ = steady_seconds();
  double last_activity_ = last_turn_;
  double last_save_ = 0;
  std::size_t fingerprint_ = 0;
  bool is_polished_ = false;
  bool is_woken_ = false;
};

}  // namespace carom
