#pragma once

#include "ui/context.hpp"

namespace carom {

// The windows that panels are made of.

inline constexpr ImGuiWindowFlags kNoScrolling =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

/// A window with no decoration that fills an area. Pair it with ImGui::End.
void begin_area(const char* name, const Area& area, ImU32 background, const ImVec2& padding,
                ImGuiWindowFlags flags = kNoScrolling);
/// One that floats over the scene and fits its contents. `pivot` is its point that is at `at`.
void begin_card(const Ui& ui, const char* name, const Vec2& at, const ImVec2& pivot,
                const ImVec2& padding);
/// Returns how far down the next card should be.
float end_card(const Ui& ui);
/// Draws a line along one side of the current window.
void border(const Ui& ui, Side side);
/// Takes a strip off one side of a panel, which resizes it when dragged.
void splitter(const Ui& ui, const char* name, Area& panel, Side side, float& points,
              const Range& limits);
/// Outlines one of several viewports, brightly if it has the keyboard.
void focus_frame(const Ui& ui, const Area& area, bool has_focus);
/// Fills the popup of this name, while it is open.
void popup(Ui& ui, const char* name, void (*contents)(Ui&));

}  // namespace carom
