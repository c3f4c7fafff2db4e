#include "ui/widgets/form.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/peers.hpp"
#include "core/workbench/presets.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/file_field.hpp"
#include "ui/widgets/leaf.hpp"
#include "ui/widgets/materials.hpp"
#include "ui/widgets/number.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

/// A copy of a value for a widget to change, which outlives any edit made meanwhile.
struct Copy {
  std::any holder;
  Ref ref;

  explicit Copy(View of) : holder(of.copy()), ref{of.type, of.type->held_by(holder), of.field} {}
};

void leaf(Ui& ui, const std::string& pointer, View value, const FieldInfo& info, bool has_label) {
  Copy copy(value);
  const Type& held = value.kind() == Kind::Optional ? *value.type->item_types[0] : *value.type;
  if (has_label && is_mixed(ui.bench.document(), pointer))
    ImGui::GetWindowDrawList()->AddCircleFilled(
        {ImGui::GetCursorScreenPos().x - ui.px(5),
         ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() / 2},
        ui.px(2.5F), ui.palette.warning);
  const float width = has_label
                          ? row_label(ui, info.label, held.kind == Kind::Tuple ? info.unit : "")
                          : ImGui::GetContentRegionAvail().x;
  ImGui::PushID(pointer.c_str());
  const bool is_changed = edit_leaf(ui, info, copy.ref, width, pointer);
  ImGui::PopID();
  if (is_changed)
    ui.submit({fmt::format("Change {}", lower_case(info.label)),
               edits_throughout(ui.bench.document(), pointer, copy.ref.view())});
}

void add_menu(Ui& ui, const std::string& pointer, const Type& item, const std::string& label) {
  const bool is_pressed = button(ui, fmt::format("{}  {}", icons::kPlus, label), label,
                                 ImGui::GetContentRegionAvail().x);
  tooltip(ui, label, "Add one with its default values.");
  if (is_pressed && item.kind != Kind::Variant)
    ui.bench.attempt([&] {
      ui.submit(
          {label, {Edit::append(pointer, new_item(ui.scene(), ui.selection(), pointer, item))}});
    });
  if (is_pressed && item.kind == Kind::Variant) ImGui::OpenPopup("kinds");
  if (!ImGui::BeginPopup("kinds")) return;
  for (std::size_t kind = 0; kind < item.choices.size(); ++kind) {
    if (ImGui::MenuItem(std::string(item.choices[kind].label).c_str())) {
      const Copy added(default_of(item));
      added.ref.set_number(static_cast<double>(kind));
      ui.submit({label, {Edit::append(pointer, completed_item(ui.scene(), added.holder))}});
    }
    tooltip(ui, item.choices[kind].label, item.choices[kind].help);
  }
  ImGui::EndPopup();
}

void list_item(Ui& ui, const std::string& pointer, std::string_view title) {
  ImGui::PushID(pointer.c_str());
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  bold_text(ui, title);
  ImGui::SameLine();
  ImGui::SetCursorPosX(right - ImGui::GetFrameHeight() - ui.px(4));
  const bool is_removed = icon_button(ui, icons::kTrash, "Remove", "Take this out of the scene.");
  ImGui::PopID();
  if (is_removed)
    ui.submit({fmt::format("Remove {}", lower_case(title)), {Edit::remove(pointer)}});
  else
    fields_of(ui, pointer);
  ImGui::Separator();
}

/// A list of numbers, typed as JSON.
void number_list(Ui& ui, const std::string& pointer, View list) {
  Copy copy(list);
  ImGui::PushID(pointer.c_str());
  const std::optional<std::string> typed =
      text_field(ui, list.field->label, json_line(list), ImGui::GetContentRegionAvail().x);
  ImGui::PopID();
  tooltip(ui, copy.ref.field->label, copy.ref.field->help);
  Warnings none;
  if (typed && ui.bench.attempt([&] { set_from_text(copy.ref, "", *typed, none); }))
    ui.submit({"Change " + lower_case(copy.ref.field->label), {Edit::set(pointer, copy.holder)}});
}

/// Lets the user choose which stretch of a long list is shown, and returns where that begins.
std::size_t first_shown(Ui& ui, const std::string& pointer, std::size_t count) {
  ImGui::PushID(pointer.c_str());
  const ImGuiID key = ImGui::GetID("first");
  double first =
      std::min<double>(ImGui::GetStateStorage()->GetInt(key), static_cast<double>(count - 1));
  number_row(ui,
             {"",
              "Show from",
              "",
              "The first of the items to list here.",
              Effect::Look,
              {0, static_cast<double>(count - 1)}},
             std::span(&first, 1), true);
  ImGui::GetStateStorage()->SetInt(key, static_cast<int>(first));
  ImGui::PopID();
  return static_cast<std::size_t>(first);
}

/// Points come from a file, so here they can only be dropped.
void imported_points(Ui& ui, const std::string& pointer, std::size_t count) {
  if (count == 0) return note(ui, "The button under the graph imports points from a file.");
  if (button(ui, fmt::format("Remove {}", counted(count, "point")), "Remove the points"))
    ui.submit({"Remove data", {Edit::set(pointer, SharedList<Vec2>())}});
}

