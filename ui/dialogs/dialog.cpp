#include "ui/dialogs/dialog.hpp"

#include <imgui_internal.h>

#include "ui/dialogs/download_name.hpp"
#include "ui/dialogs/file_browser.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {

void Dialogs::show(Ui& ui) {
  if (waiting_.empty()) return;
  const Dialog& dialog = waiting_.front();
  const std::string name = "Dialog " + dialog.title;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::max(1.0F, std::min(ui.px(dialog.width), screen.x - ui.px(16)));
  ImGui::OpenPopup(name.c_str());
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, 0, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(1.0F, screen.y - ui.px(16))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(8));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(18), ui.px(16)});
  const bool is_shown = ImGui::BeginPopupModal(
      name.c_str(), nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  if (!is_shown) return;
  bold_text(ui, dialog.title);
  ImGui::Spacing();
  const bool has_list_open = ImGui::GetCurrentContext()->OpenPopupStack.Size > 1;
  if (has_list_open && ui.input.was_tapped(keys::kEsc)) ImGui::ClosePopupToLevel(1, true);
  if (dialog.body(ui) || (ui.input.was_tapped(keys::kEsc) && !has_list_open)) {
    ImGui::CloseCurrentPopup();
    waiting_.pop_front();
  }
  ImGui::EndPopup();
}

std::optional<std::size_t> button_row(const Ui& ui, const std::vector<std::string_view>& labels) {
  float width = ui.px(92);
  for (const std::string_view label : labels) width = std::max(width, width_of(label) + ui.px(24));
  const float total =
      static_cast<float>(labels.size()) * (width + ImGui::GetStyle().ItemSpacing.x) -
      ImGui::GetStyle().ItemSpacing.x;
  ImGui::Dummy({0, ui.px(4)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, ImGui::GetContentRegionAvail().x - total));
  std::optional<std::size_t> pressed;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (button(ui, labels[i], labels[i], width, i + 1 == labels.size())) pressed = i;
  }
  if (ui.is_navigating) ImGui::SetItemDefaultFocus();
  return pressed;
}

std::optional<std::size_t> dialog_buttons(const Ui& ui,
                                          const std::vector<std::string_view>& labels) {
  const std::optional<std::size_t> pressed = button_row(ui, labels);
  return ui.input.was_tapped(keys::kEnter) ? labels.size() - 1 : pressed;
}

Dialog question(std::string title, std::string message, std::vector<Answer> answers) {
  return {std::move(title), 480,
          [message, answers = std::move(answers)](Ui& ui) {
            ImGui::PushTextWrapPos(0);
            text(message, ui.palette.text);
            ImGui::PopTextWrapPos();
            std::vector<std::string_view> labels(answers.size());
            std::ranges::transform(answers, labels.begin(), &Answer::label);
            const std::optional<std::size_t> pressed = dialog_buttons(ui, labels);
            if (pressed && answers[*pressed].action) answers[*pressed].action();
            return pressed.has_value();
          },
          std::move(message)};
}

void Dialogs::choose_file(FileQuery query) {
  if (query.saves && is_in_browser()) return open(download_name_dialog(std::move(query)));
  chooser_ ? chooser_(std::move(query)) : open(file_browser(std::move(query)));
}

}  // namespace carom
