#include "ui/panels/graphs.hpp"

#include <fmt/format.h>

#include "core/export/charts.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/graphs.hpp"
#include "core/workbench/experiments.hpp"
#include "core/workbench/sweep_job.hpp"
#include "ui/dialogs/data_dialogs.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/icons.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/chart.hpp"

namespace carom {
namespace {

constexpr float kLeastGraphWidth = 250;  // points

FilePath folder_of_scene(const Ui& ui) {
  return ui.bench.document().file().value_or("").parent_path();
}

/// The frame is kept for the chart's theory.
void save_chart(Ui& ui, const Chart& chart, const std::optional<ChartWindow>& window,
                const std::string& name) {
  const ChartShot shot{.window = window, .paint = ui.studio.paint};
  ui.dialogs.choose_file({"Save the graph as CSV, SVG or PNG",
                          true,
                          {".csv", ".svg", ".png"},
                          folder_of_scene(ui) / (name + ".csv"),
                          [&bench = ui.bench, chart, shot,
                           frame = ui.bench.document().draft().now](const FilePath& path) {
                            bench.attempt([&] {
                              check_chart_name(path);
                              AtomicFile out(path);
                              write_chart(chart, shot, out);
                              out.commit();
                              bench.inform("Saved " + printable(path.filename().string()));
                            });
                          }});
}

bool corner_button(const Ui& ui, const char* icon, std::string_view label, std::string_view help) {
  ImGui::PushStyleColor(ImGuiCol_Button, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, ui.palette.dim);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const bool is_pressed = button(ui, icon, label, ui.px(24));
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  tooltip(ui, label, help);
  ImGui::SameLine(0, 0);
  return is_pressed;
}

void graph_buttons(Ui& ui, std::size_t index) {
  if (corner_button(ui, icons::kImport, "Import data",
                    "Lay measured points over it, from two columns of a file."))
    ui.dialogs.choose_file(
        {"Import points",
         false,
         {".csv", ".tsv", ".txt"},
         folder_of_scene(ui) / "",
         [&bench = ui.bench, &dialogs = ui.dialogs, index](const FilePath& path) {
           bench.attempt([&] { dialogs.open(import_dialog(index, path)); });
         }});
  if (can_be_fitted(ui.scene(), index) &&
      corner_button(ui, icons::kSliders, "Fit",
                    "Adjust parameters until the first curve fits the data."))
    ui.dialogs.open(fit_dialog(ui.scene(), index));
  if (!ui.bench.shows_lesson() &&
      corner_button(ui, icons::kEdit, "Edit the graph", "Its curves, theory, fit and axes.")) {
    ui.selection() = Selection::of_parts({child_pointer("/graphs", index)});
    ui.bench.post(Request::LessonPage);
  }
}

void start_sweep(Ui& ui, const Graph& graph) {
  std::vector<std::shared_ptr<SweepJob>>& jobs = ui.bench.tab().sweeps;
  std::erase_if(jobs, [&](const auto& job) {
    return job->serves(graph) || std::ranges::none_of(ui.scene().graphs, [&](const Graph& each) {
             return job->serves(each);
           });
  });
  ui.bench.attempt([&] {
    jobs.push_back(
        std::make_shared<SweepJob>(graph, ui.bench.document().draft().start, ui.bench.mode()));
  });
}

/// Why the graph has gaps; or else what its runs warned of.
void say_troubles(const Ui& ui, const Sweep& sweep, const Graph& graph) {
  const auto* swept = std::get_if<SweepGraph>(&graph);
  const SharedList<Measure>& measures = sweep.start().measures;
  const std::size_t shown =
      swept != nullptr
          ? std::ranges::find(measures, swept->measure, &Measure::name) - measures.begin()
          : 0;
  std::vector<std::string> gaps;
  std::vector<std::string> warnings;
  sweep.for_each_row([&](std::size_t /*run*/, const SweepRow& row) {
    if (std::string reason = swept != nullptr ? sweep.reason_for_gap(row, shown) : row.failure;
        !reason.empty())
      gaps.push_back(std::move(reason));
    if (!row.warning.empty()) warnings.push_back(row.warning);
  });
  const std::vector<std::string>& told = gaps.empty() ? warnings : gaps;
  if (told.empty()) return;
  const std::string heading = counted(told.size(), gaps.empty() ? "warning" : "gap");
  text(fmt::format("  {}: {}", heading, printable(told[0], 400)),
       gaps.empty() ? ui.palette.warning : ui.palette.error);
  tooltip(ui, heading, printable(told[0], 400));
}

void sweep_status(Ui& ui, const Graph& graph, SweepJob& job) {
  const Document& document = ui.bench.document();
  ImGui::PushFont(ui.fonts.small);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.px(1)});
  const Sweep& sweep = job.sweep();
  const bool is_stale =
      sweep.is_cancelled() || job.is_outdated(document.draft().start, document.revision());
  const char* again = sweep.axes().empty() ? "Compute again" : "Sweep again";
  const bool wants_another = !job.is_running() && is_stale && button(ui, again, again, 0, true);
  if (job.is_running()) {
    ui.is_working = true;
    if (button(ui, fmt::format("Cancel at {} of {}", sweep.done(), sweep.size()),
               "Cancel the sweep"))
      job.cancel();
  } else if (is_stale) {
    tooltip(ui, again, "It was cancelled, or the scene has changed since.");
  } else {
    say_troubles(ui, sweep, graph);
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
  if (wants_another) start_sweep(ui, graph);
}

template <class Named>
std::string label_in(const SharedList<Named>& list, const std::string& name) {
  const Named* found = std::ranges::find(list, name, &Named::name);
  return found != list.end() ? label_of(*found) : printable(name);
}

std::string subject_of(const Graph& graph, const Scene& scene) {
  if (!base_of(graph).title.empty()) return printable(base_of(graph).title);
  if (const auto* sweep = std::get_if<SweepGraph>(&graph))
    return fmt::format("{} against {}", label_in(scene.measures, sweep->measure),
                       lower_case(label_in(scene.parameters, sweep->parameter)));
  return std::string(
      find_value(view_of(scene), "/graphs")->type->item_types[0]->choices[graph.index()].label);
}

/// What stands in a sweep's place until it is run.
void offer_sweep(Ui& ui, const Graph& graph, const Vec2& size) {
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  const std::string words = subject_of(graph, ui.scene());
  ImGui::GetWindowDrawList()->AddRect(imgui::vec(corner),
                                      imgui::vec(corner + size - Vec2(ui.px(12), ui.px(24))),
                                      ui.palette.border, ui.px(6));
  const float wrap = static_cast<float>(size.x) - ui.px(28);
  const Vec2 extent = imgui::vec(ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap));
  const Vec2 at = corner + size / 2.0 - Vec2(extent.x / 2 + ui.px(6), extent.y + ui.px(22));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, imgui::vec(round(at)), ui.palette.dim,
                                      words.c_str(), nullptr, wrap);
  ImGui::SetCursorScreenPos(imgui::vec(round(corner + size / 2.0 - Vec2(ui.px(71), ui.px(12)))));
  const bool is_one_run = request_of(graph)->parameters.empty();
  const char* label = is_one_run ? "Compute it" : "Run the sweep";
  if (button(ui, label, label, ui.px(130), true)) start_sweep(ui, graph);
  tooltip(ui, label,
          is_one_run ? "Run the scene out of sight, and plot its samples."
                     : "Run the scene once for each value, and plot what is measured.");
  ImGui::SetCursorScreenPos(imgui::vec(corner + Vec2(0, size.y - ImGui::GetTextLineHeight())));
}

