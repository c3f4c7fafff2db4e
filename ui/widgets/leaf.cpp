#include "ui/widgets/leaf.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/presets.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/file_field.hpp"
#include "ui/widgets/form.hpp"
#include "ui/widgets/number.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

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

const std::string& listed_name(const Prototype& prototype) {
  return object_of(prototype).name;
}
template <class Named>
const std::string& listed_name(const Named& item) {
  return item.name;
}

/// One of the names in a list, or none.
template <class Named>
bool edit_name(const Ui& ui, const FieldInfo& info, const SharedList<Named>& list,
               std::string& name, float width) {
  std::vector<Choice> choices{{"", "None", info.help}};
  for (const Named& each : list)
    choices.push_back({listed_name(each), listed_name(each), info.help});
  std::size_t chosen =
      static_cast<std::size_t>(std::ranges::find(choices, name, &Choice::name) - choices.begin()) %
      choices.size();
  if (!drop_down(ui, info.label, choices, chosen, width)) return false;
  name = choices[chosen].name;
  return true;
}

bool edit_text(Ui& ui, const FieldInfo& info, std::string& value, float width,
               const std::string& pointer) {
  const bool is_prose = info.style == Style::Paragraph || info.style == Style::Paragraphs;
  // An edit that was refused has left the revision alone. Its text stays, in red, to be mended.
  const std::optional<FieldMemory::Submitted>& last = ui.fields.submitted;
  const bool is_refused = last && last->pointer == pointer &&
                          last->timeline == ui.bench.document().timeline() &&
                          last->revision == ui.bench.document().revision();
  const std::string start = is_refused ? last->text : value;
  ImGui::PushStyleColor(ImGuiCol_Text, is_refused ? ui.palette.error : ui.palette.text);
  const std::optional<std::string> typed =
      is_prose ? paragraph_field(ui, info.label, start, width, info.style == Style::Paragraphs)
               : text_field(ui, info.label, start, width, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  tooltip(ui, info.label, info.help);
  const bool is_changed = typed && *typed != value;
  if (typed) ui.fields.submitted.reset();
  if (is_changed && !pointer.empty())
    ui.fields.submitted = {pointer, *typed, ui.bench.document().revision(),
                           ui.bench.document().timeline()};
  if (is_changed) value = *typed;
  const std::string shown = text_being_typed(ui, info.label).value_or(value);
  if (shown != value) ui.bench.tab().typed = {pointer, shown};
  return is_changed;
}

/// The checkbox of an optional value.
bool edit_presence(const Ui& ui, FieldInfo info, Ref optional, const std::string& pointer) {
  const std::string label = fmt::format("Use {}", lower_case(info.label));
  info.label = label;
  bool is_present = optional.view().size() > 0;
  if (!checkbox(ui, info, is_present)) return false;
  const Scene& scene =
      pointer.starts_with("/make") ? ui.bench.document().draft().start : ui.scene();
  is_present ? fill_in(optional.insert(0), scene, pointer) : optional.erase(0);
  return true;
}

}  // namespace

bool edit_leaf(Ui& ui, const FieldInfo& info, Ref value, float width, const std::string& pointer) {
  if (value.kind() == Kind::Optional) {
    const bool is_changed = edit_presence(ui, info, value, pointer);
    if (is_changed || value.view().size() == 0 || is_compound(*value.type) ||
        has_item_rows(value.view().item(0)))
      return is_changed;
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
  if (info.style == Style::ParameterName)
    return edit_name(ui, info, ui.scene().parameters, value.text(), width);
  if (info.style == Style::MeasureName)
    return edit_name(ui, info, ui.scene().measures, value.text(), width);
  if (info.style == Style::PrototypeName)
    return edit_name(ui, info, ui.scene().prototypes, value.text(), width);
  if (info.style == Style::CounterName)
    return edit_name(ui, info, ui.scene().counters, value.text(), width);
  return edit_text(ui, info, value.text(), width, pointer);
}

}  // namespace carom
