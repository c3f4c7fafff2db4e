#pragma once

#include "ui/context.hpp"

namespace carom {

/// What the status line says of the last key.
struct KeyEcho {
  std::string text;
  double time = -kInfinity;
};

/// `open_file` is called for a recent file.
void menu_bar(Ui& ui, Layout& layout, const std::function<void(const FilePath&)>& open_file);
void tab_bar(Ui& ui, Layout& layout, const Area& area);
void transport_bar(Ui& ui, const Area& area);
void ledger_bar(Ui& ui, const Area& area);
void comparison_bar(Ui& ui, const Area& area);
void plot_panel(Ui& ui, const Area& area);
/// The tools and overlays, and the colour scale, over the view.
void view_tools(Ui& ui, const Area& view);
/// The items of the Add menu.
void add_items(Ui& ui);
void status_bar(const Ui& ui, const KeyEcho& echo, const Area& area);

// These fill the current window.
void outliner(Ui& ui);
void inspector(Ui& ui);
void plate_tree(Ui& ui);
void plate_inspector(Ui& ui);
void event_list(Ui& ui);
void event_details(Ui& ui);
void help_page(const Ui& ui);

/// Keeps the explanation up with the frame on screen, while it is shown.
void update_explanation(Ui& ui);

/// The file's name, or "untitled".
std::string name_of(const Document& document);

}  // namespace carom
