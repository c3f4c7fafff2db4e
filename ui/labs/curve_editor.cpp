#include <fmt/format.h>

#include "core/labs/mobile/mobile.hpp"
#include "core/reflect/pointer.hpp"
#include "core/view/mobile_graph.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// Maps (u, f) to the window.
struct Plot {
  Vec2 origin;  ///< of (0, 0)
  Vec2 scale;

  Plot(const Ui& ui, const Area& area)
      : origin(area.corner + Vec2(ui.px(46), (area.size.y - ui.px(14)) / 2)) {
    scale =
        max(area.size - Vec2(ui.px(74), ui.px(50)), 1.0) / Vec2(kCurveWidth, -2 * Mobile::kMaxBump);
  }
  ImVec2 at(double u, double f) const { return imgui::vec(origin + scale * Vec2(u, f)); }
};

void draw_axes(const Ui& ui, const Plot& plot) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImU32 grid = faded(ui.palette.dim, 0.3F);
  for (int i = 0; i <= 8; ++i) {
    const std::string label = i == 8 ? "u = 80" : std::to_string(10 * i);
    const ImVec2 foot = plot.at(10 * i, -Mobile::kMaxBump);
    canvas.AddLine(foot, plot.at(10 * i, Mobile::kMaxBump), grid);
    draw_text({std::round(foot.x - width_of(label) / 2), foot.y + ui.px(7)}, ui.palette.dim, label);
  }
  for (const double f : {-Mobile::kMaxBump, 0.0, Mobile::kMaxBump}) {
    const std::string label = f == 0 ? "f = 0" : shown_number(f);
    canvas.AddLine(plot.at(0, f), plot.at(kCurveWidth, f), grid);
    draw_text({std::round(plot.at(0, f).x - width_of(label) - ui.px(9)),
               std::round(plot.at(0, f).y - ImGui::GetTextLineHeight() / 2)},
              ui.palette.dim, label);
  }
}

/// u and f have different scales, so a normal takes the inverse one to stay square to the curve.
void draw_normals(const Ui& ui, const Plot& plot, const BumpCurve& curve) {
  for (int i = 0; i < 24; ++i) {
    const double u = kCurveWidth * (i + 0.5) / 24;
    const Vec3 normal = bump_normal(curve, u);
    const Vec2 foot = imgui::vec(plot.at(u, curve_height(curve, u)));
    const Vec2 way = normalize(Vec2(normal.x, normal.z) / plot.scale);
    const Vec2 tip = foot + way * double{ui.px(20)};
    for (const Vec2& from : {foot, tip - double{ui.px(5)} * (way + 0.5 * Vec2(way.y, -way.x)),
                             tip - double{ui.px(5)} * (way - 0.5 * Vec2(way.y, -way.x))})
      ImGui::GetWindowDrawList()->AddLine(imgui::vec(from), imgui::vec(tip),
                                          faded(ui.palette.accent, 0.85F), ui.scale);
  }
}

void draw_curve(const Ui& ui, const Plot& plot, const BumpCurve& curve, int selected) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (int i = 0; i < 8; ++i)
    canvas.AddLine(plot.at(10 * i, curve[i]), plot.at(10 * i + 10, curve[i + 1]), ui.palette.text,
                   ui.px(2));
  for (int i = 0; i <= 8; ++i)
    canvas.AddCircleFilled(plot.at(10 * i, curve[i]), ui.px(i == selected ? 7 : 4.5F),
                           i == selected ? ui.palette.warning : ui.palette.text);
  const std::string label = fmt::format("P{} = {}", selected, shown_number(curve[selected]));
  const ImVec2 at = plot.at(10 * selected, curve[selected]);
  const Vec2 size = imgui::vec(ImGui::CalcTextSize(label.c_str()));
  const Vec2 corner = round(Vec2(selected < 7 ? at.x + ui.px(12) : at.x - ui.px(12) - size.x,
                                 at.y + (curve[selected] > -12 ? ui.px(9) : -ui.px(25))));
  canvas.AddRectFilled(imgui::vec(corner - double{ui.px(3)}),
                       imgui::vec(corner + size + double{ui.px(3)}), ui.palette.panel, ui.px(4));
  draw_text(imgui::vec(corner), ui.palette.warning, label);
}

void take_mouse(Ui& ui, const Plot& plot, const Area& area) {
  ImGui::InvisibleButton("Curve view", imgui::vec(max(area.size, 1.0)));
  const Vec2 at = (imgui::vec(ImGui::GetMousePos()) - plot.origin) / plot.scale;
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActivated())
    select_point(ui.bench, static_cast<int>(std::clamp(std::round(at.x / 10), 0.0, 8.0)));
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, ui.px(2))) return;
  const int point = ui.bench.modes<MobileModes>().point;
  const double height = std::clamp(std::round(2 * at.y) / 2, -Mobile::kMaxBump, Mobile::kMaxBump);
  if (height != ui.scene().mobile->bump[point])
    ui.submit({"Move control point", {Edit::set(child_pointer("/mobile/bump", point), height)}});
}

}  // namespace

void mobile_overlay(const Ui& ui, const Area& view) {
  if (ui.scene().mobile) focus_frame(ui, view, !ui.bench.modes<MobileModes>().is_on_curve);
}

void curve_view(Ui& ui, Area& view) {
  if (!ui.scene().mobile) return;
  const double height = std::floor(0.36 * view.size.y);
  view.size.y -= height;
  const Area area{view.corner + Vec2(0, view.size.y), {view.size.x, height}};
  begin_area("Curve editor", area, packed(ui.palette.stage), {0, 0});
  const Plot plot(ui, area);
  take_mouse(ui, plot, area);
  const BumpCurve curve = ui.scene().mobile->bump;
  const auto modes = ui.bench.modes<MobileModes>();
  draw_axes(ui, plot);
  draw_normals(ui, plot, curve);
  draw_curve(ui, plot, curve, modes.point);
  focus_frame(ui, area, modes.is_on_curve);
  ImGui::End();
}

}  // namespace carom
