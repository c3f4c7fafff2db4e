#include "core/reflect/json/reader.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/words.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/json/stream.hpp"
#include "core/reflect/json/text.hpp"
#include "core/reflect/pointer.hpp"
#include "core/reflect/ranges.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxWarnings = 20;
constexpr std::size_t kMaxPointerBytes = 200;
constexpr double kNewest = std::numeric_limits<double>::infinity();

std::string shown(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "a list" : "an object";
  return printable(value.dump());
}

std::optional<double> flag_in(const Json& value) {
  const std::string word =
      lower_case(value.is_string() ? trimmed(value.get_ref<const std::string&>()) : value.dump());
  if (word == "true" || word == "1") return 1;
  return word == "false" || word == "0" ? std::optional(0.0) : std::nullopt;
}

/// A flag, number or choice as the number that its Type takes.
std::optional<double> number_in(const Json& value, const Type& type) {
  if (value.is_structured()) return std::nullopt;
  if (type.kind == Kind::Flag) return flag_in(value);
  const auto* text = value.get_ptr<const std::string*>();
  if (type.kind == Kind::Choice || type.kind == Kind::Variant)
    return text != nullptr ? find_choice(type, *text) : std::nullopt;
  if (text != nullptr) return parse_number(*text);
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

bool takes_formula(const Type& type) {
  return type.kind == Kind::Number || type.kind == Kind::Integer || type.is_interval;
}

bool is_streamed(const Type& type, Container container) {
  if (type.kind == Kind::Optional) return is_streamed(*type.item_types[0], container);
  if (container == Container::Object) return type.kind == Kind::Record;
  return type.kind == Kind::List || type.kind == Kind::Tuple || type.short_form() != nullptr;
}

/// Finds the version that a file states, which may follow the fields that depend on it.
class VersionFinder final : public JsonListener {
 public:
  bool enter(const std::string& /*key*/, Container /*container*/) override {
    ++depth_;
    return true;
  }
  void leave() override { --depth_; }
  void take(const std::string& key, const Json& json) override {
    if (depth_ == 1 && same_word(key, "version"))
      version =
          parse_number(json.is_string() ? json.get<std::string>() : json.dump()).value_or(version);
  }

  double version = kNewest;

 private:
  int depth_ = 0;
};

/// Fills a described value from a stream of JSON.
class Reader final : public JsonListener {
 public:
  /// `file` is the whole text, unless this is only a part, which is then in the newest format.
  Reader(Ref root, std::string pointer, Warnings& warnings, std::string_view file = "{}")
      : root_(root), root_pointer_(std::move(pointer)), warnings_(warnings), file_(file) {}

  bool enter(const std::string& key, Container container) override {
    const Type* type = type_at(key);
    if (type == nullptr || !is_streamed(*type, container)) return false;
    const Ref value = claim(key).engaged();
    if (value.kind() == Kind::List) value.assign(default_of(*value.type));
    open_.push_back({value});
    if (container == Container::Object || value.kind() != Kind::Record) return true;
    value.assign(default_of(*value.type));
    open_.back().member = value.type->short_form();
    open_.push_back({.value = value.member(*value.type->short_form()), .is_short_form = true});
    return true;
  }

  void leave() override {
    const Open closed = open_.back();
    open_.pop_back();
    for (const Field& field : closed.value.type->fields)
      if (!field.zeroed_by.empty() && !closed.states(field) &&
          closed.states(*find_field(*closed.value.type, field.zeroed_by)))
        closed.value.member(field).set_number(0);
    if (closed.value.kind() == Kind::Tuple && closed.count != closed.value.view().size())
      refuse(closed.value, counted(closed.count, item_noun(*closed.value.type)));
    if (closed.is_short_form) open_.pop_back();
  }

  void take(const std::string& key, const Json& json) override {
    if (type_at(key) == nullptr) return keep_unknown(key, json);
    const bool is_member = !open_.empty() && open_.back().value.kind() == Kind::Record;
    const Ref value = claim(key);
    if (json.is_null() && is_member) open_.back().null_members |= open_.back().bit_of(*value.field);
    if (json.is_null() && value.kind() == Kind::Optional)
      value.erase(0);
    else if (!json.is_null() || !is_member)
      read_whole(value.engaged(), json);
  }

  std::vector<Binding> bindings;  ///< of the numbers that were written as formulas

 private:
  struct Open {
    Ref value;
    std::size_t count = 0;          ///< of items begun
    const Field* member = nullptr;  ///< the one being read
    std::uint64_t members_seen = 0;
    std::uint64_t null_members = 0;
    bool is_short_form = false;  ///< of the record that is open round it

    std::uint64_t bit_of(const Field& field) const {
      return std::uint64_t{1} << (&field - value.type->fields.data());
    }
    bool states(const Field& field) const {
      return (members_seen & ~null_members & bit_of(field)) != 0;
    }
  };

  double version() {
    if (version_) return *version_;
    VersionFinder finder;
    stream_json(file_, finder);
    return version_.emplace(finder.version);
  }

  /// The type of the next value; null for a field that the file's format does not know.
  const Type* type_at(const std::string& key) {
    if (open_.empty()) return root_.type;
    const Type& parent = *open_.back().value.type;
    if (parent.kind != Kind::Record) return parent.item_types[0];
    const Field* field = find_field(parent, key);
    return field != nullptr && (field->since == 1 || field->since <= version()) ? field->type
                                                                                : nullptr;
  }

  /// Moves on to the next value and returns where it goes.
  Ref claim(const std::string& key) {
    if (open_.empty()) return root_;
    Open& parent = open_.back();
    if (parent.value.kind() == Kind::Record) return claim_member(parent, key);
    const bool is_list = parent.value.kind() == Kind::List;
    if (parent.count < (is_list ? parent.value.field->max_items : parent.value.view().size()))
      return is_list ? parent.value.insert(parent.count++) : parent.value.item(parent.count++);
    const Ref full = parent.value;
    open_.pop_back();
    if (is_list) throw InputError(too_many_problem(*full.field).at(at_pointer(place())));
    refuse(full, "more (decimals take a point, not a comma)");
  }

  Ref claim_member(Open& record, const std::string& key) {
    record.member = find_field(*record.value.type, key);
    const std::uint64_t bit = record.bit_of(*record.member);
    if ((record.members_seen & bit) != 0)
      throw InputError(at_pointer(place()), Problem::Conflict, "given twice", "remove one");
    record.members_seen |= bit;
    return record.value.member(*record.member);
  }

  void read_whole(Ref value, const Json& json) {
    if (value.kind() == Kind::Variant && json.is_object()) return read_variant(value, json);
    if (value.kind() == Kind::Text && json.is_string())
      return void(value.text() = json.get<std::string>());
    if (value.type->is_formula && json.is_number()) return void(value.text() = json.dump());
    if (const auto* text = json.get_ptr<const std::string*>();
        text != nullptr && trimmed(*text).size() > 1 && trimmed(*text)[0] == '=' &&
        takes_formula(*value.type))
      return bindings.push_back({place(), std::string(trimmed(*text).substr(1))});
    if (value.type->is_interval) {
      read_whole(value.item(0), json);
      return read_whole(value.item(1), json);
    }
    const std::optional<double> number =
        value.kind() <= Kind::Choice ? number_in(json, *value.type) : std::nullopt;
    if (!number) refuse(value, shown(json));
    if (const std::optional<Diagnostic> problem = range_problem(value.view(), *number))
      throw InputError(problem->at(at_pointer(place())));
    value.set_number(*number);
    if (open_.size() == 1 && value.field->name == "version") version_ = *number;
  }

  void read_variant(Ref variant, const Json& json) {
    const auto items = json.items();
    const auto tag = std::find_if(items.begin(), items.end(),
                                  [](const auto& item) { return same_word(item.key(), "type"); });
    const std::optional<double> kind =
        tag != items.end() ? number_in(tag.value(), *variant.type) : std::nullopt;
    if (!kind)
      throw InputError(at_pointer(place() + "/type"), Problem::Value,
                       fmt::format("must be {}", choice_names(*variant.type)),
                       fmt::format("found {}", tag != items.end() ? shown(tag.value()) : "none"));
    variant.set_number(*kind);
    open_.push_back({variant.item(0)});
    for (const auto& item : items)
      if (item.key() != tag.key()) stream_json(item.key(), item.value(), *this);
    leave();
  }

  void keep_unknown(const std::string& key, const Json& json) {
    Open& record = open_.back();
    record.member = nullptr;
    // A name that a later format took is changed, or the next save would give it that meaning.
    const bool clashes = find_field(*record.value.type, key) != nullptr;
    const std::string name = clashes ? fmt::format("{}_v{}", key, version()) : key;
    record.value.type->unknown_fields(record.value.data)->edit().push_back({name, json.dump()});
    Diagnostic problem = unknown_field_problem(*record.value.type, key);
    if (clashes)
      problem.remedy = fmt::format("format {} has none, so it is kept as \"{}\"", version(), name);
    if (++unknown_count_ <= kMaxWarnings)
      warnings_.push_back(problem.at(at_pointer(child_pointer(place(), key))));
    if (unknown_count_ == kMaxWarnings + 1)
      warnings_.push_back({{}, Problem::Unknown, "more unknown fields follow"});
  }

  [[noreturn]] void refuse(Ref value, const std::string& found) const {
    throw InputError(at_pointer(place()), Problem::Value,
                     fmt::format("expected {}, but found {}", expectation(*value.type), found),
                     value.kind() == Kind::Number && found.starts_with('"')
                         ? "write a number without quotes, or a formula with = before it"
                         : "");
  }

  /// The pointer of the value being read.
  std::string place() const {
    std::string pointer = root_pointer_;
    for (const Open& open : open_) {
      if (open.member != nullptr) pointer = child_pointer(pointer, open.member->name);
      if (open.count > 0) pointer = child_pointer(pointer, open.count - 1);
    }
    return pointer;
  }

  Ref root_;
  std::string root_pointer_;
  Warnings& warnings_;
  std::string_view file_;
  std::optional<double> version_;
  std::vector<Open> open_;
  std::size_t unknown_count_ = 0;
};

Ref target_of(Ref root, std::string_view pointer) {
  if (!pointer.ends_with("/-")) return resolve(root, pointer);
  const Ref list = resolve(root, pointer.substr(0, pointer.size() - 2));
  if (list.kind() != Kind::List)
    throw InputError(at_pointer(std::string(pointer)), Problem::Value,
                     "only a list can be added to");
  return list.insert(list.view().size());
}

}  // namespace

bool read_json(std::string_view text, Ref root, Warnings& warnings) {
  Reader reader(root, "", warnings, text);
  stream_json(text, reader);
  for (const Binding& binding : reader.bindings) bind(root, binding);
  return !reader.bindings.empty();
}

bool set_from_text(Ref root, std::string_view pointer, std::string_view text, Warnings& warnings) {
  const Ref target = target_of(root, pointer);
  std::string place = printable(pointer, kMaxPointerBytes);
  if (place.ends_with("/-"))
    place = child_pointer(place.substr(0, place.size() - 2),
                          find_value(root.view(), place.substr(0, place.size() - 2))->size() - 1);
  Reader reader(target, place, warnings);
  const bool is_structured = trimmed(text).starts_with('[') || trimmed(text).starts_with('{');
  stream_json(is_structured        ? to_strict_json(std::string(text))
              : Json::accept(text) ? std::string(text)
                                   : json_string(text),
              reader);
  if (root.kind() != Kind::Record && !reader.bindings.empty())
    throw InputError({}, Problem::Value, "a formula cannot be typed into a list");
  for (const Binding& binding : reader.bindings) bind(root, binding);
  return !reader.bindings.empty();
}

}  // namespace carom
