#include "ui/widgets/form.hpp"

#include <fmt/core.h>

#include "core/scene/json/reader.hpp"
#include "core/scene/json/writer.hpp"
#include "core/scene/pointer.hpp"
#include "core/scene/solids.hpp"
#include "core/scene/words.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/file_field.hpp"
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

bool checkbox(const Ui& ui, const FieldInfo& info, bool& value) {
  const bool is_changed = ImGui::Checkbox(fmt::format("##{}", info.label).c_str(), &value);
  tooltip(ui, info.label, info.help);
  return is_changed;
}

bool edit_color(const Ui& ui, const FieldInfo& info, Color& color) {
  glm::vec3 rgb = color;
  const bool is_changed =
      ImGui::ColorEdit3(fmt::format("##{}", info.label).c_str(), &rgb.r,
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip);
  tooltip(ui, info.label, info.help);
  if (is_changed) color = clamp(round(Vec3(rgb) * 1000.0) / 1000.0, 0.0, 1.0);
  return is_changed;
}

bool edit_numbers(Ui& ui, const FieldInfo& info, Ref value, float width,
                  const std::string& pointer) {
  std::vector<Ref> parts{value};
  if (value.kind() == Kind::Tuple) parts.clear();
  for (std::size_t i = 0; i < value.view().size(); ++i) parts.push_back(value.item(i));
  std::vector<double> numbers(parts.size());
  std::ranges::transform(parts, numbers.begin(), [](Ref part) { return part.view().number(); });
  const double first = numbers[0];
  if (!number_fields(ui, info, numbers, width, parts[0].kind() == Kind::Integer, pointer))
    return false;
  if (value.type->is_interval && numbers[0] > numbers[1])
    numbers.assign(2, numbers[0] != first ? numbers[0] : numbers[1]);
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i].set_number(numbers[i]);
  return true;
}

bool edit_choice(const Ui& ui, const FieldInfo& info, Ref value, float width) {
  std::size_t chosen = value.view().choice();
  if (!choice_widget(ui, info.label, value.type->choices, chosen, width)) return false;
  value.set_number(static_cast<double>(chosen));
  return true;
}

/// The checkbox of an optional value. A link's own number starts at the scene's, and others at 1,
/// as 0 is seldom valid.
bool edit_presence(const Ui& ui, FieldInfo info, Ref optional) {
  const std::string label = fmt::format("Use {}", lower_case(info.label));
  info.label = label;
  bool is_present = optional.view().size() > 0;
  if (!checkbox(ui, info, is_present)) return false;
  if (!is_present) optional.erase(0);
  const Ref value = is_present ? optional.insert(0) : optional;
  const std::optional<View> usual =
      find_value(view_of(ui.scene()), child_pointer("/springs", info.name));
  const double one = std::clamp(usual ? usual->number() : 1.0, info.range.min, info.range.max);
  if (value.kind() <= Kind::Number) value.set_number(one);
  for (std::size_t i = 0; value.kind() == Kind::Tuple && i < value.view().size(); ++i)
    value.item(i).set_number(one);
  return true;
}

bool edit_leaf(Ui& ui, const FieldInfo& info, Ref value, float width, const std::string& pointer) {
  if (value.kind() == Kind::Optional) {
    const bool is_changed = edit_presence(ui, info, value);
    if (is_changed || value.view().size() == 0 || is_compound(*value.type)) return is_changed;
    ImGui::SameLine();
    return edit_leaf(ui, info, value.item(0), ImGui::GetContentRegionAvail().x, pointer);
  }
  if (value.kind() == Kind::Flag) return checkbox(ui, info, *static_cast<bool*>(value.data));
  if (value.kind() == Kind::Choice || value.kind() == Kind::Variant)
    return edit_choice(ui, info, value, width);
  if (info.style == Style::Swatch) return edit_color(ui, info, *static_cast<Color*>(value.data));
  if (value.kind() != Kind::Text) return edit_numbers(ui, info, value, width, pointer);
  if (info.style == Style::PictureFile || info.style == Style::MeshFile) {
    file_field(ui, pointer, info, value.text(), width);
    return false;
  }
  const std::optional<std::string> typed = text_field(ui, info.label, value.text(), width);
  tooltip(ui, info.label, info.help);
  if (typed) value.text() = *typed;
  return typed.has_value();
}

/// Sets a field, and the same one of the other selected objects if it is the inspected object's.
std::vector<Edit> edits_for(const Ui& ui, const std::string& pointer, View old,
                            const std::any& value) {
  std::vector<Edit> edits{Edit::set(pointer, value)};
  const Scene& scene = ui.scene();
  if (id_at(scene, pointer) != ui.selection().primary() || old.field->name == "position" ||
      old.field->name == "rotation")
    return edits;
  const std::string rest = pointer.substr(pointer_to(scene, ui.selection().primary())->size());
  for (const std::size_t object : ui.selection().objects_in(scene)) {
    const std::string other = object_pointer(scene, object) + rest;
    if (const std::optional<View> twin = find_value(view_of(scene), other);
        other != pointer && twin && twin->type == old.type)
      edits.push_back(Edit::set(other, value));
  }
  return edits;
}

