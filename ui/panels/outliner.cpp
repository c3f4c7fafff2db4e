#include "ui/panels/outliner.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/editing.hpp"
#include "ui/icons.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

/// A branch with more rows than this is folded at first.
constexpr std::size_t kMostRowsOpen = 8;
constexpr float kRowIndent = 18;  // points

std::string key_of(const Branch& branch) {
  return branch.pointer + branch.title;
}
bool is_mobile(const Branch& branch) {
  return branch.pointer == "/mobile";
}

const char* icon_of(const std::string& pointer) {
  constexpr auto kIcons = std::to_array<std::pair<std::string_view, const char*>>(
      {{"/box", icons::kBox},        {"/platform", icons::kFloor}, {"/surfaces", icons::kFloor},
       {"/contact", icons::kImpact}, {"/lighting", icons::kLight}, {"/camera", icons::kCamera},
       {"/look", icons::kEye},       {"/mobile", icons::kTree},    {"/cloths", icons::kFloor},
       {"/solids", icons::kBox},     {"/links", icons::kLink},     {"/joints", icons::kJoint},
       {"/controls", icons::kKeys},  {"/rules", icons::kRule},     {"/prototypes", icons::kCopies},
       {"/counters", icons::kGauge}, {"/banners", icons::kInfo},   {"/parameters", icons::kSliders},
       {"/measures", icons::kGauge}, {"/graphs", icons::kGraph},   {"/instruments", icons::kRuler},
       {"/forces", icons::kForce}});
  const auto found =
      std::ranges::find(kIcons, pointer, [](const auto& entry) { return entry.first; });
  return found != kIcons.end() ? found->second : icons::kSettings;
}

/// How a row looks.
struct RowFace {
  std::string name;
  std::string detail;  ///< dim, at its right end
  const char* icon = nullptr;
  Color dot;  ///< in place of an icon
  float indent = 0;
  bool is_selected = false;
};

/// Returns whether it was clicked. A right click selects it too, unless it is selected already.
bool tree_row(const Ui& ui, const RowFace& face, bool& wants_menu) {
  const ImVec2 at(ImGui::GetCursorScreenPos().x + ui.px(face.indent),
                  ImGui::GetCursorScreenPos().y);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - ui.px(4);
  const bool is_clicked =
      ImGui::Selectable(fmt::format("##{}", face.name).c_str(), face.is_selected);
  const bool is_asked = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  wants_menu = wants_menu || is_asked;
  if (face.icon != nullptr)
    draw_text({std::round(at.x + ui.px(9) - width_of(face.icon) / 2), at.y}, ui.palette.dim,
              face.icon);
  else
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {at.x + ui.px(9), at.y + ImGui::GetTextLineHeight() / 2}, ui.px(5), packed(face.dot));
  draw_text({at.x + ui.px(23), at.y}, ui.palette.text, face.name);
  if (at.x + ui.px(30) + width_of(face.name) + width_of(face.detail) < right)
    draw_text({std::round(right - width_of(face.detail)), at.y}, ui.palette.dim, face.detail);
  return is_clicked || (is_asked && !face.is_selected);
}

RowFace object_face(const Ui& ui, std::size_t index) {
  const Scene& scene = ui.scene();
  const Object& object = object_at(scene, index);
  const bool is_locked =
      is_present(scene, index) && motion_type(scene, index) == MotionType::Static;
  return {object_name(scene, object.id),
          is_locked                  ? icons::kLock
          : is_present(scene, index) ? ""
                                     : "off",
          nullptr,
          is_locked && ui.bench.tab().lab->style.tints_locks ? kLockedColor : object.color,
          kRowIndent,
          ui.selection().contains(object.id)};
}

RowFace item_face(const Ui& ui, const std::string& list, std::size_t index) {
  const Scene& scene = ui.scene();
  const std::string pointer = child_pointer(list, index);
  RowFace face{place_name(scene, pointer),      "", icon_of(list), {}, kRowIndent,
               ui.selection().contains(pointer)};
  if (list == "/planes" || list == "/skins") {
    face.icon = nullptr;
    face.dot = list == "/planes" ? scene.planes[index].color : scene.skins[index].color;
  }
  if (list == "/joints") face.detail = ends_text(scene, scene.joints[index]);
  if (list == "/forces" && !is_enabled(scene.forces[index])) face.detail = "off";
  if (const Link* link = list == "/links" ? &scene.links[index] : nullptr)
    face.detail = link->snapped ? "snapped"
                                : fmt::format("{} to {}", object_name(scene, link->ends[0]),
                                              object_name(scene, link->ends[1]));
  return face;
}

