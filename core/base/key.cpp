#include "core/base/key.hpp"

#include <array>

#include "core/base/words.hpp"

namespace carom {
namespace {

/// In the order of their codes, from Tab.
constexpr std::array<std::string_view, 26> kNames{
    "Tab", "Esc",    "Left",   "Right", "Up",        "Down", "PageUp", "PageDown", "Home",
    "End", "Insert", "Delete", "Enter", "Backspace", "F1",   "F2",     "F3",       "F4",
    "F5",  "F6",     "F7",     "F8",    "F9",        "F10",  "F11",    "F12"};

char32_t upper(char32_t code) {
  return code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code;
}

bool take_prefix(std::string_view& name, std::string_view prefix) {
  if (name.size() <= prefix.size() || !same_word(name.substr(0, prefix.size()), prefix))
    return false;
  name.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::string key_name(Key key) {
  std::string name = std::string(key.ctrl ? "Ctrl+" : "") + (key.shift ? "Shift+" : "");
  if (key.code == keys::kSpace) return name + "Space";
  if (key.code >= keys::kTab) return name.append(kNames.at(key.code - keys::kTab));
  append_utf8(name, key.ctrl ? upper(key.code) : key.code);
  return name;
}

std::optional<Key> parse_key(std::string_view name) {
  Key key;
  key.shift = take_prefix(name, "Shift+");
  key.ctrl = take_prefix(name, "Ctrl+");
  key.shift = take_prefix(name, "Shift+") || key.shift;
  if (name == " " || same_word(name, "Space")) return Key{keys::kSpace, key.shift, key.ctrl};
  for (char32_t i = 0; i < kNames.size(); ++i)
    if (same_word(name, kNames[i])) return Key{keys::kTab + i, key.shift, key.ctrl};
  if (name.size() != 1 || name[0] < '!' || name[0] > '~') return std::nullopt;
  if (key.ctrl) return with_ctrl(lower_case(name)[0], key.shift);
  return Key{key.shift ? upper(name[0]) : name[0]};
}

}  // namespace carom