void items_of(Ui& ui, const std::string& pointer, View list) {
  constexpr std::size_t kMaxShown = 20;
  if (pointer.starts_with("/graphs/") && list.field->name == "data")
    return imported_points(ui, pointer, list.size());
  if (!is_compound(*list.type->item_types[0])) return number_list(ui, pointer, list);
  const std::string_view noun = list.field->label.substr(0, list.field->label.size() - 1);
  const std::size_t base = pointer.starts_with("/lesson/") ? 1 : 0;  // as the student sees them
  const std::size_t count = list.size();
  const std::size_t first = count > kMaxShown ? first_shown(ui, pointer, count) : 0;
  for (std::size_t i = first; i < std::min(count, first + kMaxShown); ++i) {
    const std::string place = child_pointer(pointer, i);
    const std::optional<View> item = ui.bench.document().editable(place);
    if (!item) break;
    list_item(ui, place,
              item->kind() == Kind::Variant ? std::string(item->type->choices[item->choice()].label)
                                            : fmt::format("{} {}", noun, base + i));
  }
  if (count > first + kMaxShown)
    note(ui, fmt::format("{} more follow.", with_commas(count - first - kMaxShown)));
  ImGui::PushID(pointer.c_str());
  add_menu(ui, pointer, *list.type->item_types[0], "Add " + lower_case(noun));
  ImGui::PopID();
}

/// A row for each item of a tuple that is not of numbers: formulas by axis, and points by number.
void item_rows(Ui& ui, const std::string& pointer, View tuple, std::string_view label) {
  const std::size_t count = tuple.size();
  const bool is_by_axis = tuple.item(0).kind() == Kind::Text;
  for (std::size_t i = 0; i < count; ++i)
    field(ui, child_pointer(pointer, i),
          is_by_axis ? fmt::format("{} {}", label, "xyz"[i])
                     : fmt::format("{} {}", label.substr(0, label.size() - 1), i + 1));
}

}  // namespace

bool is_compound(const Type& type) {
  if (type.kind == Kind::Optional) return is_compound(*type.item_types[0]);
  return type.kind == Kind::Record || type.kind == Kind::List || type.kind == Kind::Variant;
}

bool has_item_rows(View value) {
  return value.kind() == Kind::Tuple && value.item(0).kind() > Kind::Choice;
}

void switch_field(Ui& ui, const std::string& pointer, std::string_view label) {
  const std::optional<View> value = ui.bench.document().editable(pointer);
  if (!value) return;
  const Field& info = *value->field;
  bool is_on = value->number() != 0;
  ImGui::PushID(pointer.c_str());
  const bool is_changed =
      ImGui::Checkbox(fmt::format("{}###{}", label, info.label).c_str(), &is_on);
  ImGui::PopID();
  tooltip(ui, info.label, info.help);
  if (is_changed)
    ui.submit({fmt::format("Change {}", lower_case(info.label)), {Edit::set(pointer, is_on)}});
}

void field(Ui& ui, const std::string& pointer, std::string_view label) {
  const std::optional<View> value = ui.bench.document().editable(pointer);
  if (!value) return;
  FieldInfo info = static_cast<const FieldInfo&>(*value->field);
  if (!label.empty()) info.label = label;
  if (has_item_rows(*value)) return item_rows(ui, pointer, *value, info.label);
  if (info.name == "material") return material_field(ui, pointer);
  const bool has_parts = is_compound(*value->type);
  if (value->kind() != Kind::Record && value->kind() != Kind::List)
    leaf(ui, pointer, *value, info, true);
  else if (!section(ui, fmt::format("{}##{}", info.label, pointer).c_str(),
                    value->size() > 0 || info.name == "questions"))
    return;
  if (has_parts) fields_of(ui, pointer);
  if (const std::optional<View> now = ui.bench.document().editable(pointer);
      now && now->kind() == Kind::Optional && now->size() > 0 && has_item_rows(now->item(0)))
    item_rows(ui, pointer, now->item(0), info.label);
}

void bare_field(Ui& ui, const std::string& pointer) {
  if (const std::optional<View> value = ui.bench.document().editable(pointer))
    leaf(ui, pointer, *value, *value->field, false);
}

void fields_of(Ui& ui, const std::string& pointer) {
  fields_of(ui, pointer, [](const Field& /*member*/) { return true; });
}

void fields_of(Ui& ui, const std::string& pointer,
               const std::function<bool(const Field&)>& is_wanted) {
  std::optional<View> value = ui.bench.document().editable(pointer);
  while (value && (value->kind() == Kind::Optional || value->kind() == Kind::Variant))
    value = value->size() > 0 ? std::optional(value->item(0)) : std::nullopt;
  if (!value) return;
  if (value->kind() == Kind::List) return items_of(ui, pointer, *value);
  if (pointer.starts_with("/contact/exceptions/") && value->kind() == Kind::Record)
    exception_ends(ui, pointer);
  if (value->field != nullptr && value->field->name == "pins") pin_carrier(ui, pointer);
  for (const Field& member : value->type->fields)
    if (member.style != Style::Bookkeeping && is_wanted(member))
      field(ui, child_pointer(pointer, member.name));
}

}  // namespace carom
