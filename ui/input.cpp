#include "ui/input.hpp"

#include "ui/imgui_versions.hpp"

namespace carom {
namespace {

bool is_character(Key key) {
  return key.code < keys::kTab && !key.ctrl;
}

/// Workbench commands work even while a field is being typed in, except those that edit text.
bool edits_text(Key key) {
  if (key.code >= keys::function(1)) return false;
  return !key.ctrl || key.code >= keys::kTab ||
         std::u32string_view(U"acvxyz").find(key.code) != std::u32string_view::npos;
}

}  // namespace

void InputQueue::push(const InputEvent& event) {
  const auto* press = std::get_if<KeyPress>(&event);
  const bool is_backed_up = !events_.empty() && std::holds_alternative<KeyPress>(events_.back());
  if (press != nullptr && press->is_repeat && is_backed_up &&
      std::get<KeyPress>(events_.back()).is_repeat)
    return;
  events_.push_back(event);
}

void InputQueue::deliver(Keyboard keyboard, const Receivers& receivers) {
  if (const std::optional<Key> held = std::exchange(tapped_, std::nullopt)) {
    imgui::set_key(held->code, false);
    return imgui::set_modifiers(shift_, false);
  }
  ++quiet_frames_;
  for (bool is_first = true; !events_.empty(); is_first = false) {
    const InputEvent event = events_.front();
    const auto* button = std::get_if<MouseButton>(&event);
    if (button != nullptr && !is_first) return;  // widgets must see the pointer arrive first
    if (const auto* press = std::get_if<KeyPress>(&event);
        press != nullptr && !deliver_key(*press, keyboard, is_first, receivers))
      return;
    events_.pop_front();
    if (const auto* move = std::get_if<MouseMove>(&event))
      imgui::set_mouse_position(move->position);
    if (const auto* wheel = std::get_if<Wheel>(&event)) imgui::add_wheel(wheel->notches);
    if (const auto* drop = std::get_if<FileDrop>(&event)) receivers.on_drop(*drop);
    if (button != nullptr) {
      imgui::set_mouse_button(button->button, button->down);
      imgui::set_modifiers(shift_ = button->shift, button->ctrl);
    }
    if (button != nullptr || tapped_) quiet_frames_ = 0;
    if (quiet_frames_ == 0) return;
  }
}

/// Returns false if the key must wait for a later frame.
bool InputQueue::deliver_key(const KeyPress& press, Keyboard keyboard, bool is_first,
                             const Receivers& receivers) {
  constexpr int kFramesToSettle =
      3;  // for a dialog to open or a field to take or lose the keyboard
  if (keyboard == Keyboard::Held || quiet_frames_ < kFramesToSettle) return false;
  const Route route = receivers.route(press.key);
  if (route == Route::Taken) {
    quiet_frames_ = 0;
    return true;
  }
  if (route == Route::Usual && (keyboard == Keyboard::Lab || !edits_text(press.key))) {
    if (receivers.on_key(press)) quiet_frames_ = 0;
    return true;
  }
  if (route == Route::Usual && is_character(press.key)) {
    ImGui::GetIO().AddInputCharacter(press.key.code);
    return true;
  }
  if (!is_first) return false;
  tapped_ = route == Route::Press ? Key{keys::kSpace} : press.key;
  imgui::set_modifiers(tapped_->shift, tapped_->ctrl);
  imgui::set_key(tapped_->code, true);
  return true;
}

}  // namespace carom
