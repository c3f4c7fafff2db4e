#pragma once

#include "ui/context.hpp"

namespace carom {

/// Which panels are open, and how large, in points.
struct Layout {
  bool shows_lab = true;
  bool shows_inspector = true;
  bool shows_ledger = true;
  float lab_width = 324;
  float inspector_width = 300;
  float outliner_height = 262;
};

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
void status_bar(const Ui& ui, const KeyEcho& echo, const Area& area);

// These fill the current window.
void outliner(Ui& ui);
void inspector(Ui& ui);
void help_page(const Ui& ui);

/// The file's name, or "untitled".
std::string name_of(const Document& document);

}  // namespace carom
