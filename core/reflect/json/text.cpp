#include "core/reflect/json/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"

namespace carom {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(big_endian ? byte(at) << 8U | byte(at + 1)
                                              : byte(at + 1) << 8U | byte(at));
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw InputError({}, Problem::Syntax, "this begins as UTF-16 text, but does not go on so",
                     "save it as UTF-8");
  }
}

/// Overwrites with spaces whatever strict JSON does not allow between its tokens.
class Cleaner {
 public:
  explicit Cleaner(std::string& text) : text_(text) {}

  void run() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == ' ' || c == '\n' || c == '\t' || c == '\r')
        ++at_;
      else if (c == '"')
        skip_string();
      else if (!blank_filler())
        take_token(c);
    }
  }

 private:
  static constexpr std::size_t kNowhere = std::string::npos;

  bool next_is(std::string_view word) const {
    return text_[at_] == word[0] && text_.compare(at_, word.size(), word) == 0;
  }

  bool blank_until(std::size_t end) {
    for (end = std::min(end, text_.size()); at_ < end; ++at_)
      if (text_[at_] != '\n') text_[at_] = ' ';
    return true;
  }

  bool blank_filler() {
    if (next_is("//") || next_is("#") || next_is("```")) return blank_until(text_.find('\n', at_));
    if (next_is("\xC2\xA0")) return blank_until(at_ + 2);
    if (next_is("\xEF\xBB\xBF") || next_is("\xE2\x80\x8B")) return blank_until(at_ + 3);
    if (!next_is("/*")) return false;
    const std::size_t end = text_.find("*/", at_ + 2);
    if (end == kNowhere)
      throw InputError(line_at(text_, at_), Problem::Syntax, "this comment never ends",
                       "close it with */");
    return blank_until(end + 2);
  }

  void skip_string() {
    for (++at_; at_ < text_.size() && text_[at_] != '"' && text_[at_] != '\n'; ++at_)
      if (text_[at_] == '\\') ++at_;
    ++at_;
    comma_ = kNowhere;
    previous_ = '"';
  }

  void take_token(char c) {
    if (c == 0)
      throw InputError(line_at(text_, at_), Problem::Syntax, "a zero byte",
                       "this is not a text file");
    if (next_is("“") || next_is("”") || c == '\'')
      throw InputError(line_at(text_, at_), Problem::Syntax,
                       "JSON takes only straight double quotes", "replace this one with \"");
    if ((c == '[' || c == '{') && ++depth_ > kMaxNesting)
      throw InputError(line_at(text_, at_), Problem::Limit,
                       fmt::format("nesting is deeper than the limit of {}", kMaxNesting),
                       "check the brackets");
    if (c == ']' || c == '}') {
      if (depth_ > 0) --depth_;
      if (comma_ != kNowhere) text_[comma_] = ' ';
    }
    comma_ = c == ',' && previous_ != '[' && previous_ != '{' ? at_ : kNowhere;
    previous_ = c;
    ++at_;
  }

  std::string& text_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t comma_ = kNowhere;  ///< where the last token is, if it is a comma after a value
  char previous_ = 0;
};

}  // namespace

// Without a byte-order mark, UTF-16 shows in the zero half of its first, ASCII character.
std::string to_utf8(std::string bytes) {
  if (bytes.size() < 2) return bytes;
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) return from_utf16(bytes, false);
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return from_utf16(bytes, true);
  return bytes;
}

std::string to_strict_json(std::string bytes) {
  std::string text = to_utf8(std::move(bytes));
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  Cleaner(text).run();
  if (trimmed(text).empty())
    throw InputError({}, Problem::Syntax, "the file is empty", "the smallest scene is {}");
  return text;
}

Place line_at(std::string_view text, std::size_t offset) {
  return at_line(1 + std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace carom
