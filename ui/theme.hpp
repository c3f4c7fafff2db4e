#pragma once

#include <imgui.h>

#include "core/lesson/language.hpp"
#include "core/scene/limits.hpp"

namespace carom {

struct Palette {
  ImU32 chrome;  ///< bars
  ImU32 panel;
  ImU32 field;
  ImU32 hovered;
  ImU32 border;
  ImU32 text;
  ImU32 dim;
  ImU32 accent;
  ImU32 on_accent;
  ImU32 warning;
  ImU32 error;
  ImU32 success;
  Color stage;  ///< behind the scene
};

struct Fonts {
  ImFont* regular = nullptr;
  ImFont* bold = nullptr;
  ImFont* small = nullptr;
  ImFont* title = nullptr;
};

Palette palette_for(bool light);
void apply_theme(const Palette& palette, float scale);
/// Replaces the fonts of the current context.
Fonts load_fonts(float scale);
/// Whether those have its letters.
bool can_be_drawn(const Language& language);

ImU32 faded(ImU32 color, float opacity);
ImU32 packed(const Color& color);
Color unpacked(ImU32 color);

}  // namespace carom
