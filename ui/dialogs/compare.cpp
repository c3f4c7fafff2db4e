#include <fmt/format.h>

#include <sstream>

#include "core/base/words.hpp"
#include "core/check/judge.hpp"
#include "core/scene/solids.hpp"
#include "core/view/framing.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// Goes on from the other program's own last good state, since by then chaos may have parted the
/// reference from it.
void go_to_difference(Workbench& bench) {
  const Comparison& comparison = *bench.tab().comparison;
  const Difference& difference = *comparison.verdict.difference;
  bench.tab().running = false;
  bench.document().restart_from(comparison.before_difference.value_or(comparison.start));
  bench.document().seek(difference.time);
  bench.document().selection.select(difference.object);
  const Vec3& place = difference.expected.position;
  const double reach =
      placed(comparison.start, *object_with(comparison.start, difference.object)).collider.radius +
      std::min(1.0, distance(place, difference.found.position));
  if (std::isfinite(reach))
    bench.document().camera = framing(
        std::array{Sphere{matrix_from_angles(comparison.start.box.rotation) * place, reach}},
        bench.document().camera, bench.tab().view_size, 0.3);
}

Dialog report_dialog(const Comparison& comparison) {
  return {comparison.name, 820, [](Ui& ui) {
            const Comparison& shown = *ui.bench.tab().comparison;
            ImGui::PushTextWrapPos(0);
            text(summary_of(shown), ui.palette.text);
            std::istringstream lines(details_of(shown));
            for (std::string label, rest; lines >> label && std::getline(lines, rest);) {
              text(label, ui.palette.dim);
              ImGui::SameLine(ui.px(100));
              text(trimmed(rest), ui.palette.text);
            }
            ImGui::PopTextWrapPos();
            const std::optional<std::size_t> pressed =
                shown.verdict.difference ? dialog_buttons(ui, {"Close", "Go there"})
                                         : dialog_buttons(ui, {"Close"});
            if (pressed == 1U) go_to_difference(ui.bench);
            return pressed.has_value();
          }};
}

}  // namespace

Dialog comparing_dialog(const Ui& ui, const FilePath& path) {
  return progress_dialog("Compare", [path, start = ui.bench.document().draft().opening,
                                     judge = std::shared_ptr<Judge>()](Ui& in) mutable {
    if (!judge)
      judge = std::make_shared<Judge>(printable(path.filename().string()), start,
                                      [&] { return read_file(path); });
    const double share = judge->step();
    if (share < 1) return share;
    const Comparison& comparison = judge->comparison();
    if (comparison.verdict.result == Judgement::Result::Unreadable)
      throw InputError(at_source(comparison.name), Problem::Value, comparison.verdict.reason);
    in.bench.tab().comparison = std::make_shared<const Comparison>(comparison);
    in.bench.tab().compared_revision = in.bench.document().physics_revision();
    in.bench.tab().running = false;
    in.bench.document().restart();
    in.dialogs.open(report_dialog(comparison));
    return share;
  });
}

void choose_trajectory(Ui& ui) {
  ui.dialogs.choose_file(
      {"Compare a trajectory",
       false,
       {".csv", ".tsv", ".txt"},
       ui.bench.document().file().value_or("").parent_path() / "",
       [&ui](const FilePath& path) { ui.dialogs.open(comparing_dialog(ui, path)); }});
}

void comparison_bar(Ui& ui, const Area& area) {
  const std::shared_ptr<const Comparison> comparison = ui.bench.tab().comparison;
  const Judgement::Result result = comparison->verdict.result;
  begin_area("Comparison", area, ui.palette.panel, {ui.px(10), ui.px(6)});
  if (icon_button(ui, icons::kClose, "Close comparison", "Put the ghosts away."))
    ui.bench.tab().comparison.reset();
  ImGui::SameLine();
  if (button(ui, "Report", "Report")) ui.dialogs.open(report_dialog(*comparison));
  if (comparison->verdict.difference) {
    ImGui::SameLine();
    if (button(ui, "Go there", "Go there")) go_to_difference(ui.bench);
    tooltip(ui, "Go there",
            "Start the reference from the other program's last good sample, and stop at the first "
            "difference.");
  }
  ImGui::SameLine();
  text(fmt::format("{} {}", comparison->name, summary_of(*comparison)),
       result == Judgement::Result::Pass      ? ui.palette.text
       : result == Judgement::Result::Differs ? ui.palette.error
                                              : ui.palette.warning);
  ImGui::End();
}

}  // namespace carom
