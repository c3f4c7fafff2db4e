#include "ui/widgets/text_field.hpp"

#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/wrapping_field.hpp"

namespace carom {
namespace {

std::string hidden(std::string_view label) {
  return "##" + std::string(label);
}

int grow(ImGuiInputTextCallbackData* data) {
  auto& value = *static_cast<std::string*>(data->UserData);
  value.resize(data->BufTextLen);
  data->Buf = value.data();
  return 0;
}

/// Dim words in the last field, unless it has the keyboard.
void placeholder(const Ui& ui, std::string_view words) {
  if (ImGui::IsItemActive()) return;
  draw_text(
      imgui::vec(imgui::vec(ImGui::GetItemRectMin()) + imgui::vec(ImGui::GetStyle().FramePadding)),
      ui.palette.dim, words);
}

/// Keeps what is typed in the widget that `show` adds, for as long as that has the keyboard.
std::optional<std::string> typed_in(Ui& ui, std::string_view label, const std::string& value,
                                    const std::function<void(FieldMemory::Typing&)>& show) {
  const ImGuiID id = ImGui::GetID(hidden(label).c_str());
  FieldMemory::Typing typing{value, value};
  if (auto kept = ui.fields.typing.extract(id)) typing = std::move(kept.mapped());
  show(typing);
  if (ImGui::IsItemActive()) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        ui.palette.accent, ImGui::GetStyle().FrameRounding);
    typing.frame = ImGui::GetFrameCount();
    ui.fields.typing[id] = std::move(typing);
    return std::nullopt;
  }
  return typing.text != typing.before ? std::optional(typing.text) : std::nullopt;
}

}  // namespace

void live_text_field(std::string_view label, std::string& value, float width,
                     ImGuiInputTextFlags flags) {
  const std::string id = hidden(label);
  flags |= ImGuiInputTextFlags_CallbackResize;
  ImGui::SetNextItemWidth(width);
  ImGui::InputText(id.c_str(), value.data(), value.capacity() + 1, flags, grow, &value);
}

bool is_being_typed_in(const Ui& ui, std::string_view label) {
  return ui.fields.typing.contains(ImGui::GetID(hidden(label).c_str()));
}

std::optional<std::string> text_being_typed(const Ui& ui, std::string_view label) {
  const auto found = ui.fields.typing.find(ImGui::GetID(hidden(label).c_str()));
  return found != ui.fields.typing.end() ? std::optional(found->second.text) : std::nullopt;
}

std::optional<std::string> text_field(Ui& ui, std::string_view label, const std::string& value,
                                      float width, ImGuiInputTextFlags flags) {
  return typed_in(ui, label, value, [&](FieldMemory::Typing& typing) {
    live_text_field(label, typing.text, width, flags);
  });
}

std::optional<std::string> paragraph_field(Ui& ui, std::string_view label, const std::string& value,
                                           float width, bool takes_breaks) {
  return typed_in(ui, label, value, [&](FieldMemory::Typing& typing) {
    wrapping_field(ui, hidden(label), typing, width, takes_breaks);
  });
}

void search_field(Ui& ui, std::string_view label, std::string& value) {
  if (const std::optional<std::string> typed =
          text_field(ui, label, value,
                     ImGui::GetContentRegionAvail().x -
                         (value.empty() ? 0 : ImGui::GetFrameHeight() + ui.px(10))))
    value = *typed;
  if (is_being_typed_in(ui, label)) {
    FieldMemory::Typing& typing = ui.fields.typing[ImGui::GetID(hidden(label).c_str())];
    value = typing.before = typing.text;
  }
  if (value.empty()) return placeholder(ui, std::string(icons::kSearch) + "  Search");
  ImGui::SameLine();
  if (icon_button(ui, icons::kClose, "Clear the search", "List everything.")) value.clear();
}

void focus_next_field(Ui& ui) {
  ImGui::SetKeyboardFocusHere();
  ui.fields.frames_until_focus = 3;
}

}  // namespace carom
