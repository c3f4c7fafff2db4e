#pragma once

#include "ui/context.hpp"

namespace carom {

/// What a student sees in place of the menus: the lesson's title, and the ways out of it.
void lesson_bar(Ui& ui, const Area& area);
/// What a student sees in place of the sidebar: the text, the sliders and the questions.
void lesson_panel(Ui& ui, const Area& area);

/// The sidebar's page on which an experiment is run.
void lesson_page(Ui& ui);

}  // namespace carom
