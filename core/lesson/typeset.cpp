#include "core/lesson/typeset.hpp"

#include "core/base/words.hpp"
#include "core/lesson/tex.hpp"
#include "core/scene/prose.hpp"

namespace carom {
namespace {

const Parameter* parameter_called(const SharedList<Parameter>& parameters, std::string_view name) {
  const Parameter* found = std::ranges::find(parameters, name, &Parameter::name);
  return found != parameters.end() ? found : nullptr;
}

/// A unit is someone's text too, and loses whatever TeX would act on.
std::string value_in_tex(const Parameter& parameter, const Language& language) {
  std::string tex = "{";
  for (const char letter : exact_or_rounded(parameter.value, language))
    tex += letter == ',' ? "{,}" : std::string(1, letter);
  std::string unit = printable(parameter.unit);
  std::erase_if(unit, [](char letter) {
    return std::string_view("\\{}$&#^_~%").find(letter) != std::string_view::npos;
  });
  if (parameter.unit == "%") return tex + "\\,\\%}";
  if (unit == "°") return tex + "^\\circ}";
  return tex + (unit.empty() ? "}" : "\\,\\text{" + unit + "}}");
}

/// JSON reads a \frac or a \theta that was typed with one backslash as a control character and the
/// rest.
std::string with_commands_restored(std::string_view tex) {
  constexpr std::string_view kControls = "\b\f\r\t\n";
  std::string restored;
  for (std::size_t i = 0; i < tex.size(); ++i) {
    const std::size_t control = kControls.find(tex[i]);
    const std::string_view rest = tex.substr(i + 1);
    const std::string_view word =
        rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    const bool is_command =
        control != std::string_view::npos &&
        (tex[i] == '\n' ? word == "u" || word == "abla" || word == "eq" : !word.empty());
    restored += is_command ? std::string{'\\', "bfrtn"[control]} : std::string(1, tex[i]);
  }
  return restored;
}

Span math_span(std::string_view source, const SharedList<Parameter>& parameters,
               const Language& language) {
  std::string tex;
  for (const auto& [kind, text] : pieces_of_math(source)) {
    const Parameter* parameter = parameter_called(parameters, text);
    if (kind == ProsePiece::Kind::Words)
      tex += text;
    else
      tex +=
          parameter != nullptr ? value_in_tex(*parameter, language) : fmt::format("{{{}}}", text);
  }
  PlainMath plain = plain_math(tex);
  return plain.refused ? Span{fmt::format("${}$", source)} : Span{std::move(plain.text), tex};
}

}  // namespace

std::string exact_or_rounded(double value, const Language& language) {
  const std::string digits = fmt::format("{:.10g}", std::abs(value));
  if (parse_number(digits) != std::abs(value)) return language.number(value);
  return (value < 0 ? "−" : "") + with_decimal_mark(digits, language.decimal_mark());
}

std::string value_with_unit(const Parameter& parameter, const Language& language) {
  return language.quantity(exact_or_rounded(parameter.value, language), parameter.unit);
}

Prose typeset(std::string_view text, const SharedList<Parameter>& parameters,
              const Language& language) {
  const std::string valid = valid_utf8(text);
  Prose prose;
  for (const auto& [kind, source] : pieces_of(valid)) {
    Span span{std::string(source)};
    if (kind == ProsePiece::Kind::Math)
      span = math_span(with_commands_restored(source), parameters, language);
    if (kind == ProsePiece::Kind::Name) {
      const Parameter* parameter = parameter_called(parameters, source);
      span.text = parameter != nullptr ? value_with_unit(*parameter, language)
                                       : fmt::format("{{{}}}", source);
    }
    if (span.tex.empty() && !prose.empty() && prose.back().tex.empty())
      prose.back().text += span.text;
    else
      prose.push_back(std::move(span));
  }
  return prose;
}

std::string plain_words(const Prose& prose) {
  std::string words;
  for (const Span& span : prose) words += span.text;
  return words;
}

void warn_of_prose(const Scene& scene, Warnings& warnings) {
  if (!scene.lesson) return;
  Scene copy = scene;
  for_each_prose(copy, [&](const std::string& prose, const std::string& pointer) {
    for (const auto& [kind, text] : pieces_of(prose)) {
      if (kind == ProsePiece::Kind::Name && parameter_called(scene.parameters, text) == nullptr)
        return warnings.push_back(
            {at_pointer(pointer), Problem::Unknown,
             fmt::format("there is no parameter \"{}\", so it is shown in its braces",
                         printable(text)),
             "name one, or put a backslash before the brace"});
      if (const std::optional<std::string> refused =
              kind == ProsePiece::Kind::Math ? plain_math(with_commands_restored(text)).refused
                                             : std::nullopt)
        return warnings.push_back(
            {at_pointer(pointer), Problem::Unknown,
             fmt::format(
                 "a lesson's TeX may not use {}, so that formula is shown as it was written",
                 printable(*refused))});
    }
  });
}

}  // namespace carom
