#pragma once

#include "ui/context.hpp"

namespace carom {

/// Shows `value` until the user types in it, and returns what they typed once they press Enter or
/// leave, if it differs.
std::optional<std::string> text_field(Ui& ui, std::string_view label, const std::string& value,
                                      float width, ImGuiInputTextFlags flags = 0);
/// The same for prose, which is wrapped and has all the lines that it needs. Esc keeps what was
/// typed. Enter begins a new line if it `takes_breaks`, and Ctrl+Enter does otherwise.
std::optional<std::string> paragraph_field(Ui& ui, std::string_view label, const std::string& value,
                                           float width, bool takes_breaks);
bool is_being_typed_in(const Ui& ui, std::string_view label);
std::optional<std::string> text_being_typed(const Ui& ui, std::string_view label);

/// A field that changes `value` at every key.
void live_text_field(std::string_view label, std::string& value, float width,
                     ImGuiInputTextFlags flags = 0);

/// One that fills the line, changes `value` at every key, and keeps the keys from the lab
/// meanwhile.
void search_field(Ui& ui, std::string_view label, std::string& value);
/// Gives the keyboard to the next field, holding keys back until it has arrived.
void focus_next_field(Ui& ui);

}  // namespace carom
