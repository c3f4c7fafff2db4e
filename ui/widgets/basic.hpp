#pragma once

#include "core/base/words.hpp"
#include "ui/context.hpp"
#include "ui/widgets/areas.hpp"

// Users' text goes through these, never through a format string or a widget's label.

namespace carom {

void text(std::string_view words, ImU32 color);
void bold_text(const Ui& ui, std::string_view words);
/// Dim, wrapped text.
void note(const Ui& ui, std::string_view words);
void paragraph(std::string_view words, ImU32 color);
float width_of(std::string_view words);
/// With a line break in place of each space at which a line of that width must end.
std::string wrapped_at_spaces(std::string_view words, float width);
void draw_text(const ImVec2& at, ImU32 color, std::string_view words);

/// Text on a patch of its own, over the view. Returns the patch's size.
Vec2 draw_label(const Ui& ui, const Vec2& corner, std::string_view words, ImU32 color = 0);

/// For the last item, after a short wait.
void tooltip(const Ui& ui, std::string_view title, std::string_view help);

/// A heading that folds what follows. Returns whether it is open.
bool section(const Ui& ui, const char* title, bool open_at_first = true);

/// Begins a row with its label, and returns the width left for its widget.
float row_label(const Ui& ui, std::string_view label, std::string_view unit = {});
void readout(const Ui& ui, std::string_view label, std::string_view value, std::string_view help);

/// The width of one of `count` equal widgets that fill `total`.
float share_of(float total, int count);

/// A button that shows `face`, and that tests know by `label`. A width of 0 fits the face.
bool button(const Ui& ui, std::string_view face, std::string_view label, float width = 0,
            bool is_lit = false);
bool icon_button(const Ui& ui, const char* icon, std::string_view label, std::string_view help,
                 bool is_lit = false);

bool drop_down(const Ui& ui, std::string_view label, const std::vector<Choice>& choices,
               std::size_t& chosen, float width);
/// A row of buttons of which one is lit, or a drop-down list where they would not fit.
bool choice_widget(const Ui& ui, std::string_view label, const std::vector<Choice>& choices,
                   std::size_t& chosen, float width);

/// One of a row of pages, underlined if it is the one on show.
bool page_tab(const Ui& ui, std::string_view label, const ImVec2& size, bool is_current);
/// A line in a list, showing `face` as plain text.
bool list_row(const Ui& ui, std::string_view face, bool is_selected, ImU32 dot = 0,
              ImGuiSelectableFlags flags = 0);

std::string shown_vector(const Vec3& vector, int decimals = 3);

}  // namespace carom
