#include "core/lesson/typed_answer.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/diagnostic.hpp"
#include "core/base/vec.hpp"
#include "core/base/words.hpp"
#include "core/lesson/units.hpp"
#include "core/reflect/formula.hpp"

namespace carom {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// What a keyboard for another script, or a paste from a document, gives for an ASCII character.
char32_t plain_form(char32_t code) {
  constexpr std::u32string_view kOthers = U"−–×·⋅∙÷٫。،٬’٪µμº˚\u00A0\u2009\u202F\u3000\t[]";
  constexpr std::u32string_view kPlain = U"--****/..,''%uu°°     ()";
  static_assert(kOthers.size() == kPlain.size());
  for (const char32_t zero : {U'\u0660', U'\u06F0', U'\u0966'})
    if (code >= zero && code <= zero + 9) return U'0' + (code - zero);
  if (code >= U'！' && code <= U'～') return U'!' + (code - U'！');
  return kOthers.find(code) != std::u32string_view::npos ? kPlain[kOthers.find(code)] : code;
}

bool marks_direction(char32_t code) {
  return code == 0x200E || code == 0x200F || code == 0x061C || (code >= 0x2066 && code <= 0x2069);
}

std::string in_plain_characters(std::string_view typed) {
  constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
  std::string plain;
  bool was_raised = false;
  for (const char32_t code : code_points(typed)) {
    const std::size_t raised = kRaised.find(code);
    const bool is_raised = raised != std::u32string_view::npos;
    if (is_raised)
      plain.append(was_raised ? 0 : 1, '^') += "0123456789-"[raised];
    else if (code == U'π' || code == U'√')
      plain += code == U'π' ? "pi" : "sqrt";
    else if (code == U'*' && plain.ends_with('*'))
      plain.back() = '^';
    else if (!marks_direction(code) && code != U'≈' && code != U'~')
      append_utf8(plain, plain_form(code));
    was_raised = is_raised;
  }
  return std::string(trimmed(std::string_view(plain).substr(plain.find('=') + 1)));
}

std::size_t digits_from(std::string_view text, std::size_t at) {
  return at > text.size() ? 0 : std::min(text.find_first_not_of(kDigits, at), text.size()) - at;
}

/// Takes digits and the marks among them from the front of the text, and gives them as a formula
/// writes them. A lone mark that could be either is decimal if it is in `decimal_marks`.
std::string take_number(std::string_view& text, std::string_view decimal_marks) {
  std::size_t end = digits_from(text, 0);
  const bool may_group = end >= 1 && end <= 3 && text[0] != '0';
  std::vector<std::size_t> marks;
  while (end < text.size() &&
         (text[end] == '.' || text[end] == ',' ||
          ((text[end] == ' ' || text[end] == '\'') && digits_from(text, end + 1) == 3))) {
    marks.push_back(end);
    end += 1 + digits_from(text, end + 1);
  }
  std::string number(text.substr(0, end));
  text.remove_prefix(end);
  for (std::size_t i = marks.size(); i-- > 0;) {
    const char mark = number[marks[i]];
    const bool is_last = i + 1 == marks.size();
    const bool could_group = may_group && (is_last ? end : marks[i + 1]) == marks[i] + 4;
    const bool is_decimal =
        is_last && (mark == '.' || mark == ',') &&
        (i > 0 ? number[marks[0]] != mark
               : !could_group || decimal_marks.find(mark) != std::string_view::npos);
    if (!is_decimal && !could_group) return "?";
    number.replace(marks[i], 1, is_decimal ? "." : "");
  }
  return number;
}

/// Whether what has been written ends in a value that a factor may follow with no sign. After a
/// slash, as in 1/2pi, people mean two different things by that.
bool takes_factor(const std::string& formula) {
  const std::size_t sign = formula.find_last_of("+-*/(");
  if (sign != std::string::npos && formula[sign] == '/') return false;
  return !formula.empty() && !formula.ends_with("log10") && !formula.ends_with("log2") &&
         (formula.ends_with("pi") || formula.back() == ')' ||
          kDigits.find(formula.back()) != std::string_view::npos);
}

bool ends_in_number(std::string_view formula) {
  return !formula.empty() &&
         (formula.back() == '.' || digits_from(formula, formula.size() - 1) > 0);
}

std::string as_formula(std::string_view text, std::string_view decimal_marks) {
  std::string formula;
  while (!(text = trimmed(text)).empty()) {
    if (digits_from(text, text[0] == '.' || text[0] == ',' ? 1 : 0) > 0) {
      if (ends_in_number(formula)) return "?";
      const std::string number = take_number(text, decimal_marks);
      formula += formula.ends_with("sqrt") ? "(" + number + ")" : number;
    } else if (text.starts_with("°)")) {
      formula += "*deg";
      text.remove_prefix(std::string_view("°").size());
    } else {
      if ((text.starts_with("pi") || text.starts_with("sqrt") || text[0] == '(') &&
          takes_factor(formula))
        formula += '*';
      formula += (text[0] == 'x' || text[0] == 'X') && !formula.ends_with('e') ? '*' : text[0];
      text.remove_prefix(1);
    }
  }
  return formula;
}

/// Puts text around each call of some functions, and around its argument.
std::string with_calls_wrapped(std::string formula,
                               std::initializer_list<std::string_view> functions,
                               std::string_view before, std::string_view within,
                               std::string_view after) {
  for (std::size_t open = formula.size();
       (open = formula.rfind('(', open)) != std::string::npos && open > 0; --open) {
    const std::size_t first = formula.find_last_not_of("abcdefghijklmnopqrstuvwxyz", open - 1) + 1;
    if (std::ranges::count(functions, std::string_view(formula).substr(first, open - first)) == 0)
      continue;
    std::size_t close = open;
    for (int depth = 1; depth > 0 && ++close < formula.size();)
      depth += formula[close] == '(' ? 1 : formula[close] == ')' ? -1 : 0;
    if (close >= formula.size()) break;
    formula.insert(close + 1, after).insert(open + 1, within).insert(first, before);
    open = first + 1;
  }
  return formula;
}

/// A calculator may be set to degrees, and its log is to base 10.
std::vector<std::string> meanings_of(const std::string& formula) {
  std::vector<std::string> meanings{formula};
  if (formula.find("deg") == std::string::npos)
    meanings.push_back(
        with_calls_wrapped(with_calls_wrapped(formula, {"sin", "cos", "tan"}, "", "deg*(", ")"),
                           {"asin", "acos", "atan"}, "(", "", "/deg)"));
  meanings.push_back(with_calls_wrapped(formula, {"log"}, "(", "", "/log(10))"));
  return meanings;
}

std::vector<double> readings_of(std::string_view text, char decimal_mark) {
  std::vector<double> readings;
  for (const std::string_view marks : {decimal_mark == ',' ? ",." : ".", ","}) {
    try {
      for (const std::string& meaning : meanings_of(as_formula(text, marks)))
        if (const double value = Formula(meaning, {}, "")({});
            std::isfinite(value) && std::ranges::count(readings, value) == 0)
          readings.push_back(value);
    } catch (const InputError&) {
      return readings;
    }
    if (decimal_mark != ',' && text.find(',') == std::string_view::npos) break;
  }
  return readings;
}

/// "ms^-1" is nearly always meant as metres a second.
std::optional<Unit> unit_meant(std::string_view text, const std::optional<Unit>& wanted) {
  const std::optional<Unit> unit = parse_unit(text);
  if (unit && wanted && unit->dimension != wanted->dimension &&
      (text.starts_with("ms^") || text.starts_with("ms-")))
    return parse_unit("m " + std::string(text.substr(1)));
  return unit;
}

// The longest number that leaves a unit is taken, or else the whole as a number.
TypedAnswer read_plain(const std::string& text, const std::string& wanted_text, char decimal_mark) {
  const std::optional<Unit> wanted = parse_unit(wanted_text);
  for (std::size_t split = text.size(); split-- > 1;) {
    const std::string_view after = trimmed(std::string_view(text).substr(split));
    const bool is_as_asked = after == wanted_text;
    const std::optional<Unit> given = unit_meant(after, wanted);
    if (!is_as_asked && (!given || after.find_first_not_of(" *./()") == std::string_view::npos))
      continue;
    std::vector<double> readings =
        readings_of(std::string_view(text).substr(0, split), decimal_mark);
    if (readings.empty()) continue;
    if (is_as_asked) return {readings};
    if (!wanted || wanted->dimension != given->dimension) return {{}, true};
    for (double& reading : readings) reading *= given->size / wanted->size;
    return {readings};
  }
  TypedAnswer answer{readings_of(text, decimal_mark)};
  if (wanted_text == "°" && text.find("pi") != std::string::npos && !answer.readings.empty())
    answer.readings.push_back(answer.readings[0] / kDegree);
  return answer;
}

}  // namespace

TypedAnswer read_answer(std::string_view typed, std::string_view unit, char decimal_mark) {
  if (typed.size() > kLongestAnswer) return {};
  const auto read = [&](std::string_view text) {
    text = trimmed(text);
    return read_plain(
        in_plain_characters(text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0))),
        in_plain_characters(unit), decimal_mark);
  };
  TypedAnswer answer = read(typed);
  constexpr std::string_view kRaisedPoint = "·";  // which may also be a decimal mark
  if (const std::size_t at = typed.find(kRaisedPoint);
      at != std::string_view::npos && digits_from(typed, at + kRaisedPoint.size()) > 0)
    std::ranges::copy(read(std::string(typed).replace(at, kRaisedPoint.size(), ".")).readings,
                      std::back_inserter(answer.readings));
  return answer;
}

}  // namespace carom
