#pragma once

#include "ui/context.hpp"

// Widgets made from the field descriptions. Pointers are into the scene on screen.

namespace carom {

/// The widget for one value of any kind, if the scene has that value. An empty label takes the
/// field's.
void field(Ui& ui, const std::string& pointer, std::string_view label = {});
/// The same for a single value, filling the rest of the line with no label.
void bare_field(Ui& ui, const std::string& pointer);
/// Every member of a record, or every item of a list with ways to add and remove them.
void fields_of(Ui& ui, const std::string& pointer);

/// Those members of a record that `is_wanted` picks.
void fields_of(Ui& ui, const std::string& pointer,
               const std::function<bool(const Field&)>& is_wanted);
/// A flag as a checkbox with its label after it, to share a line with others.
void switch_field(Ui& ui, const std::string& pointer, std::string_view label);
/// Whether values of a type have parts that are shown one under another.
bool is_compound(const Type& type);
/// Whether it is a tuple whose items need a row each.
bool has_item_rows(View value);

/// The camera's position, and its yaw, pitch and roll, on two lines.
void camera_pose_fields(Ui& ui);
/// Position, heading and lens of the document's camera.
void camera_fields(Ui& ui);

}  // namespace carom
