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
      is_count ? with_commas(static_cast<std::size_t>(number)) : fmt::format("{:.16g}", number);
  return field.unit.empty() ? digits : fmt::format("{} {}", digits, field.unit);
}

/// The rest of the pointer to the first fault within `value`, and what is wrong there.
struct Fault {
  std::string pointer;
  std::string problem;
};

std::optional<Fault> first_fault(View value) {
  if (value.kind() <= Kind::Choice) {
    std::optional<std::string> problem = range_problem(value, value.number());
    return problem ? std::optional(Fault{"", std::move(*problem)}) : std::nullopt;
  }
  for (const Field& field : value.type->fields)
    if (const std::optional<Fault> fault = first_fault(value.member(field)))
      return Fault{child_pointer("", field.name) + fault->pointer, fault->problem};
  if (value.kind() == Kind::List && value.size() > value.field->max_items)
    return Fault{"", too_many_problem(*value.field)};
  const bool is_indexed = value.kind() == Kind::List || value.kind() == Kind::Tuple;
  for (std::size_t i = 0; i < value.size(); ++i)
    if (const std::optional<Fault> fault = first_fault(value.item(i)))
      return Fault{(is_indexed ? child_pointer("", i) : "") + fault->pointer, fault->problem};
  return std::nullopt;
}

}  // namespace

std::optional<std::string> range_problem(View target, double number) {
  if (target.kind() != Kind::Integer && target.kind() != Kind::Number) return std::nullopt;
  return range_problem(*target.field, target.kind() == Kind::Integer, number);
}

std::optional<std::string> range_problem(const FieldInfo& field, bool is_whole, double number) {
  if (!(number >= field.range.min))
    return fmt::format("{:.16g} is too small; use at least {}", number,
                       quantity(field.range.min, field));
  if (number > field.range.max && field.name == "version")
    return fmt::format("format {} is newer than this Carom reads; update Carom", number);
  if (number > field.range.max)
    return fmt::format("{:.16g} is past the limit; use at most {}", number,
                       quantity(field.range.max, field));
  if (is_whole && number != std::floor(number))
    return fmt::format("{} has a fraction; use a whole number", number);
  return std::nullopt;
}

std::string too_many_problem(const Field& list) {
  return fmt::format("more than the limit of {} items; use fewer", with_commas(list.max_items));
}

void check_ranges(View value, const std::string& pointer) {
  if (const std::optional<Fault> fault = first_fault(value))
    throw InputError(pointer + fault->pointer, fault->problem);
}

std::string choice_names(const Type& type) {
  std::vector<std::string_view> names;
  for (const Choice& choice : type.choices) names.push_back(choice.name);
  return list_alternatives(names);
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
      return "a list of " + counted(default_of(type).size(), "number");
    case Kind::List:
      return "a list in [ ]";
    case Kind::Optional:
      return expectation(*type.item_types[0]) + " or null";
    default:
      return "an object in { }";
  }
}

}  // namespace carom
