#include "core/reflect/ranges.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

std::string quantity(double number, const FieldInfo& field) {
  const bool is_count = number >= 1000 && number < 1e9 && number == std::floor(number);
  const std::string digits =
      is_count ? with_commas(static_cast<std::size_t>(number)) : fmt::format("{}", number);
  return field.unit.empty() ? digits : fmt::format("{} {}", digits, field.unit);
}

/// In few digits, unless it would then read as the limit that it is past.
std::string beyond(double number, double limit) {
  const std::string brief = fmt::format("{:.7g}", number);
  return brief == fmt::format("{:.7g}", limit) ? fmt::format("{}", number) : brief;
}

Diagnostic under(const std::string& step, Diagnostic fault) {
  fault.place.pointer.insert(0, step);
  return fault;
}

/// Its pointer begins at `value`.
std::optional<Diagnostic> first_fault(View value) {
  if (value.kind() <= Kind::Choice) return range_problem(value, value.number());
  for (const Field& field : value.type->fields)
    if (const std::optional<Diagnostic> fault =
            field.defaults_to_place ? std::nullopt : first_fault(value.member(field)))
      return under(child_pointer("", field.name), *fault);
  if (value.kind() == Kind::List && value.size() > value.field->max_items)
    return too_many_problem(*value.field);
  const bool is_indexed = value.kind() == Kind::List || value.kind() == Kind::Tuple;
  for (std::size_t i = 0; i < value.size(); ++i)
    if (const std::optional<Diagnostic> fault = first_fault(value.item(i)))
      return under(is_indexed ? child_pointer("", i) : "", *fault);
  return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> range_problem(View target, double number) {
  if (target.kind() != Kind::Integer && target.kind() != Kind::Number) return std::nullopt;
  return range_problem(*target.field, target.kind() == Kind::Integer, number);
}

std::optional<Diagnostic> range_problem(const FieldInfo& field, bool is_whole, double number) {
  if (!(number >= field.range.min))
    return Diagnostic{{},
                      Problem::Value,
                      beyond(number, field.range.min) + " is too small",
                      "use at least " + quantity(field.range.min, field)};
  if (number > field.range.max && field.name == "version")
    return Diagnostic{{},
                      Problem::Limit,
                      fmt::format("format {} is newer than this Carom reads", number),
                      "update Carom"};
  if (number > field.range.max)
    return Diagnostic{{},
                      Problem::Limit,
                      beyond(number, field.range.max) + " is past the limit",
                      "use at most " + quantity(field.range.max, field)};
  if (is_whole && number != std::floor(number))
    return Diagnostic{{},
                      Problem::Value,
                      beyond(number, std::round(number)) + " has a fraction",
                      "use a whole number"};
  return std::nullopt;
}

Diagnostic too_many_problem(const Field& list) {
  return {{},
          Problem::Limit,
          fmt::format("more than the limit of {} items", with_commas(list.max_items)),
          "use fewer"};
}

void check_ranges(View value, const std::string& pointer) {
  if (const std::optional<Diagnostic> fault = first_fault(value))
    throw InputError(under(pointer, *fault));
}

std::string choice_names(const Type& type) {
  std::vector<std::string_view> names;
  for (const Choice& choice : type.choices) names.push_back(choice.name);
  return list_alternatives(names);
}

std::string_view item_noun(const Type& tuple) {
  return tuple.item_types[0]->kind <= Kind::Number ? "number" : "item";
}

std::string expectation(const Type& type) {
  switch (type.kind) {
    case Kind::Flag:
      return "true or false";
    case Kind::Integer:
      return "a whole number";
    case Kind::Number:
      return "a number";
    case Kind::Choice:
      return choice_names(type);
    case Kind::Text:
      return "text in quotes";
    case Kind::Tuple:
      return "a list of " + counted(default_of(type).size(), item_noun(type));
    case Kind::List:
      return "a list in [ ]";
    case Kind::Optional:
      return expectation(*type.item_types[0]) + " or null";
    default:
      return "an object in { }";
  }
}

}  // namespace carom