/// Its theory would follow the sliders, and seem to disagree with it.
void mark_outdated(Chart& chart) {
  chart.theory = {};
  chart.peaks.clear();
  for (Series& series : chart.series)
    if (series.own_xs.empty() && series.form == Series::Form::Points)
      series.color = Color(0.5);
    else if (series.own_xs.empty())
      series.form = Series::Form::Faint;
}

/// An edit has been checked, but a rule or a deletion may since have taken what a graph names.
Chart chart_or_excuse(const Graph& graph, const Document& document, const Sweep* sweep) {
  try {
    if (sweep != nullptr) return chart_of_runs(graph, document.frame(), *sweep);
    if (const auto* bars = std::get_if<BarGraph>(&graph))
      return chart_of(*bars, document.frame(), document.history());
    if (const auto* curves = std::get_if<CurveGraph>(&graph))
      return chart_of(*curves, document.frame(), document.history(), document.last_run());
    return chart_of(std::get<HistogramGraph>(graph), document.frame());
  } catch (const InputError& error) {
    return {.excuse = error.diagnostic().cause};
  }
}

void sweep_pane(Ui& ui, const Graph& graph, std::size_t index, const Vec2& size,
                const std::string& key) {
  const std::vector<std::shared_ptr<SweepJob>>& jobs = ui.bench.tab().sweeps;
  const auto found =
      std::ranges::find_if(jobs, [&](const auto& job) { return job->serves(graph); });
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  const std::shared_ptr<SweepJob> job = found != jobs.end() ? *found : nullptr;
  if (job) {
    const Document& document = ui.bench.document();
    Chart chart = chart_or_excuse(graph, document, &job->sweep());
    if (job->is_running()) chart.excuse = "Working…";
    if (job->is_outdated(document.draft().start, document.revision())) mark_outdated(chart);
    chart_pane(ui, chart, size, key, "sweep");
  } else {
    offer_sweep(ui, graph, size);
  }
  graph_buttons(ui, index);
  if (!job) return;
  ImGui::PushClipRect(imgui::vec(corner), imgui::vec(corner + size + Vec2(0, ui.px(4))), true);
  sweep_status(ui, graph, *job);
  ImGui::PopClipRect();
}

