#include "core/reflect/bindings.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/reflect/ranges.hpp"

namespace carom {
namespace {

View looked_through(View value) {
  const bool wraps = value.kind() == Kind::Optional || value.kind() == Kind::Variant;
  return wraps && value.size() > 0 ? looked_through(value.item(0)) : value;
}

bool may_hold_records(const Type& type) {
  return type.kind == Kind::Record ||
         (!type.item_types.empty() && may_hold_records(*type.item_types[0]));
}

void collect(View wrapped, const std::string& pointer, std::vector<Binding>& found) {
  const View value = looked_through(wrapped);
  if (value.kind() != Kind::Record) {
    for (std::size_t i = 0; i < value.size(); ++i)
      collect(value.item(i), child_pointer(pointer, i), found);
    return;
  }
  for (const UnknownField& kept : value.unknown_fields())
    if (kept.is_formula) found.push_back({pointer + kept.name, kept.json});
  for (const Field& field : value.type->fields)
    if (const View member = value.member(field);
        may_hold_records(*field.type) && (member.kind() == Kind::Record || member.size() > 0))
      collect(member, child_pointer(pointer, field.name), found);
}

/// How much of a pointer is that of the innermost record that it lies in.
std::size_t owner_length(View root, const std::string& pointer) {
  std::size_t length = pointer.rfind('/');
  for (; length > 0 && length != std::string::npos; length = pointer.rfind('/', length - 1))
    if (const std::optional<View> value = find_value(root, pointer.substr(0, length));
        value && looked_through(*value).kind() == Kind::Record)
      return length;
  return 0;
}

}  // namespace

std::vector<Binding> bindings_in(View root) {
  std::vector<Binding> found;
  collect(root, "", found);
  return found;
}

std::optional<std::string> formula_at(View root, const std::string& pointer) {
  const std::size_t length = owner_length(root, pointer);
  for (const UnknownField& kept :
       looked_through(*find_value(root, pointer.substr(0, length))).unknown_fields())
    if (kept.is_formula && kept.name == pointer.substr(length)) return kept.json;
  return std::nullopt;
}

void bind(Ref root, const Binding& binding) {
  const std::string pointer = lower_case(binding.pointer);
  if (!binding.formula.empty() && resolve(root, pointer).engaged().type->is_interval) {
    for (const char* end : {"/0", "/1"}) bind(root, {pointer + end, binding.formula});
    return;
  }
  const std::size_t length = owner_length(root.view(), pointer);
  Ref owner = resolve(root, pointer.substr(0, length)).engaged();
  if (owner.kind() == Kind::Variant) owner = owner.item(0);
  std::vector<UnknownField>& kept = owner.type->unknown_fields(owner.data)->edit();
  std::erase_if(kept, [&](const UnknownField& each) {
    return each.is_formula && each.name == pointer.substr(length);
  });
  if (!binding.formula.empty()) kept.push_back({pointer.substr(length), binding.formula, true});
}

void unbind_all(Ref root, const std::string& pointer) {
  for (const Binding& each : bindings_in(root.view()))
    if ((each.pointer + "/").starts_with(lower_case(pointer) + "/")) bind(root, {each.pointer, ""});
}

bool set_bound_number(Ref root, const std::string& pointer, double value) {
  const Ref target = resolve(root, pointer).engaged();
  if (target.kind() != Kind::Number && target.kind() != Kind::Integer)
    throw InputError(at_pointer(pointer), Problem::Value, "only a number can be a formula");
  if (!std::isfinite(value))
    throw InputError(at_pointer(pointer), Problem::Value, "its formula gives NaN or infinity",
                     "keep it from dividing by zero, and from roots of negative numbers");
  const double number = target.kind() == Kind::Integer ? std::round(value) : value;
  if (const std::optional<Diagnostic> problem = range_problem(target.view(), number))
    throw InputError(problem->at(at_pointer(pointer)));
  const bool differs = target.view().number() != number;
  target.set_number(number);
  return differs;
}

}  // namespace carom
