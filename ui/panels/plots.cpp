#include <fmt/format.h>

#include "ui/panels/graphs.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// The scene's own graphs come first, if it has any.
void choose_plot(Ui& ui) {
  std::vector<Choice> choices = plot_choices();
  const std::size_t own = ui.scene().graphs.empty() ? 0 : 1;
  if (own > 0)
    choices.insert(choices.begin(), {"", "Graphs", "Those that are saved in this scene."});
  std::size_t chosen =
      own > 0 && ui.shows_own_graphs ? 0 : own + static_cast<std::size_t>(ui.plot.kind);
  choice_widget(ui, "Plot", choices, chosen,
                std::min(ui.px(own > 0 ? 450 : 390), 0.62F * ImGui::GetContentRegionAvail().x));
  ui.shows_own_graphs = chosen < own;
  if (chosen >= own) ui.plot.kind = static_cast<PlotKind>(chosen - own);
}

void usual_plot(Ui& ui) {
  PlotRequest& plot = ui.plot;
  if (auto chosen = static_cast<std::size_t>(plot.quantity); plot.kind == PlotKind::Object) {
    ImGui::SameLine();
    choice_widget(ui, "Quantity", quantity_choices(), chosen, ui.px(140));
    plot.quantity = static_cast<Quantity>(chosen);
  }
  plot.object = ui.selection().primary();
  const std::string name(plot_choices()[static_cast<std::size_t>(plot.kind)].name);
  chart_pane(ui, chart_of(plot, ui.bench.document().history(), ui.scene()),
             imgui::vec(ImGui::GetContentRegionAvail()),
             fmt::format("{} {}", name, static_cast<int>(plot.quantity)), name);
}

}  // namespace

void plot_panel(Ui& ui, const Area& area) {
  begin_area("Plot panel", area, ui.palette.panel, {ui.px(12), ui.px(4)});
  const bool is_lesson = ui.bench.shows_lesson() && !ui.scene().graphs.empty();
  if (!is_lesson) choose_plot(ui);
  is_lesson || ui.shows_own_graphs ? own_graphs(ui) : usual_plot(ui);
  ImGui::End();
}

}  // namespace carom
