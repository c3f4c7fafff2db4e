#include <fmt/format.h>

#include "core/base/words.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr FieldInfo kSpeed{"",           "Speed",
                           "×",          "Seconds of the scene for each second of yours.",
                           Effect::Look, {0.001, 1000}};

void speed_control(Ui& ui) {
  ImGui::BeginDisabled(ui.bench.tab().step_per_frame);
  command_icon(ui, "slower", icons::kMinus);
  ImGui::SameLine(0, ui.px(2));
  number_fields(ui, kSpeed, std::span(&ui.bench.tab().speed, 1), ui.px(68), false, "");
  ImGui::SameLine(0, ui.px(2));
  command_icon(ui, "faster", icons::kPlus);
  ImGui::EndDisabled();
}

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
       "The change in energy that the other figures do not account for: the solver's own error."},
      {"Collisions", with_commas(frame.tally.pair_impacts + frame.tally.wall_impacts),
       "Impacts since the start, between objects and against walls."},
  };
}

}  // namespace

void transport_bar(Ui& ui, const Area& area) {
  begin_area("Transport", area, ui.palette.panel, {ui.px(12), ui.px(9)});
  if (area.size.x < ui.px(470))
    command_icon(ui, "pause", ui.bench.tab().running ? icons::kPause : icons::kPlay);
  else if (ui.bench.tab().running)
    command_tool(ui, "stop", icons::kPause, ui.px(80));
  else
    command_tool(ui, "start", icons::kPlay, ui.px(80), true);
  for (const auto& [id, icon] :
       {std::pair("step", icons::kStep), {"restart", icons::kRestart}, {"reset", icons::kReset}}) {
    ImGui::SameLine();
    if (area.size.x < ui.px(600))
      command_icon(ui, id, icon);
    else
      command_tool(ui, id, icon);
  }
  ImGui::SameLine(0, ui.px(16));
  speed_control(ui);
  const std::string clock = fmt::format("t = {:.3f} s", ui.scene().time);
  ImGui::SameLine(0, ui.px(16));
  ImGui::AlignTextToFramePadding();
  bold_text(ui, clock);
  ImGui::End();
}

void ledger_bar(Ui& ui, const Area& area) {
  begin_area("Ledger", area, ui.palette.panel, {ui.px(12), ui.px(2)});
  const std::vector<Figure> figures = figures_of(ui.bench.document().frame());
  const float column =
      std::max(ui.px(86), ImGui::GetContentRegionAvail().x / static_cast<float>(figures.size()));
  float x = ImGui::GetCursorPosX();
  for (const Figure& figure : figures) {
    if (x + ui.px(80) > area.size.x) break;
    ImGui::SetCursorPos({std::round(x), ui.px(2)});
    ImGui::BeginGroup();
    text(figure.label, ui.palette.dim);
    text(figure.value, ui.palette.text);
    ImGui::EndGroup();
    tooltip(ui, figure.label, figure.help);
    x += column;
  }
  ImGui::End();
}

}  // namespace carom
