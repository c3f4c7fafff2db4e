#pragma once

#include "ui/context.hpp"

namespace carom {

/// The menus, the labs' tabs and the search, along the top.
void top_bar(Ui& ui);
float top_bar_height(const Ui& ui);
/// The strip of tools beside the scene.
void tool_strip(Ui& ui, const Area& area);
/// The buttons for framing, overlays and views, over a corner of the scene.
void view_buttons(Ui& ui, const Area& view);
/// The energy in figures, with its top left at `corner`.
void ledger_card(Ui& ui, const Vec2& corner);
/// These two return the height that they took, which is 0 if there is nothing to show.
float measures_card(Ui& ui, const Vec2& corner);
float stopwatch_card(Ui& ui, const Vec2& corner);
/// The readouts in columns, cut from the top of a small view.
void measures_strip(Ui& ui, Area& view);
/// The title, the banners and a button for each control, over the scene.
void game_overlay(Ui& ui, const Area& view);
/// Takes a strip off the top of the view for the scene's title and description.
void caption(Ui& ui, Area& view);
void assignment_bar(Ui& ui, const Area& area);
void comparison_bar(Ui& ui, const Area& area);
void plot_panel(Ui& ui, const Area& area);

// These fill the current window or menu.
void add_items(Ui& ui);
void camera_items(Ui& ui);
void selection_items(Ui& ui);
void inspector(Ui& ui);
/// Its fields for a cloth or a soft solid.
void soft_inspector(Ui& ui, std::size_t soft);
/// Add a measure or a graph of the selection.
void measuring_buttons(Ui& ui);
void plate_inspector(Ui& ui);
void event_list(Ui& ui);
void event_details(Ui& ui);
void help_page(const Ui& ui);

/// Whether the inspector has anything to show.
bool has_selection(const Ui& ui);
/// Keeps the explanation up with the frame on screen, while it is shown.
void update_explanation(Ui& ui);
/// The file's name, or "untitled".
std::string name_of(const Document& document);

}  // namespace carom
