#include <fmt/format.h>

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
  const Totals& now = frame.totals;
  return {
      {"Kinetic", joules(now.kinetic), "The energy of motion and spin."},
      {"Potential", joules(now.potential),
       "The energy of position, under gravity, wells, sources and forces between objects."},
      {"Elastic", joules(now.elastic), "The energy held in links, springs and the platform."},
      {"Dissipated", joules(frame.tally.dissipated),
       "Lost since the start to impacts, friction, drag, dampers and snapping."},
      {"Input", joules(frame.tally.input),
       "Put in since the start by edits, thrust, motors, formula forces, hot walls, moved locks "
       "and wrapping round."},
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

}  // namespace carom
