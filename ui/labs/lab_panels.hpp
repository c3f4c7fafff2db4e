#pragma once

#include "ui/context.hpp"

namespace carom {

void viewer_panel(Ui& ui);
void collisions_panel(Ui& ui);
void forces_panel(Ui& ui);
void springs_panel(Ui& ui);
void mobile_panel(Ui& ui);
void sandbox_panel(Ui& ui);

// The Mobile lab's lower viewport, and the frame that shows when the upper one has the keyboard.
void curve_view(Ui& ui, Area& view);
void mobile_overlay(const Ui& ui, const Area& view);

// Sections that several labs share.
void light_fields(Ui& ui);

void add_body_buttons(Ui& ui);
/// The scene's title, and what to watch for.
void about_section(Ui& ui);
void momentum_readout(const Ui& ui);

}  // namespace carom