Selection selection_of(const Branch& branch, const Scene& scene) {
  if (!branch.has_objects()) return Selection::of_parts({branch.pointer});
  ObjectRefs ids;
  for (const std::uint32_t object : branch.children) ids.push_back(object_at(scene, object).id);
  return Selection::of_group(branch.pointer, std::move(ids));
}

/// Differs when something else is selected.
std::string selection_key(const Ui& ui) {
  const Selection& selection = ui.selection();
  return fmt::format("{} {} {}", selection.primary(),
                     selection.parts().empty() ? "-" : selection.parts().back(),
                     ui.scene().mobile ? ui.scene().mobile->selected : -1);
}

bool is_the_selection(const Ui& ui, const Branch& branch, std::uint32_t child) {
  const Selection& selection = ui.selection();
  if (is_mobile(branch))
    return selection.empty() && static_cast<int>(child) == ui.scene().mobile->selected;
  if (branch.has_objects())
    return object_at(ui.scene(), child).id == selection.primary() && selection.ids().size() == 1;
  return !selection.parts().empty() && selection.parts().back().starts_with(branch.pointer) &&
         selection.parts().back() == child_pointer(branch.pointer, child);
}

}  // namespace

void Outliner::update(const Ui& ui) {
  const Document& document = ui.bench.document();
  const Scene& scene = ui.scene();
  const std::string contents = fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {}", fmt::ptr(document.timeline().get()), document.revision(),
      scene.balls.size(), scene.bodies.size(), scene.links.size(), scene.skins.size(),
      scene.planes.size() + scene.surfaces.size(), scene.forces.size(), scene.joints.size(),
      scene.mobile ? scene.mobile->depth : 0, search_);
  if (std::exchange(contents_, contents) == contents) return;
  branches_ = outline_of(document, search_);
  anchor_.reset();
}

bool Outliner::is_open(const Branch& branch) const {
  const bool is_at_first =
      is_mobile(branch) || (branch.children.size() <= kMostRowsOpen && branch.pointer != "/skins");
  return !search_.empty() || is_at_first != flipped_.contains(key_of(branch));
}

void Outliner::number_rows() {
  first_rows_.assign(1, 0);
  for (const Branch& branch : branches_)
    first_rows_.push_back(first_rows_.back() + 1 + (is_open(branch) ? branch.children.size() : 0));
}

Outliner::Row Outliner::row_at(std::size_t number) const {
  const auto branch = static_cast<std::size_t>(std::ranges::upper_bound(first_rows_, number) -
                                               first_rows_.begin() - 1);
  return {branch, number > first_rows_[branch] ? std::optional(number - first_rows_[branch] - 1)
                                               : std::nullopt};
}

/// Opens the branch of something that has just been selected elsewhere, and returns its row.
std::optional<std::size_t> Outliner::reveal_selection(const Ui& ui) {
  if (const std::string key = selection_key(ui); std::exchange(revealed_, key) == key)
    return std::nullopt;
  for (std::size_t i = 0; i < branches_.size(); ++i) {
    const Branch& branch = branches_[i];
    const auto found = std::ranges::find_if(
        branch.children, [&](std::uint32_t child) { return is_the_selection(ui, branch, child); });
    const bool is_inside = found != branch.children.end();
    if (!is_inside && (branch.has_objects() || !ui.selection().contains(branch.pointer))) continue;
    if (is_inside && !is_open(branch)) flip(branch);
    number_rows();
    return first_rows_[i] + (is_inside ? 1 + (found - branch.children.begin()) : 0);
  }
  return std::nullopt;
}

void Outliner::flip(const Branch& branch) {
  anchor_.reset();
  if (flipped_.erase(key_of(branch)) == 0) flipped_.insert(key_of(branch));
}

