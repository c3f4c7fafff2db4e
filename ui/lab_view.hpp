#pragma once

#include "ui/context.hpp"

namespace carom {

/// What a lab adds to the window.
struct LabView {
  std::string_view lab;
  /// Fills the current window.
  void (*panel)(Ui&) = nullptr;
  /// Takes a strip off the foot of the scene's view, if it wants one, and draws in it.
  void (*lower_view)(Ui&, Area& view) = nullptr;
  /// Draws over the scene's view.
  void (*overlay)(const Ui&, const Area& view) = nullptr;
  /// Whether its panel has the selected body's fields, so that the inspector need not.
  bool inspects_bodies = false;
};

/// Of the lab on show. Defined in ui/labs.
LabView lab_view(const Ui& ui);

}  // namespace carom
