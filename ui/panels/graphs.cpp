#include "ui/panels/graphs.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/workbench/shown_graph.hpp"
#include "ui/dialogs/data_dialogs.hpp"
#include "ui/dialogs/dialog.hpp"
#include "ui/icons.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/chart.hpp"

namespace carom {
namespace {

constexpr float kLeastGraphWidth = 250;  // points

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
    import_points(ui, index);
  if (can_be_fitted(ui.scene(), index) &&
      corner_button(ui, icons::kSliders, "Fit",
                    "Adjust parameters until the first curve fits the data."))
    ui.dialogs.open(fit_dialog(ui.scene(), index));
  if (!ui.bench.shows_lesson() &&
      corner_button(ui, icons::kEdit, "Edit the graph",
                    "Edit this graph's curves, theory, fit and axes.")) {
    ui.selection() = Selection::of_parts({child_pointer("/graphs", index)});
    ui.bench.post(Request::LessonPage);
  }
}

void sweep_status(Ui& ui, const ShownGraph& shown, std::size_t index) {
  ImGui::PushFont(ui.fonts.small);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ui.px(1)});
  const bool is_running = shown.state == ShownGraph::State::Running;
  ui.is_working = ui.is_working || is_running;
  const bool is_pressed =
      !shown.action.empty() &&
      button(ui, shown.action, is_running ? "Cancel the sweep" : shown.action, 0, !is_running);
  if (shown.state == ShownGraph::State::Outdated)
    tooltip(ui, shown.action, "It was cancelled, or the scene has changed since.");
  if (!shown.trouble.empty()) {
    text("  " + shown.trouble, shown.has_gaps ? ui.palette.error : ui.palette.warning);
    tooltip(ui, shown.has_gaps ? "Gaps" : "Warnings", shown.trouble);
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
  if (is_pressed) act_on_graph(ui.bench, index);
}

/// What stands in a sweep's place until it is run.
void offer_sweep(Ui& ui, const ShownGraph& shown, std::size_t index, const Vec2& size) {
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  const std::string& words = shown.subject;
  ImGui::GetWindowDrawList()->AddRect(imgui::vec(corner),
                                      imgui::vec(corner + size - Vec2(ui.px(12), ui.px(24))),
                                      ui.palette.border, ui.px(6));
  const float wrap = static_cast<float>(size.x) - ui.px(28);
  const Vec2 extent = imgui::vec(ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap));
  const Vec2 at = corner + size / 2.0 - Vec2(extent.x / 2 + ui.px(6), extent.y + ui.px(22));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, imgui::vec(round(at)), ui.palette.dim,
                                      words.c_str(), nullptr, wrap);
  const float width = std::max(ui.px(130), width_of(shown.action) + ui.px(20));
  ImGui::SetCursorScreenPos(
      imgui::vec(round(corner + size / 2.0 - Vec2(width / 2 + ui.px(6), ui.px(12)))));
  if (button(ui, shown.action, shown.action, width, true)) act_on_graph(ui.bench, index);
  tooltip(ui, shown.action,
          "Run the scene out of sight, once or for each value, and plot what is found.");
  ImGui::SetCursorScreenPos(imgui::vec(corner + Vec2(0, size.y - ImGui::GetTextLineHeight())));
}

void graph_pane(Ui& ui, std::size_t index, const Vec2& size) {
  const Graph graph = ui.scene().graphs[index];
  const std::string key =
      fmt::format("{} {} {} {}", index, graph.index(), base_of(graph).log_x, base_of(graph).log_y);
  const Vec2 corner = imgui::vec(ImGui::GetCursorScreenPos());
  const ShownGraph shown = shown_graph(ui.bench, index, ui.language);
  const bool is_live = shown.state == ShownGraph::State::Live;
  const bool is_offered = shown.state == ShownGraph::State::NotRun;
  is_offered ? offer_sweep(ui, shown, index, size)
             : chart_pane(ui, shown.chart, size, key, is_live ? "graph" : "sweep");
  graph_buttons(ui, index);
  if (is_live || is_offered) return;
  ImGui::PushClipRect(imgui::vec(corner), imgui::vec(corner + size + Vec2(0, ui.px(4))), true);
  sweep_status(ui, shown, index);
  ImGui::PopClipRect();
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
  imgui::begin_child("Graphs", imgui::vec(max(room, 1.0)),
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
