#include "ui/gestures.hpp"

#include <imgui_internal.h>

namespace carom {
namespace {

/// A finger that moves less has not been dragged.
constexpr float kTouchSlop = 7;     // points
constexpr double kLongPress = 0.5;  // s
constexpr int kLeftButton = 0;
constexpr int kRightButton = 1;
constexpr int kMiddleButton = 2;

/// The panel at a point or one that holds it, if that has more to show along an axis and the point
/// is not on its scroll bar.
ImGuiWindow* scrollable_at(const Vec2& point, int axis) {
  ImGuiWindow* top = nullptr;
  for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows)
    if (window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
        window->OuterRectClipped.Contains(imgui::vec(point)))
      top = window;
  while (top != nullptr && !(axis == 0 ? top->ScrollbarX : top->ScrollbarY))
    top = (top->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? top->ParentWindow : nullptr;
  return top != nullptr && top->InnerRect.Contains(imgui::vec(point)) ? top : nullptr;
}

void scroll_by(ImGuiWindow& panel, int axis, double pixels) {
  const bool has_target = panel.ScrollTarget[axis] != FLT_MAX;  // from earlier in this frame
  const float to =
      (has_target ? panel.ScrollTarget : panel.Scroll)[axis] + static_cast<float>(pixels);
  axis == 0 ? ImGui::SetScrollX(&panel, to) : ImGui::SetScrollY(&panel, to);
}

std::optional<Key> control_at(const Ui& ui, const Vec2& point) {
  if (is_popup_open()) return std::nullopt;
  for (const auto& [area, key] : ui.control_buttons)
    if (point == clamp(point, area.corner, area.corner + area.size)) return key;
  return std::nullopt;
}

}  // namespace

std::vector<InputEvent> Gestures::translate(const Touch& touch, const Ui& ui) {
  const bool begins = touch.phase == Touch::Phase::Began;
  if (const std::optional<Key> key = begins ? control_at(ui, touch.position) : std::nullopt)
    return {KeyHold{held_[touch.finger] = *key, true}};
  if (touch.phase >= Touch::Phase::Ended && held_.contains(touch.finger))
    return {KeyHold{held_.extract(touch.finger).mapped(), false}};
  if (begins && fingers_.size() < 2)
    begin(touch);
  else if (fingers_.contains(touch.finger))
    touch.phase == Touch::Phase::Moved ? move(touch, ui) : end(touch);
  return std::exchange(events_, {});
}

Vec2 Gestures::middle() const {
  return (fingers_.begin()->second + fingers_.rbegin()->second) / 2.0;
}

double Gestures::spread() const {
  return std::max(1.0, distance(fingers_.begin()->second, fingers_.rbegin()->second));
}

void Gestures::begin(const Touch& touch) {
  fingers_[touch.finger] = touch.position;
  if (state_ == State::Dragging) press(kLeftButton, false);
  events_.emplace_back(MouseMove{middle()});
  state_ = fingers_.size() == 1 ? State::Undecided : State::Pinching;
  first_ = touch;
  if (state_ == State::Pinching) press(kMiddleButton, true);
}

void Gestures::decide(const Vec2& travel) {
  axis_ = std::abs(travel.y) > std::abs(travel.x) ? 1 : 0;
  scrolled_ = scrollable_at(first_.position, axis_);
  state_ = scrolled_ != nullptr ? State::Scrolling : State::Dragging;
  if (state_ == State::Dragging) press(kLeftButton, true);
}

void Gestures::move(const Touch& touch, const Ui& ui) {
  const double old_spread = spread();
  const Vec2 step = touch.position - std::exchange(fingers_[touch.finger], touch.position);
  if (state_ == State::Undecided && distance(touch.position, first_.position) > ui.px(kTouchSlop))
    decide(touch.position - first_.position);
  if (state_ == State::Scrolling) scroll_by(*scrolled_, axis_, -step[axis_]);
  if (state_ == State::Dragging || state_ == State::Pinching)
    events_.emplace_back(MouseMove{middle()});
  if (state_ == State::Pinching)
    events_.emplace_back(Wheel{std::log(old_spread / spread()) / std::log(Wheel::kZoomPerNotch)});
}

// The pointer then leaves the window, so that nothing stays hovered.
void Gestures::end(const Touch& touch) {
  if (state_ == State::Undecided && touch.phase == Touch::Phase::Cancelled) state_ = State::Spent;
  const bool is_long = state_ == State::Undecided && touch.time - first_.time > kLongPress;
  const int button = state_ == State::Pinching ? kMiddleButton
                     : is_long                 ? kRightButton
                                               : kLeftButton;
  if (state_ == State::Undecided) press(button, true);
  if (state_ != State::Scrolling && state_ != State::Spent) press(button, false);
  state_ = State::Spent;
  fingers_.erase(touch.finger);
  if (!is_long) events_.emplace_back(MouseMove{Vec2(-FLT_MAX)});
}

}  // namespace carom
