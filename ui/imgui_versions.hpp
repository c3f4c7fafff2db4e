#pragma once

#include <imgui.h>

#include <bit>

#include "core/base/vec.hpp"

// The calls that differ between Dear ImGui 1.86 and 1.92.
namespace carom::imgui {

void set_up_input();
void set_key(char32_t code, bool down);
void set_modifiers(bool shift, bool ctrl);
void set_mouse_position(const Vec2& position);
void set_mouse_button(int button, bool down);
void add_wheel(double notches);
/// Makes the font atlas usable in a frame that no renderer has prepared.
void build_fonts();

/// A scrolling part of a window, whose widgets the keyboard reaches as the window's own.
void begin_child(const char* name, const ImVec2& size = {0, 0}, ImGuiWindowFlags flags = 0);
/// Within a frame, makes every widget a stop for Tab until the flag is popped.
void push_tab_stops();
/// Moves the focus to the next widget (1), the one before (−1) or the first (0).
void request_tab(int direction);
void show_focus(bool is_shown);

/// While it lives, widgets are passed over by the keyboard.
struct MouseOnly {
  MouseOnly();
  ~MouseOnly();
  MouseOnly(const MouseOnly&) = delete;
  MouseOnly& operator=(const MouseOnly&) = delete;
};

inline ImVec2 vec(const Vec2& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}
/// ImTextureID is a pointer in some versions and an integer in others.
inline ImTextureID texture(unsigned name) {
  return std::bit_cast<ImTextureID>(std::uintptr_t{name});
}
inline Vec2 vec(const ImVec2& v) {
  return {v.x, v.y};
}

}  // namespace carom::imgui
