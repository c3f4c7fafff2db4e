#pragma once

#include "ui/context.hpp"

namespace carom {

/// Fills the current window with the panel of the lab on show.
void lab_panel(Ui& ui);

void viewer_panel(Ui& ui);
void sandbox_panel(Ui& ui);

// Sections that several labs share.
void light_fields(Ui& ui);
void look_section(Ui& ui);
void camera_section(Ui& ui);
void momentum_readout(const Ui& ui);

}  // namespace carom
