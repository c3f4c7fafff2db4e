#include "core/reflect/field.hpp"

#include <algorithm>

#include "core/base/words.hpp"

namespace carom {
namespace {

const Type* item_type(View value) {
  return value.type->item_types[value.kind() == Kind::Variant ? value.choice() : 0];
}

bool same_items(View a, View b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i)
    if (!same_value(a.item(i), b.item(i))) return false;
  return true;
}

}  // namespace

View View::item(std::size_t index) const {
  return {item_type(*this), type->item(data, index), field};
}

// Finding a member changes nothing, so one accessor serves both View and Ref.
View View::member(const Field& of) const {
  return {of.type, of.member_of(const_cast<void*>(data)), &of};
}

const UnknownFields& View::unknown_fields() const {
  return *type->unknown_fields(const_cast<void*>(data));
}

Ref Ref::item(std::size_t index) const {
  return {item_type(view()), type->item(data, index), field};
}

Ref Ref::insert(std::size_t index) const {
  type->insert(data, index);
  return item(index);
}

Ref Ref::engaged() const {
  if (kind() != Kind::Optional) return *this;
  return view().size() == 0 ? insert(0) : item(0);
}

View default_of(const Type& type) {
  return {&type, type.default_value()};
}

bool same_value(View a, View b) {
  if (a.data == b.data) return true;
  switch (a.kind()) {
    case Kind::Text:
      return a.text() == b.text();
    case Kind::Record:
      return std::ranges::all_of(a.type->fields, [&](const Field& field) {
        return same_value(a.member(field), b.member(field));
      });
    case Kind::Variant:
      return a.choice() == b.choice() && same_items(a, b);
    case Kind::Tuple:
    case Kind::List:
    case Kind::Optional:
      return same_items(a, b);
    default:
      return a.number() == b.number();
  }
}

const Field* find_field(const Type& record, std::string_view name) {
  for (const Field& field : record.fields)
    if (same_word(field.name, name)) return &field;
  return nullptr;
}

std::optional<std::size_t> find_choice(const Type& type, std::string_view name) {
  for (std::size_t i = 0; i < type.choices.size(); ++i)
    if (same_word(type.choices[i].name, trimmed(name))) return i;
  return std::nullopt;
}

}  // namespace carom
