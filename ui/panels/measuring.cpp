#include <fmt/format.h>

#include "core/lesson/narration.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/graphs.hpp"
#include "core/workbench/experiments.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

void measure_items(Ui& ui) {
  const MeasuredThing thing = measured_thing(ui.bench);
  const Scene sample{.measures = {Measure()}};
  const std::vector<Choice>& takes = find_value(view_of(sample), "/measures/0/take")->type->choices;
  for (const FormulaVariable* variable : thing.variables) {
    if (!ImGui::BeginMenu(std::string(variable->label).c_str())) continue;
    for (std::size_t i = 0; i < takes.size(); ++i) {
      const bool is_first = static_cast<Take>(i) == Take::First;
      if (is_first && thing.subject != Subject::OfObject) continue;
      if (ImGui::MenuItem(is_first ? "At its first impact" : std::string(takes[i].label).c_str()))
        add_measure(ui.bench, thing, *variable, static_cast<Take>(i));
      if (!is_first) tooltip(ui, takes[i].label, takes[i].help);
    }
    ImGui::EndMenu();
  }
}

void sampled_graph_items(Ui& ui, const MeasuredThing& thing) {
  const bool has_slider = std::ranges::any_of(
      ui.scene().parameters, [](const Parameter& each) { return each.range.has_value(); });
  for (const auto& [label, add] : {std::pair("Spectrum of", &add_spectrum),
                                   {"Poincaré section of", &add_section},
                                   {"Bifurcations of", &add_bifurcation}}) {
    if (!ImGui::BeginMenu(label, add != &add_bifurcation || has_slider)) continue;
    for (const FormulaVariable* variable : thing.variables)
      if ((add != &add_section || rate_of(thing.subject, variable->name) != variable->name) &&
          ImGui::MenuItem(fmt::format("{}##{}", variable->label, label).c_str()))
        add(ui.bench, thing, *variable);
    ImGui::EndMenu();
  }
}

void graph_items(Ui& ui) {
  const MeasuredThing thing = measured_thing(ui.bench);
  if (thing.subject == Subject::OfObject || thing.subject == Subject::OfGroup) {
    if (ImGui::MenuItem(thing.subject == Subject::OfGroup ? "Histogram of speeds"
                                                          : "Path, y against x"))
      add_overview(ui.bench, thing);
  }
  if (thing.subject == Subject::OfScene && ImGui::MenuItem("Energy bars"))
    add_energy_bars(ui.bench);
  sampled_graph_items(ui, thing);
  ImGui::Separator();
  for (const FormulaVariable* variable : thing.variables)
    if (ImGui::MenuItem(std::string(variable->label).c_str()))
      add_graph(ui.bench, thing, *variable);
}

void measure_label(Ui& ui, std::size_t index) {
  const Measure& measure = ui.scene().measures[index];
  const View take = *find_value(view_of(ui.scene()), child_pointer("/measures", index) + "/take");
  text(label_of(measure), ui.palette.dim);
  tooltip(ui, measure.name,
          fmt::format("{}\n{}", printable(measure.formula.text, 300),
                      take.type->choices[static_cast<std::size_t>(measure.take)].help));
  if (ImGui::IsItemClicked() && !ui.bench.shows_lesson())
    ui.selection() = Selection::of_parts({child_pointer("/measures", index)});
}

void stopwatch_row(Ui& ui, SceneStopwatch& watch) {
  const double now = ui.scene().time;
  const bool is_timing = watch.is_timing();
  ImGui::AlignTextToFramePadding();
  bold_text(ui, with_decimal_mark(fmt::format("{:.3f} s", watch.reading(now)),
                                  ui.language.decimal_mark()));
  ImGui::SameLine(ui.px(84));
  if (button(ui, ui.language.translated(is_timing ? "Stop" : "Start"),
             is_timing ? "Stop the watch" : "Start the watch",
             ui.px(ui.language.code() == "en" ? 52 : 84)))
    watch.press(now);
  ImGui::SameLine();
  if (icon_button(ui, icons::kClose, "Put the stopwatch away", ""))
    ui.bench.tab().stopwatch.reset();
}

}  // namespace

void measuring_buttons(Ui& ui) {
  const float width = share_of(ImGui::GetContentRegionAvail().x, 2);
  if (button(ui, fmt::format("{}  Measure…", icons::kGauge), "Measure", width))
    ImGui::OpenPopup("Measures");
  tooltip(ui, "Measure",
          "Add a measure of what is selected. With nothing selected, it measures the whole scene.");
  ImGui::SameLine();
  if (button(ui, fmt::format("{}  Graph…", icons::kGraph), "Graph", width))
    ImGui::OpenPopup("Graphs");
  tooltip(ui, "Graph",
          "Add a graph of what is selected, or with nothing selected of the whole scene.");
  popup(ui, "Measures", measure_items);
  popup(ui, "Graphs", graph_items);
}

float measures_card(Ui& ui, const Vec2& corner) {
  const Frame& frame = ui.bench.document().frame();
  const SharedList<Measure>& measures = frame.scene.measures;
  if (measures.empty()) return 0;
  const std::vector<Readout> readouts = readouts_of(frame, ui.language);
  float labels = 0;
  for (const Measure& measure : measures) labels = std::max(labels, width_of(label_of(measure)));
  begin_card(ui, "Readouts", corner, {0, 0}, {ui.px(10), ui.px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(2)});
  for (std::size_t i = 0; i < measures.size(); ++i) {
    measure_label(ui, i);
    const std::string& value = readouts[i].value;
    ImGui::PushFont(ui.fonts.bold);
    ImGui::SameLine(labels + ui.px(20) + std::max(0.0F, ui.px(104) - width_of(value)));
    text(value, ui.palette.text);
    ImGui::PopFont();
  }
  ImGui::PopStyleVar();
  return end_card(ui);
}

void measures_strip(Ui& ui, Area& view) {
  constexpr float kLeastColumn = 110;  // points
  constexpr std::size_t kMostRows = 2;
  const Frame& frame = ui.bench.document().frame();
  const std::size_t count = frame.scene.measures.size();
  if (count == 0) return;
  const std::vector<Readout> readouts = readouts_of(frame, ui.language);
  const std::size_t columns = std::clamp<std::size_t>(
      static_cast<std::size_t>(view.size.x / ui.px(kLeastColumn)), 1, count);
  const std::size_t rows = std::min((count + columns - 1) / columns, kMostRows);
  begin_area("Readouts strip", cut(view, Side::Top, ui.px(6 + 36 * static_cast<float>(rows))),
             ui.palette.panel, {ui.px(10), ui.px(3)}, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui.px(3), 0});
  if (ImGui::BeginTable("Readouts", static_cast<int>(columns), ImGuiTableFlags_SizingStretchSame)) {
    for (std::size_t i = 0; i < count; ++i) {
      ImGui::TableNextColumn();
      ImGui::PushFont(ui.fonts.small);
      measure_label(ui, i);
      ImGui::PopFont();
      bold_text(ui, readouts[i].value);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  ImGui::End();
}

float stopwatch_card(Ui& ui, const Vec2& corner) {
  if (!ui.bench.tab().stopwatch) return 0;
  begin_card(ui, "Stopwatch card", corner, {0, 0}, {ui.px(10), ui.px(5)});
  stopwatch_row(ui, *ui.bench.tab().stopwatch);
  return end_card(ui);
}

}  // namespace carom
