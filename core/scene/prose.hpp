#pragma once

// A lesson's text, in which {NAME} stands for a parameter's value and $…$ holds TeX. A backslash
// makes a dollar sign or an opening brace plain.

#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// In bytes. A longer stretch between dollar signs is not mathematics.
inline constexpr std::size_t kLongestMath = 1000;

struct ProsePiece {
  enum class Kind : std::uint8_t { Words, Name, Math };

  Kind kind = Kind::Words;
  std::string_view text;  ///< part of the whole, without the braces or dollar signs
};

std::vector<ProsePiece> pieces_of(std::string_view prose);
/// In TeX, braces that hold a command's argument do not make a name.
std::vector<ProsePiece> pieces_of_math(std::string_view tex);

/// In order, with those in its TeX.
std::vector<std::string_view> names_in_prose(std::string_view prose);
std::string with_name_replaced_in_prose(std::string_view prose, std::string_view from,
                                        std::string_view to);

/// Text that shows as `words` do.
std::string escaped_prose(std::string_view words);

}  // namespace carom
