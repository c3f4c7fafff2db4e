#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// Keys that type no character, numbered past the end of Unicode.
namespace keys {
inline constexpr char32_t kSpace = ' ';
inline constexpr char32_t kTab = 0x110000;
inline constexpr char32_t kEsc = kTab + 1;
inline constexpr char32_t kLeft = kTab + 2;
inline constexpr char32_t kRight = kTab + 3;
inline constexpr char32_t kUp = kTab + 4;
inline constexpr char32_t kDown = kTab + 5;
inline constexpr char32_t kPageUp = kTab + 6;
inline constexpr char32_t kPageDown = kTab + 7;
inline constexpr char32_t kHome = kTab + 8;
inline constexpr char32_t kEnd = kTab + 9;
inline constexpr char32_t kInsert = kTab + 10;
inline constexpr char32_t kDelete = kTab + 11;
inline constexpr char32_t kEnter = kTab + 12;
inline constexpr char32_t kBackspace = kTab + 13;
constexpr char32_t function(int number) {
  return kBackspace + static_cast<char32_t>(number);
}
}  // namespace keys

/// A typed character or a named key. A character already says whether Shift was down, so `shift`
/// is set only on named keys, on Space, and together with `ctrl`.
struct Key {
  char32_t code = 0;
  bool shift = false;
  bool ctrl = false;

  bool operator==(const Key&) const = default;
};

constexpr Key with_shift(char32_t code) {
  return {code, true, false};
}
constexpr Key with_ctrl(char32_t code, bool shift = false) {
  return {code, shift, true};
}

/// "+", "R", "Shift+Space", "Ctrl+S"
std::string key_name(Key key);
std::optional<Key> parse_key(std::string_view name);

}  // namespace carom
