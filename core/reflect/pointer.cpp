#include "core/reflect/pointer.hpp"

#include <fmt/format.h>

#include <charconv>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

std::optional<View> step_into(View value, std::string_view step) {
  if (value.kind() == Kind::Optional || value.kind() == Kind::Variant)
    return value.size() == 0 ? std::nullopt : step_into(value.item(0), step);
  if (const Field* field = find_field(*value.type, step)) return value.member(*field);
  if (const Field* field = value.type->short_form()) return step_into(value.member(*field), step);
  const std::optional<std::size_t> index = parse_index(step);
  return index && *index < value.size() ? std::optional(value.item(*index)) : std::nullopt;
}

Ref step_into(Ref value, std::string_view step, const std::string& place) {
  value = value.engaged();
  if (value.kind() == Kind::Variant) value = value.item(0);
  if (const Field* field = value.type->short_form(); field != nullptr && parse_index(step))
    value = value.member(*field);
  if (value.kind() == Kind::Record) {
    const Field* field = find_field(*value.type, step);
    if (field == nullptr)
      throw InputError(unknown_field_problem(*value.type, step).at(at_pointer(place)));
    return value.member(*field);
  }
  if (value.type->item_types.empty())
    throw InputError(at_pointer(place), Problem::Value, "this is a single value, with no parts");
  const std::optional<std::size_t> index = parse_index(step);
  const std::size_t size = value.view().size();
  if (!index || *index >= size)
    throw InputError(at_pointer(place), Problem::Unknown, "no such item",
                     fmt::format("the list has {}, counted from 0", size));
  return value.item(*index);
}

}  // namespace

std::vector<std::string_view> split_pointer(std::string_view pointer) {
  std::vector<std::string_view> steps;
  while (!pointer.empty()) {
    if (pointer.front() == '/') pointer.remove_prefix(1);
    steps.push_back(pointer.substr(0, pointer.find('/')));
    pointer.remove_prefix(steps.back().size());
  }
  return steps;
}

std::string child_pointer(std::string_view pointer, std::string_view name) {
  return fmt::format("{}/{}", pointer, printable(name));
}

std::string child_pointer(std::string_view pointer, std::size_t index) {
  return fmt::format("{}/{}", pointer, index);
}

std::optional<std::size_t> parse_index(std::string_view step) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  return error == std::errc() && end == step.data() + step.size() ? std::optional(index)
                                                                  : std::nullopt;
}

std::optional<View> find_value(View root, std::string_view pointer) {
  std::optional<View> value = root;
  for (const std::string_view step : split_pointer(pointer))
    if (value) value = step_into(*value, step);
  return value;
}

Ref resolve(Ref root, std::string_view pointer) {
  std::string place;
  for (const std::string_view step : split_pointer(pointer)) {
    place = child_pointer(place, step);
    root = step_into(root, step, place);
  }
  return root;
}

Effect effect_of(View root, std::string_view pointer) {
  Effect effect = Effect::Physics;
  std::optional<View> value = root;
  for (const std::string_view step : split_pointer(pointer)) {
    value = step_into(*value, step);
    if (!value || effect == Effect::Initial) break;
    effect = value->field->effect;
  }
  return effect;
}

Diagnostic unknown_field_problem(const Type& record, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Field& field : record.fields) names.push_back(field.name);
  return {{},
          Problem::Unknown,
          "unknown field",
          fmt::format("the nearest known one is \"{}\"", nearest_word(name, names))};
}

const Choice& choice_at(View root, std::string_view pointer) {
  const View value = find_value(root, pointer).value();
  return value.type->choices[value.choice()];
}

}  // namespace carom