void graph_pane(Ui& ui, std::size_t index, const Vec2& size) {
  const Graph graph = ui.scene().graphs[index];
  const std::string key =
      fmt::format("{} {} {} {}", index, graph.index(), base_of(graph).log_x, base_of(graph).log_y);
  if (request_of(graph)) return sweep_pane(ui, graph, index, size, key);
  chart_pane(ui, chart_or_excuse(graph, ui.bench.document(), nullptr), size, key, "graph");
  graph_buttons(ui, index);
}

}  // namespace

void chart_pane(Ui& ui, const Chart& chart, const Vec2& size, const std::string& key,
                const std::string& name) {
  std::optional<ChartWindow>& window = ui.chart_windows[key];
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  const std::optional<double> held = chart_widget(ui, chart, size, window);
  ImGui::SetCursorScreenPos(imgui::vec(corner + Vec2(0, size.y - ImGui::GetTextLineHeight())));
  if (!chart.xs.empty() && corner_button(ui, icons::kSave, "Save data",
                                         "Write its numbers as CSV, or its picture as SVG or PNG."))
    save_chart(ui, chart, window, name);
  if (window &&
      corner_button(ui, icons::kWhole, "Show all of it", "The wheel zooms, and a right drag pans."))
    window.reset();
  if (held && *held != ui.scene().time) scrub_to(ui, *held);
}

void own_graphs(Ui& ui) {
  const Vec2 room = imgui::vec(ImGui::GetContentRegionAvail());
  const auto count = static_cast<double>(ui.scene().graphs.size());
  const double width = std::max<double>(std::floor(room.x / count),
                                        std::min<double>(ui.px(kLeastGraphWidth), room.x));
  ImGui::SetNextWindowContentSize(imgui::vec(Vec2(width * count, 0)));
  ImGui::BeginChild("Graphs", imgui::vec(max(room, 1.0)), false,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  const double height = ImGui::GetContentRegionAvail().y - ui.px(2);
  for (std::size_t i = 0; i < ui.scene().graphs.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::SetCursorScreenPos(imgui::vec(corner + Vec2(width * static_cast<double>(i), 0)));
    graph_pane(ui, i, {width - ui.px(6), height});
    ImGui::PopID();
  }
  ImGui::EndChild();
}

}  // namespace carom
