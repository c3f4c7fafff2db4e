#include "ui/panels/sidebar.hpp"

#include "ui/lab_view.hpp"
#include "ui/panels/lesson.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

void page_tabs(Ui& ui, const Area& area) {
  const std::array<Choice, 4> pages{
      {{"", "Lab", "This lab's own controls."},
       {"", "Objects", "Everything that the scene has."},
       {"", "Explain", "The queue of collisions, the contacts and the forces."},
       {"", "Lesson", "Sliders, measures, graphs and instruments, and text for students."}}};
  begin_area("Pages", area, ui.palette.panel, {ui.px(4), 0});
  border(ui, Side::Bottom);
  const ImVec2 size(std::floor(ImGui::GetContentRegionAvail().x / pages.size()),
                    static_cast<float>(area.size.y));
  ImGui::PushID("pages");
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (page_tab(ui, pages[i].label, size, ui.layout().page == static_cast<SidebarPage>(i)))
      ui.layout().page = static_cast<SidebarPage>(i);
    tooltip(ui, pages[i].label, pages[i].help);
    ImGui::SameLine(0, 0);
  }
  ImGui::PopID();
  ImGui::End();
}

/// The lab's controls keep the whole height until something is selected.
bool shows_inspector(const Ui& ui) {
  if (ui.layout().page == SidebarPage::Lesson) return has_selection(ui);
  if (ui.layout().page != SidebarPage::Lab) return true;
  const bool is_in_panel =
      lab_view(ui).inspects_bodies && index_in<Body>(ui.scene(), ui.selection().primary());
  return has_selection(ui) && !is_in_panel;
}

}  // namespace

void Sidebar::show_page(Ui& ui, const Area& area) {
  constexpr std::array kNames{"Lab panel", "Outliner", "Explanation", "Lesson page"};
  const SidebarPage page = ui.layout().page;
  begin_area(kNames[static_cast<std::size_t>(page)], area, ui.palette.panel, {ui.px(10), ui.px(9)},
             0);
  ImGui::PushID(ui.bench.tab().lab);
  if (page == SidebarPage::Lab) lab_view(ui).panel(ui);
  if (page == SidebarPage::Objects) outliner_.show(ui);
  if (page == SidebarPage::Explain) event_list(ui);
  if (page == SidebarPage::Lesson) lesson_page(ui);
  ImGui::PopID();
  ImGui::End();
}

void Sidebar::show(Ui& ui, const Area& area) {
  Layout& layout = ui.layout();
  Area rest = area;
  if (!ui.has_sidebar_below)
    splitter(ui, "Sidebar edge", rest, Side::Left, layout.sidebar_width, Layout::kSidebarWidths);
  page_tabs(ui, cut(rest, Side::Top, ui.px(32)));
  if (!shows_inspector(ui)) return show_page(ui, rest);
  const bool is_idle =
      layout.page == SidebarPage::Objects && !has_selection(ui) && !ui.scene().mobile;
  Area upper = cut(rest, Side::Top,
                   is_idle ? std::max(0.0, rest.size.y - ui.px(60))
                           : std::min<double>(ui.px(layout.outliner_height), 0.7 * rest.size.y));
  splitter(ui, "Inspector edge", upper, Side::Bottom, layout.outliner_height, Layout::kHeights);
  show_page(ui, upper);
  begin_area("Inspector", rest, ui.palette.panel, {ui.px(10), ui.px(9)}, 0);
  const Selection& selection = ui.selection();
  const std::string subject = selection.parts().empty() ? std::to_string(id_of(selection.primary()))
                                                        : selection.parts().back();
  if (std::exchange(inspected_, subject) != subject) ImGui::SetScrollY(0);
  layout.explains() ? event_details(ui) : inspector(ui);
  ImGui::End();
}

}  // namespace carom
