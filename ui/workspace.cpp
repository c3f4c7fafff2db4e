#include "ui/workspace.hpp"

#include "core/view/mobile_graph.hpp"
#include "ui/lab_view.hpp"
#include "ui/panels/lesson.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

// In points.
constexpr float kTransportHeight = 42;
constexpr float kToolStripWidth = 58;
constexpr float kLessonWidth = 340;
/// In a narrower window a lesson's text goes under its scene.
constexpr float kNarrowLesson = 700;
/// In a narrower window the sidebar slides over the scene, or goes under it if the window is less
/// than so many times as wide as it is high.
constexpr float kNarrowWindow = 1000;
constexpr double kLowWindow = 1.35;
/// In a lower view, readouts have a strip of their own, since a card would hide too much.
constexpr float kLowView = 260;

/// There the scene keeps this share of the height, under readouts that take at most so many points.
constexpr double kLeastSceneShare = 0.4;
constexpr float kTallestStrip = 78;

constexpr double kSlideSeconds = 0.07;

}  // namespace

Area Workspace::place_sidebar(Ui& ui, Area& rest) {
  Layout& layout = ui.layout();
  const double width = std::floor(std::min<double>(ui.px(layout.sidebar_width), 0.8 * rest.size.x));
  ui.has_sidebar_below =
      ui.is_phone || (rest.size.x < ui.px(kNarrowWindow) && rest.size.x < kLowWindow * rest.size.y);
  if (ui.has_sidebar_below)
    return layout.shows_sidebar ? cut(rest, Side::Bottom, 0.4 * rest.size.y) : Area();
  if (rest.size.x >= ui.px(kNarrowWindow) || has_fixed_eye(ui.scene()))
    return cut(rest, Side::Right, (slide_ = layout.shows_sidebar ? 1 : 0) * width);
  if (viewport.is_moving_camera()) layout.shows_sidebar = false;
  slide_ = std::clamp(
      slide_ + (layout.shows_sidebar ? 1 : -1) * ImGui::GetIO().DeltaTime / kSlideSeconds, 0.0,
      1.0);
  ui.is_working = ui.is_working || (slide_ > 0 && slide_ < 1);
  return {rest.corner + Vec2(rest.size.x - std::round(slide_ * width), 0),
          {slide_ > 0 ? width : 0, rest.size.y}};
}

/// Brings out the panels that a scene has something for, when it is first shown.
void Workspace::greet(Ui& ui) {
  const Tab& tab = ui.bench.tab();
  const bool is_other_tab = std::exchange(tab_, &tab) != &tab;
  if (std::exchange(openings_, tab.openings) == tab.openings && !is_other_tab) return;
  Layout& layout = ui.layout();
  const bool is_experiment = !ui.scene().parameters.empty() || ui.scene().lesson;
  if (is_other_tab || is_experiment) {
    layout.page = is_experiment ? SidebarPage::Lesson : SidebarPage::Lab;
    layout.shows_sidebar = is_experiment || !ui.is_phone;
  }
  ui.chart_windows.clear();
  ui.answers.clear();
  ui.shows_own_graphs = !ui.scene().graphs.empty();
  if (ui.shows_own_graphs || ui.scene().lesson)
    layout.shows_plots = ui.shows_own_graphs && !ui.is_phone;
}

void Workspace::show_lesson(Ui& ui, Area rest) {
  const double least_scene = kLeastSceneShare * ImGui::GetIO().DisplaySize.y;
  if (!ui.is_presenting) lesson_bar(ui, cut(rest, Side::Top, top_bar_height(ui)));
  const bool is_narrow = rest.size.x < ui.px(kNarrowLesson);
  if (ui.bench.shows_lesson())
    lesson_panel(ui, is_narrow ? cut(rest, Side::Bottom,
                                     std::clamp(rest.size.y - least_scene - ui.px(kTallestStrip),
                                                0.0, 0.4 * rest.size.y))
                               : cut(rest, Side::Right,
                                     std::min<double>(ui.px(kLessonWidth), 0.36 * rest.size.x)));
  show_scene(ui, rest, 0);
}

void Workspace::show(Ui& ui, const Vec2& size) {
  greet(ui);
  Area rest{{}, size};
  if (ui.bench.shows_lesson() && ui.hosts_lessons) {
    viewport.show(ui, rest, 0);
    return game_overlay(ui, rest);
  }
  ui.is_writing_lesson = ui.is_writing_lesson && ui.scene().lesson && !ui.is_presenting;
  if (ui.is_writing_lesson && !ui.bench.shows_lesson()) {
    ui.bench.tab().running = false;
    cut(rest, Side::Top, top_bar_height(ui));
    viewport.set_aside(rest);
    return editor_.show(ui, rest);
  }
  transport_.show(ui, cut(rest, Side::Bottom, ui.px(kTransportHeight)));
  if (ui.bench.shows_lesson()) return show_lesson(ui, rest);
  if (ui.is_presenting) {
    if (ui.shows_caption) caption(ui, rest);
    return show_scene(ui, rest, 0);
  }
  cut(rest, Side::Top, top_bar_height(ui));
  const Area sidebar = place_sidebar(ui, rest);
  if (sidebar.size.x > 0) sidebar_.show(ui, sidebar);
  const bool is_just_played = ui.is_phone && !ui.scene().controls.empty() && sidebar.size.x == 0;
  if (!has_fixed_eye(ui.scene()) && !is_just_played)
    tool_strip(ui, cut(rest, Side::Left, ui.px(kToolStripWidth)));
  show_scene(
      ui, rest,
      ui.has_sidebar_below ? 0 : std::max(0.0, rest.corner.x + rest.size.x - sidebar.corner.x));
}

/// The sidebar lies over `covered` pixels of its right side. Only the picture goes on under there.
void Workspace::show_scene(Ui& ui, Area rest, double covered) {
  Layout& layout = ui.layout();
  const bool has_results = !ui.bench.hides_results();
  const bool has_energy = has_results && !is_mobile_alone(ui.scene());
  const Area under = cut(rest, Side::Right, covered);
  if (layout.shows_plots && has_energy) {
    Area plots =
        cut(rest, Side::Bottom, std::min<double>(ui.px(layout.plot_height), 0.5 * rest.size.y));
    splitter(ui, "Plot edge", plots, Side::Top, layout.plot_height, {130, Layout::kHeights.max});
    plot_panel(ui, plots);
  }
  if (ui.bench.document().part())
    assignment_bar(ui, cut(rest, Side::Top, ui.px(ui.is_phone ? 66 : 36)));
  if (ui.bench.tab().comparison) comparison_bar(ui, cut(rest, Side::Top, ui.px(36)));
  const bool has_strip = ui.is_phone || rest.size.y < ui.px(kLowView);
  if (has_strip && has_results) measures_strip(ui, rest);
  if (const LabView lab = lab_view(ui); lab.lower_view != nullptr) lab.lower_view(ui, rest);
  viewport.show(ui, rest, under.size.x);
  if (!ui.is_presenting) view_buttons(ui, rest);
  game_overlay(ui, rest);
  Vec2 corner =
      rest.corner + Vec2(ui.px(8), ui.px(rest.size.x < ui.px(600) && !ui.is_phone ? 76 : 40));
  if (!has_strip && has_results) corner.y += measures_card(ui, corner);
  corner.y += stopwatch_card(ui, corner);
  if (layout.shows_ledger && has_energy) ledger_card(ui, corner);
}

}  // namespace carom
