#pragma once

#include <map>

#include "ui/context.hpp"

struct ImGuiWindow;

namespace carom {

/// Turns fingers into the mouse and keys. One finger clicks, drags, or scrolls a panel; two pan and
/// zoom; and any number hold a scene's controls.
class Gestures {
 public:
  std::vector<InputEvent> translate(const Touch& touch, const Ui& ui);

 private:
  enum class State : std::uint8_t { Undecided, Dragging, Scrolling, Pinching, Spent };

  void begin(const Touch& touch);
  void move(const Touch& touch, const Ui& ui);
  void end(const Touch& touch);
  void decide(const Vec2& travel);
  void press(int button, bool down) { events_.emplace_back(MouseButton{button, down}); }
  Vec2 middle() const;
  double spread() const;

  std::map<int, Key> held_;      ///< by finger
  std::map<int, Vec2> fingers_;  ///< the others, of which there are at most two
  State state_ = State::Spent;
  Touch first_;
  ImGuiWindow* scrolled_ = nullptr;
  int axis_ = 0;  ///< along which it scrolls
  std::vector<InputEvent> events_;
};

}  // namespace carom
