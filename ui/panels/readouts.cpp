#include <fmt/format.h>

#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

struct Figure {
  std::string_view label;
  std::string value;
  std::string_view help;
};

std::string joules(double energy, int digits = 5) {
  while (digits > 1 && shown_number(energy, digits).size() > 8) --digits;
  return shown_number(energy, digits) + " J";
}

std::vector<Figure> figures_of(const Frame& frame) {
  const Measures& now = frame.measures;
  return {
      {"Kinetic", joules(now.kinetic), "The energy of motion and spin."},
      {"Potential", joules(now.potential),
       "The energy of position, under gravity, wells and sources."},
      {"Elastic", joules(now.elastic), "The energy held in links and the platform."},
      {"Dissipated", joules(frame.tally.dissipated),
       "Lost since the start to impacts, friction, drag and snapping."},
      {"Input", joules(frame.tally.input),
       "Put in since the start by edits, thrust, moved locks and wrapping round."},
      {"Error", joules(frame.energy_error(), 2),
       "The change in energy that the other figures do not account for: the error of the "
       "computation."},
      {"Collisions", with_commas(frame.tally.pair_impacts + frame.tally.wall_impacts),
       "Impacts since the start, between objects and against walls."},
  };
}

}  // namespace

void ledger_card(Ui& ui, const Vec2& corner) {
  begin_card(ui, "Ledger", corner, {0, 0}, {ui.px(10), ui.px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(2)});
  for (const Figure& figure : figures_of(ui.bench.document().frame())) {
    text(figure.label, ui.palette.dim);
    tooltip(ui, figure.label, figure.help);
    ImGui::SameLine(ui.px(176) - width_of(figure.value));
    text(figure.value, ui.palette.text);
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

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
