#include "ui/workspace.hpp"

#include "core/view/mobile_graph.hpp"
#include "ui/lab_view.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

enum class Edge : std::uint8_t { Left, Right, Top, Bottom };

/// Takes a strip off one edge of `rest`.
Area cut(Area& rest, Edge edge, double thickness) {
  const int axis = edge == Edge::Left || edge == Edge::Right ? 0 : 1;
  Area strip = rest;
  strip.size[axis] = std::floor(std::min(thickness, rest.size[axis]));
  rest.size[axis] -= strip.size[axis];
  if (edge == Edge::Left || edge == Edge::Top)
    rest.corner[axis] += strip.size[axis];
  else
    strip.corner[axis] += rest.size[axis];
  return strip;
}

/// A strip off one edge of a panel that resizes it when dragged.
void splitter(const Ui& ui, const char* name, Area& panel, Edge edge, float& points,
              const Range& limits) {
  const bool is_upright = edge == Edge::Left || edge == Edge::Right;
  const Area strip = cut(panel, edge, ui.px(5));
  begin_area(name, strip, ui.palette.panel, {0, 0});
  ImGui::InvisibleButton(name, imgui::vec(max(strip.size, 1.0)));
  const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_hot)
    ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  Area rest = strip;
  const Area line = cut(rest, edge, ui.px(is_hot ? 2 : 1));
  ImGui::GetWindowDrawList()->AddRectFilled(imgui::vec(line.corner),
                                            imgui::vec(line.corner + line.size),
                                            is_hot ? ui.palette.accent : ui.palette.border);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) {
    const Vec2 mouse = imgui::vec(ImGui::GetMousePos()) - panel.corner;
    const int axis = is_upright ? 0 : 1;
    const double reach =
        edge == Edge::Left || edge == Edge::Top ? panel.size[axis] - mouse[axis] : mouse[axis];
    points = static_cast<float>(std::clamp(reach / ui.scale + 2, limits.min, limits.max));
  }
  ImGui::End();
}

constexpr Range kPanelWidths{250, 640};

}  // namespace

// Panels fold when the window becomes small and return when it grows; in between the user decides.
void Workspace::fold_to_fit(const Ui& ui, const Vec2& size) {
  Layout& layout = ui.preferences.layout;
  const bool is_small = size.x < ui.px(1150) || size.y < ui.px(600);
  if (was_small_ != is_small) layout.shows_inspector = layout.shows_ledger = !is_small;
  was_small_ = is_small;
}

void Workspace::show(Ui& ui, const Vec2& size) {
  fold_to_fit(ui, size);
  Layout& layout = ui.preferences.layout;
  Area rest{{}, size};
  if (ui.is_presenting) return show_middle(ui, rest);
  cut(rest, Edge::Top, ImGui::GetFrameHeight());
  tab_bar(ui, layout, cut(rest, Edge::Top, ui.px(34)));
  const Area status = cut(rest, Edge::Bottom, ui.px(26));
  if (layout.shows_lab)
    show_lab_panel(
        ui, cut(rest, Edge::Left, std::min<double>(ui.px(layout.lab_width), 0.55 * rest.size.x)));
  if (layout.shows_inspector || layout.shows_events)
    show_right_panels(ui, cut(rest, Edge::Right,
                              std::min<double>(ui.px(layout.inspector_width), 0.6 * rest.size.x)));
  show_middle(ui, rest);
  status_bar(ui, echo, status);
}

void Workspace::show_middle(Ui& ui, Area rest) {
  Layout& layout = ui.preferences.layout;
  const bool has_energy = !is_mobile_alone(ui.scene());
  if (layout.shows_ledger && has_energy && !ui.is_presenting)
    ledger_bar(ui, cut(rest, Edge::Bottom, ui.px(44)));
  if (layout.shows_plots && has_energy) {
    Area plots =
        cut(rest, Edge::Bottom, std::min<double>(ui.px(layout.plot_height), 0.5 * rest.size.y));
    splitter(ui, "Plot edge", plots, Edge::Top, layout.plot_height, {130, 2000});
    plot_panel(ui, plots);
  }
  timeline_.show(ui, cut(rest, Edge::Bottom, ui.px(30)));
  transport_bar(ui, cut(rest, Edge::Bottom, ui.px(39)));
  if (ui.bench.tab().comparison) comparison_bar(ui, cut(rest, Edge::Top, ui.px(36)));
  if (const LabView lab = lab_view(ui); lab.lower_view != nullptr) lab.lower_view(ui, rest);
  viewport.show(ui, rest);
  view_tools(ui, rest);
}

void Workspace::show_lab_panel(Ui& ui, const Area& area) {
  Area inside = area;
  splitter(ui, "Lab panel edge", inside, Edge::Right, ui.preferences.layout.lab_width,
           kPanelWidths);
  begin_area("Lab panel", inside, ui.palette.panel, {ui.px(10), ui.px(10)}, 0);
  ImGui::PushID(ui.bench.tab().lab);
  lab_view(ui).panel(ui);
  ImGui::PopID();
  ImGui::End();
}

void Workspace::show_right_panels(Ui& ui, const Area& area) {
  Layout& layout = ui.preferences.layout;
  Area lower = area;
  splitter(ui, "Inspector edge", lower, Edge::Left, layout.inspector_width, kPanelWidths);
  Area upper =
      cut(lower, Edge::Top, std::min<double>(ui.px(layout.outliner_height), 0.7 * area.size.y));
  splitter(ui, "Outliner edge", upper, Edge::Bottom, layout.outliner_height, {60, 2000});
  begin_area("Outliner", upper, ui.palette.panel, {ui.px(8), ui.px(8)}, 0);
  layout.shows_events ? event_list(ui) : outliner(ui);
  ImGui::End();
  begin_area("Inspector", lower, ui.palette.panel, {ui.px(10), ui.px(10)}, 0);
  layout.shows_events ? event_details(ui) : inspector(ui);
  ImGui::End();
}

}  // namespace carom