/// Ctrl adds or drops one row, and Shift takes all from the last one that was clicked.
void Outliner::select_rows(Ui& ui, std::size_t number) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.KeyShift || !anchor_ || *anchor_ >= first_rows_.back()) anchor_ = number;
  ObjectRefs ids;
  Pointers parts;
  for (std::size_t each = std::min(*anchor_, number); each <= std::max(*anchor_, number); ++each) {
    const auto [index, child] = row_at(each);
    const Branch& branch = branches_[index];
    if (child && branch.has_objects())
      ids.push_back(object_at(ui.scene(), branch.children[*child]).id);
    if (child && branch.kind == Branch::Kind::List)
      parts.push_back(child_pointer(branch.pointer, branch.children[*child]));
  }
  if (io.KeyCtrl && ids.size() + parts.size() == 1)
    ids.empty() ? ui.selection().toggle(parts[0]) : ui.selection().toggle(ids[0]);
  else
    ui.selection() = Selection(std::move(ids), std::move(parts));
}

void Outliner::show_branch(Ui& ui, const Branch& branch) {
  const Selection& selection = ui.selection();
  const bool has_rows = !branch.children.empty();
  const bool is_selected = branch.kind == Branch::Kind::Group
                               ? selection.group() == branch.pointer
                               : !branch.has_objects() && selection.contains(branch.pointer);
  const float fold_edge = ImGui::GetCursorScreenPos().x + ui.px(20);
  const char* icon = !has_rows         ? icon_of(branch.pointer)
                     : is_open(branch) ? icons::kOpen
                                       : icons::kFolded;
  if (!tree_row(ui,
                {branch.title,
                 has_rows ? with_commas(branch.children.size()) : "",
                 icon,
                 {},
                 0,
                 is_selected},
                wants_menu_))
    return;
  const bool is_on_arrow = has_rows && !wants_menu_ && ImGui::GetMousePos().x < fold_edge;
  if (is_on_arrow || (has_rows && !wants_menu_ && !is_open(branch))) flip(branch);
  if (!is_on_arrow) ui.selection() = selection_of(branch, ui.scene());
}

void Outliner::show_child(Ui& ui, std::size_t number) {
  const auto [index, place] = row_at(number);
  const Branch& branch = branches_[index];
  const std::uint32_t child = branch.children[*place];
  if (!is_mobile(branch)) {
    if (tree_row(
            ui,
            branch.has_objects() ? object_face(ui, child) : item_face(ui, branch.pointer, child),
            wants_menu_))
      select_rows(ui, number);
    return;
  }
  const auto depth = static_cast<float>(std::bit_width(child + 1));
  if (!tree_row(ui,
                {fmt::format("Plate {}", child),
                 "",
                 icons::kFile,
                 {},
                 kRowIndent * depth,
                 is_the_selection(ui, branch, child)},
                wants_menu_))
    return;
  ui.selection() = {};
  select_plate(ui.bench, static_cast<int>(child));
}

void Outliner::show_rows(Ui& ui) {
  const float height = ImGui::GetTextLineHeightWithSpacing();
  number_rows();
  if (const std::optional<std::size_t> row = reveal_selection(ui)) {
    const float top = static_cast<float>(*row) * height;
    if (top < ImGui::GetScrollY() || top + height > ImGui::GetScrollY() + ImGui::GetWindowHeight())
      ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(first_rows_.back()), height);
  while (clipper.Step()) {
    for (int number = clipper.DisplayStart; number < clipper.DisplayEnd; ++number) {
      ImGui::PushID(number);
      const Row row = row_at(number);
      row.child ? show_child(ui, number) : show_branch(ui, branches_[row.branch]);
      ImGui::PopID();
    }
  }
  revealed_ = selection_key(ui);
}

void Outliner::show(Ui& ui) {
  if (std::exchange(tab_, &ui.bench.tab()) != &ui.bench.tab()) search_.clear();
  search_field(ui, "Search objects", search_);
  update(ui);
  imgui::begin_child("Rows");
  show_rows(ui);
  if (branches_.empty()) note(ui, "Nothing has that name.");
  ImGui::EndChild();
  if (std::exchange(wants_menu_, false)) ImGui::OpenPopup("Selection");
  popup(ui, "Selection", selection_items);
}

}  // namespace carom
