#include "core/scene/prose.hpp"

#include <optional>
#include <utility>

#include "core/reflect/formula.hpp"

namespace carom {
namespace {

constexpr std::size_t kLongestBracedName = 100;

/// A piece that begins some text, and how much of the text it takes.
struct Markup {
  ProsePiece piece;
  std::size_t length = 0;
};

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

std::optional<Markup> name_at(std::string_view text, std::size_t at) {
  if (text[at] != '{') return std::nullopt;
  const std::string_view rest = text.substr(at + 1, kLongestBracedName + 1);
  const std::size_t end = rest.find('}');
  if (end == std::string_view::npos || !is_identifier(rest.substr(0, end))) return std::nullopt;
  return Markup{{ProsePiece::Kind::Name, rest.substr(0, end)}, end + 2};
}

/// A dollar sign that stands as it does in a price neither opens nor closes.
std::optional<Markup> math_at(std::string_view text, std::size_t at) {
  if (text[at] != '$' || is_digit_at(text, at - 1)) return std::nullopt;
  const std::string_view fence = text.substr(at).starts_with("$$") ? "$$" : "$";
  const std::string_view rest = text.substr(at + fence.size(), kLongestMath + fence.size());
  const std::size_t end = rest.find(fence);
  if (end == std::string_view::npos || end == 0 || is_digit_at(rest, end + fence.size()) ||
      (is_digit_at(rest, 0) && rest[end - 1] == ' '))
    return std::nullopt;
  return Markup{{ProsePiece::Kind::Math, rest.substr(0, end)}, end + 2 * fence.size()};
}

template <class Find>
std::vector<ProsePiece> split_at_markup(std::string_view text, const Find& markup_at) {
  std::vector<ProsePiece> pieces;
  std::size_t words = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::optional<Markup> markup = markup_at(at);
    if (!markup) {
      ++at;
      continue;
    }
    if (at > words) pieces.push_back({ProsePiece::Kind::Words, text.substr(words, at - words)});
    pieces.push_back(markup->piece);
    words = at += markup->length;
  }
  if (words < text.size()) pieces.push_back({ProsePiece::Kind::Words, text.substr(words)});
  return pieces;
}

}  // namespace

std::vector<ProsePiece> pieces_of(std::string_view prose) {
  return split_at_markup(prose, [&](std::size_t at) -> std::optional<Markup> {
    if (prose.substr(at).starts_with("\\$") || prose.substr(at).starts_with("\\{"))
      return Markup{{ProsePiece::Kind::Words, prose.substr(at + 1, 1)}, 2};
    return prose[at] == '$' ? math_at(prose, at) : name_at(prose, at);
  });
}

std::vector<ProsePiece> pieces_of_math(std::string_view tex) {
  return split_at_markup(tex, [&](std::size_t at) {
    const bool stands_alone =
        at == 0 || std::string_view(" =+-*/(<>{,&").find(tex[at - 1]) != std::string_view::npos;
    return stands_alone ? name_at(tex, at) : std::nullopt;
  });
}

std::vector<std::string_view> names_in_prose(std::string_view prose) {
  std::vector<std::string_view> names;
  for (const ProsePiece& piece : pieces_of(prose))
    for (const ProsePiece& inner :
         piece.kind == ProsePiece::Kind::Math ? pieces_of_math(piece.text) : std::vector{piece})
      if (inner.kind == ProsePiece::Kind::Name) names.push_back(inner.text);
  return names;
}

std::string with_name_replaced_in_prose(std::string_view prose, std::string_view from,
                                        std::string_view to) {
  std::string renamed;
  const char* rest = prose.data();
  for (const std::string_view name : names_in_prose(prose))
    if (name == from)
      renamed.append(std::exchange(rest, name.data() + name.size()), name.data()).append(to);
  return renamed.append(rest, prose.data() + prose.size());
}

std::string escaped_prose(std::string_view words) {
  std::string prose;
  for (const char letter : words) {
    if (letter == '$' || letter == '{') prose += '\\';
    prose += letter;
  }
  return prose;
}

}  // namespace carom
