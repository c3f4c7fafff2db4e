#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/reflect/values.hpp"

// Descriptions of a scene's members at run time. The reader, writer, range checks, --set, schema,
// reference page and inspector are all functions over these.

namespace carom {

/// What changing a field does to an open document.
enum class Effect : std::uint8_t {
  Look,     ///< nothing to the solver
  Physics,  ///< applies to now and to the start
  Initial,  ///< applies to the start, and restarts
};

struct Range {
  double min = -1e12;
  double max = 1e12;
};

enum class Style : std::uint8_t {
  Plain,
  Swatch,  ///< a colour
  PictureFile,
  MeshFile,
  Slider,      ///< a number whose whole range is worth dragging across
  Paragraph,   ///< text that may be long
  Paragraphs,  ///< the same, in which Enter begins a new line
  ParameterName,
  MeasureName,
  PrototypeName,
  CounterName,
  Bookkeeping,  ///< kept by the program; not offered for editing
};

struct FieldInfo {
  std::string_view name;
  std::string_view label;
  std::string_view unit;
  std::string_view help;
  Effect effect = Effect::Physics;
  Range range;  ///< of each number in the field
  Style style = Style::Plain;
  bool sparse = false;  ///< left out of files while it has its default
  std::size_t max_items = 100'000;
  bool defaults_to_place = false;  ///< its default only stands for a number that loading works out
  int since = 1;                   ///< the first version of the format to have it
  bool is_short_form =
      false;  ///< a file may give this tuple in place of its record, whose first it is
  std::string_view zeroed_by;  ///< a member whose mention in a file makes this one's default 0
};

class Type;

struct Field : FieldInfo {
  const Type* type = nullptr;
  std::function<void*(void*)> member_of;
};

/// One value of an enumeration or kind of a variant.
struct Choice {
  std::string_view name;
  std::string_view label;
  std::string_view help;
};

enum class Kind : std::uint8_t {
  Flag,
  Integer,
  Number,
  Choice,  // these four are read and set as numbers
  Text,
  Tuple,  ///< a fixed count of items, usually numbers
  List,
  Optional,  ///< a list of at most one
  Record,
  Variant,  ///< its number is its kind, and its one item a record
};

/// Operations on values of one C++ type, which callers hold as untyped pointers. Use them through
/// View and Ref.
class Type {
 public:
  virtual ~Type() = default;

  virtual const void* default_value() const = 0;
  virtual std::any copy(const void* value) const = 0;
  virtual void* held_by(std::any& holder) const = 0;
  virtual void assign(void* value, const void* from) const = 0;
  virtual double number(const void* value) const = 0;
  virtual void set_number(void* value, double number) const = 0;
  virtual std::size_t size(const void* value) const = 0;
  virtual const void* item(const void* value, std::size_t index) const = 0;
  virtual void* item(void* value, std::size_t index) const = 0;
  virtual void insert(void* value, std::size_t index) const = 0;
  virtual void erase(void* value, std::size_t index) const = 0;
  virtual UnknownFields* unknown_fields(void* value) const = 0;

  /// The field that may stand for a record, or null.
  const Field* short_form() const {
    return !fields.empty() && fields[0].is_short_form ? fields.data() : nullptr;
  }

  Kind kind = Kind::Number;
  bool is_interval = false;
  bool is_formula = false;
  std::vector<Field> fields;            ///< of a record
  std::vector<Choice> choices;          ///< of a choice or variant
  std::vector<const Type*> item_types;  ///< one for each kind of a variant, or one for all items
};

/// A read-only value, with the field that it is or lies in.
struct View {
  const Type* type = nullptr;
  const void* data = nullptr;
  const Field* field = nullptr;

  Kind kind() const { return type->kind; }
  double number() const { return type->number(data); }
  std::size_t choice() const { return static_cast<std::size_t>(number()); }
  const std::string& text() const { return *static_cast<const std::string*>(data); }
  std::size_t size() const { return type->size(data); }
  std::any copy() const { return type->copy(data); }
  View item(std::size_t index) const;
  View member(const Field& of) const;
  const UnknownFields& unknown_fields() const;
};

/// A value that can be changed.
struct Ref {
  const Type* type = nullptr;
  void* data = nullptr;
  const Field* field = nullptr;

  View view() const { return {type, data, field}; }
  Kind kind() const { return type->kind; }
  void set_number(double number) const { type->set_number(data, number); }
  std::string& text() const { return *static_cast<std::string*>(data); }
  void assign(View from) const { type->assign(data, from.data); }
  void assign(std::any from) const { type->assign(data, type->held_by(from)); }
  Ref item(std::size_t index) const;
  Ref member(const Field& of) const { return {of.type, of.member_of(data), &of}; }
  /// Adds a default item to a list or an empty optional.
  Ref insert(std::size_t index) const;
  void erase(std::size_t index) const { type->erase(data, index); }
  /// What an optional holds, made first if need be; any other value itself.
  Ref engaged() const;
};

View default_of(const Type& type);
bool same_value(View a, View b);

/// The field of a record with this name in any letter case, or null.
const Field* find_field(const Type& record, std::string_view name);
std::optional<std::size_t> find_choice(const Type& type, std::string_view name);

}  // namespace carom
