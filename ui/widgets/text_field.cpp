#include "ui/widgets/text_field.hpp"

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

}  // namespace

void live_text_field(std::string_view label, std::string& value, float width,
                     ImGuiInputTextFlags flags) {
  ImGui::SetNextItemWidth(width);
  ImGui::InputText(hidden(label).c_str(), value.data(), value.capacity() + 1,
                   flags | ImGuiInputTextFlags_CallbackResize, grow, &value);
}

bool is_being_typed_in(const Ui& ui, std::string_view label) {
  return ui.fields.typing.contains(ImGui::GetID(hidden(label).c_str()));
}

std::optional<std::string> text_field(Ui& ui, std::string_view label, const std::string& value,
                                      float width, ImGuiInputTextFlags flags) {
  const ImGuiID id = ImGui::GetID(hidden(label).c_str());
  FieldMemory::Typing typing{value, value};
  if (auto kept = ui.fields.typing.extract(id)) typing = std::move(kept.mapped());
  live_text_field(label, typing.text, width, flags);
  if (ImGui::IsItemActive()) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        ui.palette.accent, ImGui::GetStyle().FrameRounding);
    typing.frame = ImGui::GetFrameCount();
    ui.fields.typing[id] = std::move(typing);
    return std::nullopt;
  }
  return typing.text != typing.before ? std::optional(typing.text) : std::nullopt;
}

void focus_next_field(Ui& ui) {
  ImGui::SetKeyboardFocusHere();
  ui.fields.frames_until_focus = 3;
}

}  // namespace carom
