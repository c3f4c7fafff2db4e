#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "core/base/embedded.hpp"

namespace carom {

/// The gettext catalogues of `po`, compiled. The build defines this.
std::span<const EmbeddedFile> catalogue_files();

/// Marks words for the catalogues that are translated elsewhere.
constexpr std::string_view translatable(std::string_view english) {
  return english;
}

/// The words and numbers of the student's view. Without a catalogue its words are English.
class Language {
 public:
  Language() = default;
  /// A tag such as pt-BR, or a locale such as de_CH.UTF-8.
  explicit Language(std::string_view tag);

  /// Of its words.
  const std::string& code() const { return code_; }
  bool is_right_to_left() const { return code_ == "ar"; }
  char decimal_mark() const { return decimal_mark_; }

  /// Words that the catalogue lacks are returned as they are.
  std::string translated(std::string_view english) const;
  /// The same, with {0}, {1} and so on filled in.
  template <class... Values>
  std::string say(std::string_view english, const Values&... values) const {
    return fmt::format(fmt::runtime(translated(english)), values...);
  }

  std::string number(double value, int digits = 4) const;
  /// Such as "9,8 m/s²", which reads from left to right in any text.
  std::string quantity(const std::string& number, std::string_view unit) const;
  std::string quantity(double value, std::string_view unit, int digits = 4) const {
    return quantity(number(value, digits), unit);
  }

 private:
  std::string code_ = "en";
  std::string_view catalogue_;
  char decimal_mark_ = '.';
};

}  // namespace carom
