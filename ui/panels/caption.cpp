#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {

void caption(Ui& ui, Area& view) {
  constexpr std::size_t kMostBytes = 600;
  const std::string title = printable(ui.scene().title, kMostBytes / 4);
  const std::string words = printable(ui.scene().description, kMostBytes);
  if (title.empty() && words.empty()) return;
  const ImVec2 padding(ui.px(16), ui.px(9));
  const float wrap = static_cast<float>(view.size.x) - ui.px(72);
  const float height =
      2 * padding.y + (title.empty() ? 0 : ImGui::GetTextLineHeightWithSpacing()) +
      (words.empty() ? 0 : ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap).y);
  begin_area("Caption strip", cut(view, Side::Top, height), ui.palette.panel, padding);
  border(ui, Side::Bottom);
  if (!title.empty()) bold_text(ui, title);
  ImGui::PushTextWrapPos(padding.x + wrap);
  text(words, ui.palette.text);
  ImGui::PopTextWrapPos();
  ImGui::SetCursorPos({wrap + ui.px(36), ui.px(5)});
  if (icon_button(ui, icons::kClose, "Hide the caption", "The Caption button brings it back."))
    ui.shows_caption = false;
  ImGui::End();
}

}  // namespace carom
