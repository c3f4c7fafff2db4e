#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <variant>

#include "core/base/key.hpp"
#include "core/base/vec.hpp"
#include "core/io/files.hpp"

namespace carom {

struct MouseMove {
  Vec2 position;  ///< in pixels from the top left
};
struct MouseButton {
  int button = 0;  ///< left, right, middle
  bool down = false;
  bool shift = false;
  bool ctrl = false;
};
struct Wheel {
  /// Of the eye's distance.
  static constexpr double kZoomPerNotch = 0.9;

  double notches = 0;
};
struct KeyPress {
  Key key;
  bool is_repeat = false;
  /// What the key would type with no Caps Lock on a Latin layout, if that differs. A lab takes it
  /// when `key` means nothing there.
  std::optional<Key> plain;
};
/// A key going down or coming up, for a scene's controls. A KeyPress comes too.
struct KeyHold {
  Key key;
  bool is_down = false;
};
struct Touch {
  enum class Phase : std::uint8_t { Began, Moved, Ended, Cancelled };

  int finger = 0;
  Phase phase = Phase::Began;
  Vec2 position;
  double time = 0;  ///< in seconds from any moment
};
struct FocusLoss {};
struct FileDrop {
  std::vector<FilePath> paths;
};
using InputEvent =
    std::variant<MouseMove, MouseButton, Wheel, KeyPress, KeyHold, Touch, FocusLoss, FileDrop>;

/// Hands events to Dear ImGui no faster than it can take them. Version 1.86 reads the state of
/// buttons and keys once a frame, so a click or tap within one slow frame would be lost.
class InputQueue {
 public:
  enum class Keyboard : std::uint8_t {
    Lab,     ///< keys go to `on_key`
    Widget,  ///< a field, menu or dialog takes them
    Held,    ///< they wait, because a field is about to take them
  };
  /// What the focus among widgets makes of a key.
  enum class Route : std::uint8_t {
    Usual,   ///< nothing
    Taken,   ///< it has acted on it
    Widget,  ///< the widget that has the focus gets it
    Press,   ///< that widget is pressed
  };
  struct Receivers {
    std::function<Route(Key)> route;
    std::function<bool(const KeyPress&)> on_key;  ///< returns whether a dialog may now open
    std::function<void(const FileDrop&)> on_drop;
  };

  void push(const InputEvent& event);
  /// Delivers one frame's worth. Call before ImGui::NewFrame.
  void deliver(Keyboard keyboard, const Receivers& receivers);
  bool empty() const { return events_.empty() && !tapped_; }
  /// The named key that widgets were given this frame.
  bool was_tapped(char32_t code) const { return tapped_ && tapped_->code == code; }

 private:
  bool deliver_key(const KeyPress& press, Keyboard keyboard, bool is_first,
                   const Receivers& receivers);

  std::deque<InputEvent> events_;
  std::optional<Key> tapped_;
  bool shift_ = false;  ///< as of the last mouse button
  int quiet_frames_ = 0;
};

}  // namespace carom
