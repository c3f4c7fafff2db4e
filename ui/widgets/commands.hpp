#pragma once

#include "ui/context.hpp"

// Widgets that show and run an entry of the command table.

namespace carom {

/// A key's name as the window shows it: in script for l, which the font draws like I.
std::string shown_key(Key key);
/// "Tab or Space"
std::string keys_text(const Command& command);

/// A button with the command's label, or `face`, and its first key. A width of 0 fits them.
void command_button(Ui& ui, std::string_view id, float width = 0, std::string_view face = {});
/// Equal buttons that fill the line.
void command_row(Ui& ui, std::initializer_list<std::string_view> ids);
/// Equal buttons with faces of their own: pairs of id and face.
void command_faces(Ui& ui,
                   std::initializer_list<std::pair<std::string_view, std::string_view>> buttons,
                   float total = 0);
void command_icon(Ui& ui, std::string_view id, const char* icon);
/// A button with an icon before the label, and no key.
void command_tool(Ui& ui, std::string_view id, const char* icon, float width = 0,
                  bool is_lit = false);
/// An icon over a short name, for the strip of tools.
void command_tile(Ui& ui, std::string_view id, const char* icon, std::string_view name);
bool tile(const Ui& ui, const char* icon, std::string_view name, std::string_view label,
          bool is_lit);
void command_checkbox(Ui& ui, std::string_view id);
void command_menu_item(Ui& ui, std::string_view id, std::string_view suffix = {});
/// An empty id is a separator.
void command_menu_items(Ui& ui, std::initializer_list<std::string_view> ids);

}  // namespace carom
