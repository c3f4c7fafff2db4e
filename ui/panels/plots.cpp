#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/export/tables.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/panels/panels.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/chart.hpp"

namespace carom {
namespace {

template <class Enumeration>
void choose(const Ui& ui, std::string_view label, const std::vector<Choice>& choices,
            Enumeration& value, float width) {
  auto chosen = static_cast<std::size_t>(value);
  choice_widget(ui, label, choices, chosen, width);
  value = static_cast<Enumeration>(chosen);
}

void save_chart(Ui& ui, const Chart& chart) {
  const FilePath name =
      fmt::format("{}.csv", plot_choices()[static_cast<std::size_t>(ui.plot.kind)].name);
  ui.dialogs.choose_file({"Save the graph's numbers",
                          true,
                          {".csv"},
                          ui.bench.document().file().value_or("").parent_path() / name,
                          [&bench = ui.bench, chart](const FilePath& path) {
                            if (bench.attempt([&] { write_chart(chart, path); }))
                              bench.inform("Saved " + printable(path.filename().string()));
                          }});
}

}  // namespace

void plot_panel(Ui& ui, const Area& area) {
  begin_area("Plot panel", area, ui.palette.panel, {ui.px(12), ui.px(4)});
  choose(ui, "Plot", plot_choices(), ui.plot.kind,
         std::min(ui.px(390), 0.62F * ImGui::GetContentRegionAvail().x));
  if (ui.plot.kind == PlotKind::Object) {
    ImGui::SameLine();
    choose(ui, "Quantity", quantity_choices(), ui.plot.quantity, ui.px(140));
  }
  ui.plot.object = ui.selection().primary();
  const Chart chart = chart_of(ui.plot, ui.bench.document().history(), ui.scene());
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - ui.px(96));
  ImGui::BeginDisabled(chart.xs.empty());
  if (button(ui, "Save data…", "Save data", ui.px(86))) save_chart(ui, chart);
  tooltip(ui, "Save data", "Write these numbers as CSV.");
  ImGui::EndDisabled();
  const std::optional<double> held =
      chart_widget(ui, chart, imgui::vec(ImGui::GetContentRegionAvail()),
                   chart.is_over_time() ? std::optional(ui.scene().time) : std::nullopt);
  if (held && chart.is_over_time() && *held != ui.scene().time) scrub_to(ui, *held);
  ImGui::End();
}

}  // namespace carom
