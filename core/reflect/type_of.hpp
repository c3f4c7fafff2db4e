#pragma once

#include <array>
#include <type_traits>
#include <variant>

#include "core/base/interval.hpp"
#include "core/base/shared_optional.hpp"
#include "core/base/vec.hpp"
#include "core/reflect/field.hpp"

// Builds the Type of any C++ type that a scene is made of. A record needs a `describe` function,
// an enumeration a `choices_of`, and each kind of a variant returns its Choice from `describe`.

namespace carom {

template <class Value>
const Type& type_of();

/// Collects the fields of a record.
template <class Record>
class Table {
 public:
  template <class Member, class Owner>
  void add(Member Owner::*member, const FieldInfo& info) {
    const auto member_of = [member](void* record) -> void* {
      return &(static_cast<Record*>(record)->*member);
    };
    fields.push_back({info, &type_of<Member>(), member_of});
  }

  std::vector<Field> fields;
};

/// How a type holds its items. The general case holds none.
template <class Value>
struct Items {
  static constexpr Kind kKind = std::is_same_v<Value, bool>          ? Kind::Flag
                                : std::is_integral_v<Value>          ? Kind::Integer
                                : std::is_floating_point_v<Value>    ? Kind::Number
                                : std::is_enum_v<Value>              ? Kind::Choice
                                : std::is_same_v<Value, std::string> ? Kind::Text
                                                                     : Kind::Record;
};

template <class Contents>
struct Items<Asset<Contents>> {
  static_assert(std::is_standard_layout_v<Asset<Contents>>, "so that its address is its path's");
  static constexpr Kind kKind = Kind::Text;
};

template <>
struct Items<FormulaText> {
  static constexpr Kind kKind = Kind::Text;
};

template <class Number, std::size_t Count>
struct TupleItems {
  using Item = Number;
  static constexpr Kind kKind = Kind::Tuple;
  static std::size_t size(const auto& /*tuple*/) { return Count; }
  static auto& at(auto& tuple, std::size_t index) { return tuple[static_cast<int>(index)]; }
};

template <glm::length_t Count>
struct Items<glm::vec<Count, double>> : TupleItems<double, Count> {};

template <class Number, std::size_t Count>
struct Items<std::array<Number, Count>> : TupleItems<Number, Count> {};

template <>
struct Items<Interval> : TupleItems<double, 2> {
  static auto& at(auto& interval, std::size_t index) {
    return index == 0 ? interval.low : interval.high;
  }
};

template <class Held>
struct Items<SharedList<Held>> {
  using Item = Held;
  static constexpr Kind kKind = Kind::List;
  static std::size_t size(const SharedList<Item>& list) { return list.size(); }
  static const Item& at(const SharedList<Item>& list, std::size_t index) { return list[index]; }
  static Item& at(SharedList<Item>& list, std::size_t index) { return list.edit()[index]; }
};

template <class Held>
struct Items<std::optional<Held>> {
  using Item = Held;
  static constexpr Kind kKind = Kind::Optional;
  static std::size_t size(const std::optional<Item>& optional) { return optional ? 1 : 0; }
  static auto& at(auto& optional, std::size_t /*index*/) { return *optional; }
};

template <class Held>
struct Items<SharedOptional<Held>> {
  using Item = Held;
  static constexpr Kind kKind = Kind::Optional;
  static std::size_t size(const SharedOptional<Item>& optional) { return optional ? 1 : 0; }
  static const Item& at(const SharedOptional<Item>& optional, std::size_t /*index*/) {
    return *optional;
  }
  static Item& at(SharedOptional<Item>& optional, std::size_t /*index*/) { return optional.edit(); }
};

template <class... Kinds>
struct Items<std::variant<Kinds...>> {
  using Variant = std::variant<Kinds...>;
  static constexpr Kind kKind = Kind::Variant;
  static std::size_t size(const Variant& /*variant*/) { return 1; }
  static Variant make(std::size_t kind) { return std::array{Variant(Kinds{})...}[kind]; }
  static void add_kinds(Type& type) {
    type.item_types = {&type_of<Kinds>()...};
    type.choices = {type_of<Kinds>().choices.front()...};
  }
};

template <class Value>
class TypeOf final : public Type {
  using Holder = Items<Value>;
  static constexpr Kind kKind = Holder::kKind;
  static constexpr bool kIsScalar = kKind <= Kind::Choice;
  static constexpr bool kHasItems = requires { typename Holder::Item; };

  static Value& cast(void* value) { return *static_cast<Value*>(value); }
  static const Value& cast(const void* value) { return *static_cast<const Value*>(value); }

 public:
  TypeOf() {
    kind = kKind;
    is_interval = std::is_same_v<Value, Interval>;
    is_formula = std::is_same_v<Value, FormulaText>;
    if constexpr (kHasItems) item_types = {&type_of<typename Holder::Item>()};
    if constexpr (kKind == Kind::Choice) choices = choices_of(Value{});
    if constexpr (kKind == Kind::Variant) Holder::add_kinds(*this);
    if constexpr (kKind == Kind::Record) {
      Table<Value> table;
      if constexpr (std::is_void_v<decltype(describe(table))>)
        describe(table);
      else
        choices = {describe(table)};
      fields = std::move(table.fields);
    }
  }

  const void* default_value() const override { return &default_; }
  std::any copy(const void* value) const override { return cast(value); }
  void* held_by(std::any& holder) const override { return &std::any_cast<Value&>(holder); }
  void assign(void* value, const void* from) const override { cast(value) = cast(from); }

  double number([[maybe_unused]] const void* value) const override {
    if constexpr (kIsScalar) return static_cast<double>(cast(value));
    if constexpr (kKind == Kind::Variant) return static_cast<double>(cast(value).index());
    return 0;
  }
  void set_number([[maybe_unused]] void* value, [[maybe_unused]] double number) const override {
    if constexpr (kIsScalar) cast(value) = static_cast<Value>(number);
    if constexpr (kKind == Kind::Variant)
      cast(value) = Holder::make(static_cast<std::size_t>(number));
  }
  std::size_t size([[maybe_unused]] const void* value) const override {
    if constexpr (kHasItems || kKind == Kind::Variant) return Holder::size(cast(value));
    return 0;
  }
  const void* item(const void* value, std::size_t index) const override {
    return item_in(value, index);
  }
  void* item(void* value, std::size_t index) const override { return item_in(value, index); }

  void insert([[maybe_unused]] void* value, [[maybe_unused]] std::size_t index) const override {
    if constexpr (kKind == Kind::Optional) cast(value).emplace();
    if constexpr (kKind == Kind::List) {
      auto& items = cast(value).edit();
      items.emplace(items.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
  void erase([[maybe_unused]] void* value, [[maybe_unused]] std::size_t index) const override {
    if constexpr (kKind == Kind::Optional) cast(value).reset();
    if constexpr (kKind == Kind::List) {
      auto& items = cast(value).edit();
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
  UnknownFields* unknown_fields([[maybe_unused]] void* value) const override {
    if constexpr (kKind == Kind::Record) return &cast(value).unknown;
    return nullptr;
  }

 private:
  template <class Pointer>
  static Pointer item_in([[maybe_unused]] Pointer value, [[maybe_unused]] std::size_t index) {
    if constexpr (kHasItems) return &Holder::at(cast(value), index);
    if constexpr (kKind == Kind::Variant)
      return std::visit([](auto& held) -> Pointer { return &held; }, cast(value));
    return nullptr;
  }

  Value default_{};
};

template <class Value>
const Type& type_of() {
  static const TypeOf<Value> type;
  return type;
}

}  // namespace carom
