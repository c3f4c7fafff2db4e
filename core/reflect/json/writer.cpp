#include "core/reflect/json/writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/reflect/json/stream.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

constexpr std::size_t kPieceBytes = 1U << 16U;

void append_number(std::string& text, double number) {
  std::array<char, 32> digits{};
  char* const end = digits.data() + digits.size();
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e16;
  // Whole numbers go without an exponent, and −0 as 0, which is how it would read back.
  const auto written = is_whole
                           ? std::to_chars(digits.data(), end, static_cast<std::int64_t>(number))
                           : std::to_chars(digits.data(), end, number);
  text.append(digits.data(), written.ptr);
}

bool is_scene(View value) {
  return find_field(*value.type, "version") != nullptr;
}

/// Whether a record's other fields all have their defaults.
bool has_only(View record, const Field& one) {
  return std::ranges::all_of(record.unknown_fields(), &UnknownField::is_formula) &&
         std::ranges::all_of(record.type->fields, [&](const Field& field) {
           return &field == &one ||
                  same_value(record.member(field), default_of(*record.type).member(field));
         });
}

enum class Spelling : std::uint8_t {
  Formula,  ///< a number that has one is written as that
  Value,
  InFull,  ///< as values, and with no field left out
};

class Writer {
 public:
  Writer(const TextSink& sink, Spelling spelling) : sink_(sink), spelling_(spelling) {}

  /// Scenes and their lists take a line for each member or item; the rest stays on one line.
  void write(View value, bool spread) {
    switch (value.kind()) {
      case Kind::Flag:
        text_ += value.number() != 0 ? "true" : "false";
        break;
      case Kind::Integer:
      case Kind::Number:
        write_number(value);
        break;
      case Kind::Choice:
        text_ += json_string(value.type->choices[value.choice()].name);
        break;
      case Kind::Text:
        text_ += json_string(value.text());
        break;
      case Kind::Optional:
        value.size() == 0 ? void(text_ += "null") : write(value.item(0), spread);
        break;
      case Kind::Variant:
        write_record(value.item(0), false);
        break;
      case Kind::Record:
        write_record(value, spread && is_scene(value));
        break;
      default:
        write_items(value, spread && value.kind() == Kind::List && value.size() > 0);
    }
  }

  void flush() {
    sink_(text_);
    text_.clear();
  }

 private:
  void write_number(View number) {
    const auto bound =
        std::ranges::find(formulas_, number.data, &decltype(formulas_)::value_type::first);
    if (bound == formulas_.end()) return append_number(text_, number.number());
    text_ += json_string("=" + *bound->second);
  }

  /// Notes where a record's formulas go, and returns whether one is in a field.
  bool note_formulas(View record, const Field& field) {
    if (spelling_ != Spelling::Formula) return false;
    const std::size_t before = formulas_.size();
    for (const UnknownField& kept : record.unknown_fields()) {
      std::optional<View> number = kept.is_formula && split_pointer(kept.name)[0] == field.name
                                       ? find_value(record, kept.name)
                                       : std::nullopt;
      if (number && number->kind() == Kind::Optional && number->size() > 0)
        number = number->item(0);
      if (number) formulas_.emplace_back(number->data, &kept.json);
    }
    return formulas_.size() > before;
  }

  void write_items(View list, bool spread) {
    open('[', spread);
    for (std::size_t i = 0; i < list.size(); ++i) {
      separate(spread);
      write(list.item(i), false);
      if (text_.size() > kPieceBytes) flush();
    }
    close(']', spread);
  }

  void write_record(View record, bool spread) {
    if (const Field* field = record.type->short_form();
        field != nullptr && spelling_ != Spelling::InFull && has_only(record, *field)) {
      const std::size_t outer = formulas_.size();
      note_formulas(record, *field);
      write(record.member(*field), false);
      return formulas_.resize(outer);
    }
    open('{', spread);
    if (!record.type->choices.empty()) {
      write_name("type", spread);
      text_ += json_string(record.type->choices[0].name);
    }
    for (const Field& field : record.type->fields) {
      const std::size_t outer = formulas_.size();
      if (!note_formulas(record, field) && field.sparse &&
          (spelling_ != Spelling::InFull ||
           (field.style == Style::Bookkeeping && field.type->kind != Kind::Number)) &&
          same_value(record.member(field), default_of(*record.type).member(field)))
        continue;
      write_name(field.name, spread);
      write(record.member(field), spread);
      formulas_.resize(outer);
    }
    for (const UnknownField& field : record.unknown_fields()) {
      if (field.is_formula) continue;
      separate(spread);
      text_ += json_string(field.name) + ": " + field.json;
    }
    close('}', spread);
  }

  void write_name(std::string_view name, bool spread) {
    separate(spread);
    text_.append("\"").append(name).append("\": ");
  }
  void open(char bracket, bool spread) {
    text_ += bracket;
    indent_ += spread ? 2 : 0;
    at_first_ = true;
  }
  void separate(bool spread) {
    if (!at_first_) text_ += spread ? "," : ", ";
    if (spread) new_line();
    at_first_ = false;
  }
  void close(char bracket, bool spread) {
    indent_ -= spread ? 2 : 0;
    if (spread) new_line();
    text_ += bracket;
    at_first_ = false;
  }
  void new_line() { text_.append("\n").append(indent_, ' '); }

  const TextSink& sink_;
  Spelling spelling_;
  std::string text_;
  std::vector<std::pair<const void*, const std::string*>>
      formulas_;  ///< by the address of the number
  std::size_t indent_ = 0;
  bool at_first_ = true;
};

void write_value(View value, bool spread, Spelling spelling, const TextSink& sink) {
  Writer writer(sink, spelling);
  writer.write(value, spread);
  writer.flush();
}

std::string one_line(View value, Spelling spelling) {
  std::string text;
  write_value(value, false, spelling, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace

void write_scene(View scene, const TextSink& sink) {
  write_value(scene, true, Spelling::Formula, sink);
  sink("\n");
}

std::string scene_text(View scene) {
  std::string text;
  write_scene(scene, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string scene_text_in_full(View scene) {
  std::string text;
  write_value(scene, true, Spelling::InFull, [&](std::string_view piece) { text += piece; });
  return text + "\n";
}

std::string json_line(View value) {
  return one_line(value, Spelling::Formula);
}

std::string values_line(View value) {
  return one_line(value, Spelling::Value);
}

std::string exact_text(double number) {
  std::string text;
  append_number(text, number);
  return text;
}

}  // namespace carom
