#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/check/grading/marks.hpp"
#include "core/check/judge.hpp"
#include "core/scene/solids.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/assignments.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_actions.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// Goes on from the other program's own last good state, since by then chaos may have parted the
/// reference from it.
void go_to_difference(Workbench& bench) {
  const Comparison& comparison = *bench.tab().comparison;
  const Difference& difference = *comparison.judgement.difference;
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

Dialog report_dialog(const Tab& tab, const std::string& name, Finding finding, bool has_place) {
  std::string title = name;
  if (const std::optional<OpenPart>& open = tab.document->part()) {
    const AssignmentPart& part = open->assignment->parts[open->index];
    finding.details = details_with_hint(part, finding);
    title = fmt::format("{}: {} of {} points for {}", name,
                        points_text(finding.verdict == Verdict::Pass ? part.points : 0),
                        points_text(part.points), printable(part.name));
  }
  return {title, 820,
          [finding, has_place](Ui& ui) {
            paragraph(finding.summary, ui.palette.text);
            for (const Finding::Detail& detail : finding.details) {
              text(detail.label, ui.palette.dim);
              ImGui::SameLine(ui.px(100));
              paragraph(detail.text,
                        detail.text == finding.mistake ? ui.palette.warning : ui.palette.text);
            }
            const std::optional<std::size_t> pressed =
                has_place ? dialog_buttons(ui, {"Close", "Go there"})
                          : dialog_buttons(ui, {"Close"});
            if (pressed == 1U) go_to_difference(ui.bench);
            return pressed.has_value();
          },
          finding.summary + "\n" + details_text(finding.details), true};
}

/// Marks ask more of a trajectory than agreement.
Finding finding_in(const Tab& tab) {
  return tab.document->part() ? finding_for_marks(*tab.comparison) : finding_of(*tab.comparison);
}

Dialog report_dialog(const Tab& tab) {
  const std::optional<Difference>& difference = tab.comparison->judgement.difference;
  Finding finding = finding_in(tab);
  if (tab.document->part() && difference && difference->sample == 0)
    finding.details.push_back(
        {"seed", fmt::format("These starts are from seed {}. Task has a field for another.",
                             tab.document->part()->assignment->seed)});
  return report_dialog(tab, tab.comparison->name, std::move(finding), difference.has_value());
}

Dialog comparing_dialog(const Ui& ui, const std::string& name, const std::string& bytes) {
  return progress_dialog("Compare", [name, bytes, start = ui.bench.document().draft().opening,
                                     judge = std::shared_ptr<Judge>()](Ui& in) mutable {
    if (!judge) {
      judge = std::make_shared<Judge>(name, start, [&] { return bytes; });
      if (in.bench.document().part()) judge->stop_at_duration();
    }
    const double share = judge->step();
    if (share < 1) return share;
    const Comparison& comparison = judge->comparison();
    if (comparison.judgement.verdict == Verdict::Unreadable)
      throw InputError(at_source(comparison.name), Problem::Value, comparison.judgement.reason);
    in.bench.tab().comparison = std::make_shared<const Comparison>(comparison);
    in.bench.tab().compared_revision = in.bench.document().physics_revision();
    in.bench.tab().running = false;
    in.bench.document().restart();
    in.dialogs.open(report_dialog(in.bench.tab()));
    return share;
  });
}

Dialog table_dialog(const std::string& name, std::string_view kind, const std::string& bytes) {
  return progress_dialog("Compare", [=](Ui& in) {
    const Scene& start = in.bench.document().draft().opening;
    in.dialogs.open(report_dialog(in.bench.tab(), name,
                                  judge_table(kind, start, end_of(start).scene, bytes), false));
    return 1.0;
  });
}

}  // namespace

void compare_file(Ui& ui, const FilePath& path) {
  const std::string name = printable(path.filename().string());
  ui.bench.tab().comparison.reset();  // or its verdict would be taken for this file's
  try {
    const std::string bytes = read_file(path);
    const std::string_view table = table_kind_of(bytes);
    const auto compare = [&ui, name, bytes, table] {
      ui.bench.restore_part([&ui, name, bytes, table] {
        ui.dialogs.open(table.empty() ? comparing_dialog(ui, name, bytes)
                                      : table_dialog(name, table, bytes));
      });
    };
    const std::optional<OpenPart> open = ui.bench.document().part();
    if (!open) return compare();
    const std::size_t part = table.empty() ? part_begun_by(*open->assignment, bytes, open->index)
                                           : part_tabled_by(*open->assignment, bytes, open->index);
    part == open->index ? compare() : ui.files.open_part(open->assignment, part, compare);
  } catch (const InputError& error) {
    ui.dialogs.open(
        question("Compare failed", fmt::format("{}: {}", name, error.what()), {{"Close"}}));
  }
}

void choose_trajectory(Ui& ui) {
  ui.dialogs.choose_file({"Compare a trajectory",
                          false,
                          {".csv", ".tsv", ".txt"},
                          ui.bench.document().file().value_or("").parent_path() / "",
                          [&ui](const FilePath& path) { compare_file(ui, path); }});
}

void comparison_bar(Ui& ui, const Area& area) {
  const std::shared_ptr<const Comparison> comparison = ui.bench.tab().comparison;
  const Finding finding = finding_in(ui.bench.tab());
  const Verdict result = finding.verdict;
  begin_area("Comparison", area, ui.palette.panel, {ui.px(10), ui.px(6)});
  if (icon_button(ui, icons::kClose, "Close comparison",
                  "Stop showing the file that was compared."))
    ui.bench.tab().comparison.reset();
  ImGui::SameLine();
  if (button(ui, "Report", "Report") && ui.bench.tab().comparison)
    ui.dialogs.open(report_dialog(ui.bench.tab()));
  if (comparison->judgement.difference) {
    ImGui::SameLine();
    if (button(ui, "Go there", "Go there")) go_to_difference(ui.bench);
    tooltip(ui, "Go there",
            "Start the reference from the other program's last good sample, and stop at the first "
            "difference.");
  }
  ImGui::SameLine();
  const std::optional<Difference>& difference = comparison->judgement.difference;
  const std::string whole = fmt::format("{} {}", comparison->name, finding.summary);
  text(difference && !difference->mistake.empty()
           ? fmt::format("{}: {}", comparison->name, difference->mistake)
           : whole,
       result == Verdict::Pass      ? ui.palette.accent
       : result == Verdict::Differs ? ui.palette.error
                                    : ui.palette.warning);
  tooltip(ui, name_of(result), whole);
  ImGui::End();
}

}  // namespace carom
