#pragma once

#include "ui/context.hpp"

// Widgets made from the field descriptions. Pointers are into the scene on screen.

namespace carom {

/// The widget for one value of any kind, if the scene has that value. An empty label takes the
/// field's.
void field(Ui& ui, const std::string& pointer, std::string_view label = {});
/// The same for a choice, as buttons across the whole line with no label.
void choice_bar(Ui& ui, const std::string& pointer);
/// Every member of a record, or every item of a list with ways to add and remove them.
void fields_of(Ui& ui, const std::string& pointer);

/// Position, heading and lens of the document's camera.
void camera_fields(Ui& ui);

}  // namespace carom
