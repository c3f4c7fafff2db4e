#include "core/lesson/narration.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
void ledger_card(Ui& ui, const Vec2& corner) {
  begin_card(ui, "Ledger", corner, {0, 0}, {ui.px(10), ui.px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(2)});
  for (const Readout& figure : ledger_of(ui.bench.document().frame(), ui.language)) {
    text(figure.label, ui.palette.dim);
    tooltip(ui, figure.label, figure.help);
    ImGui::SameLine(ui.px(176) - width_of(figure.value));
    text(figure.value, ui.palette.text);
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace carom
