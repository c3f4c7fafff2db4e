#pragma once

#include "ui/context.hpp"

namespace carom {

/// Fills the current window with the panel of the lab on show.
void lab_panel(Ui& ui);

void viewer_panel(Ui& ui);
void collisions_panel(Ui& ui);
void forces_panel(Ui& ui);
void springs_panel(Ui& ui);
void mobile_panel(Ui& ui);
void sandbox_panel(Ui& ui);

/// The Mobile lab's lower viewport.
void curve_editor(Ui& ui, const Area& area);
/// The tree of plates, for the outliner, and the selected plate, for the inspector.
void plate_tree(Ui& ui);
void plate_inspector(Ui& ui);

// Sections that several labs share.
void light_fields(Ui& ui);
void handout_look_fields(Ui& ui);
void add_body_buttons(Ui& ui);
void camera_section(Ui& ui);
void momentum_readout(const Ui& ui);

}  // namespace carom