void leaf(Ui& ui, const std::string& pointer, View value, const FieldInfo& info, bool has_label) {
  Copy copy(value);
  const Type& held = value.kind() == Kind::Optional ? *value.type->item_types[0] : *value.type;
  const float width = has_label
                          ? row_label(ui, info.label, held.kind == Kind::Tuple ? info.unit : "")
                          : ImGui::GetContentRegionAvail().x;
  ImGui::PushID(pointer.c_str());
  const bool is_changed = edit_leaf(ui, info, copy.ref, width, pointer);
  ImGui::PopID();
  if (is_changed)
    ui.submit({fmt::format("Change {}", lower_case(info.label)),
               edits_for(ui, pointer, copy.ref.view(), copy.holder)});
}

void add_menu(Ui& ui, const std::string& pointer, const Type& item, const std::string& label) {
  const bool is_pressed = button(ui, fmt::format("{}  {}", icons::kPlus, label), label,
                                 ImGui::GetContentRegionAvail().x);
  tooltip(ui, label, "Add one with its default values.");
  if (is_pressed && item.kind != Kind::Variant)
    ui.submit({label, {Edit::append(pointer, default_of(item).copy())}});
  if (is_pressed && item.kind == Kind::Variant) ImGui::OpenPopup("kinds");
  if (!ImGui::BeginPopup("kinds")) return;
  for (std::size_t kind = 0; kind < item.choices.size(); ++kind) {
    if (ImGui::MenuItem(std::string(item.choices[kind].label).c_str())) {
      const Copy added(default_of(item));
      added.ref.set_number(static_cast<double>(kind));
      ui.submit({label, {Edit::append(pointer, added.holder)}});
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

void items_of(Ui& ui, const std::string& pointer, View list) {
  constexpr std::size_t kMostShown = 20;
  if (!is_compound(*list.type->item_types[0])) return number_list(ui, pointer, list);
  const std::string_view noun = list.field->label.substr(0, list.field->label.size() - 1);
  const std::size_t count = list.size();
  const std::size_t first = count > kMostShown ? first_shown(ui, pointer, count) : 0;
  for (std::size_t i = first; i < std::min(count, first + kMostShown); ++i) {
    const std::string place = child_pointer(pointer, i);
    const std::optional<View> item = ui.bench.document().editable(place);
    if (!item) break;
    list_item(ui, place,
              item->kind() == Kind::Variant ? std::string(item->type->choices[item->choice()].label)
                                            : fmt::format("{} {}", noun, i));
  }
  if (count > first + kMostShown)
    note(ui, fmt::format("{} more follow.", with_commas(count - first - kMostShown)));
  ImGui::PushID(pointer.c_str());
  add_menu(ui, pointer, *list.type->item_types[0], "Add " + lower_case(noun));
  ImGui::PopID();
}

}  // namespace

bool is_compound(const Type& type) {
  if (type.kind == Kind::Optional) return is_compound(*type.item_types[0]);
  return type.kind == Kind::Record || type.kind == Kind::List || type.kind == Kind::Variant;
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
  const bool has_parts = is_compound(*value->type);
  if (value->kind() != Kind::Record && value->kind() != Kind::List)
    leaf(ui, pointer, *value, info, true);
  else if (!section(ui, fmt::format("{}##{}", info.label, pointer).c_str(), value->size() > 0))
    return;
  if (has_parts) fields_of(ui, pointer);
}

void bare_field(Ui& ui, const std::string& pointer) {
  if (const std::optional<View> value = ui.bench.document().editable(pointer))
    leaf(ui, pointer, *value, *value->field, false);
}

void fields_of(Ui& ui, const std::string& pointer) {
  std::optional<View> value = ui.bench.document().editable(pointer);
  while (value && (value->kind() == Kind::Optional || value->kind() == Kind::Variant))
    value = value->size() > 0 ? std::optional(value->item(0)) : std::nullopt;
  if (!value) return;
  if (value->kind() == Kind::List) return items_of(ui, pointer, *value);
  for (const Field& member : value->type->fields) {
    const bool is_elsewhere =
        pointer.empty() && is_compound(*member.type);  // the outliner lists those
    const bool is_idle =
        (member.name == "head" || member.name == "tail") && ui.scene().links.empty();
    if (member.style != Style::Bookkeeping && !is_elsewhere && !is_idle)
      field(ui, child_pointer(pointer, member.name));
  }
}

}  // namespace carom
