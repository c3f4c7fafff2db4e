#pragma once

#include "core/base/diagnostic.hpp"
#include "core/lesson/language.hpp"
#include "core/scene/scene.hpp"

namespace carom {

/// Words, or a piece of mathematics.
struct Span {
  std::string text;  ///< always plain
  std::string tex;   ///< the same, if it is mathematics that is safe to typeset
};
using Prose = std::vector<Span>;

/// A lesson's text with the parameters' values filled in.
Prose typeset(std::string_view text, const SharedList<Parameter>& parameters,
              const Language& language);
std::string plain_words(const Prose& prose);

/// With every digit that was typed or drawn, and four of one that was computed.
std::string exact_or_rounded(double value, const Language& language);
std::string value_with_unit(const Parameter& parameter, const Language& language);

/// Of names that are no parameter's, and of TeX that will be shown as it was written.
void warn_of_prose(const Scene& scene, Warnings& warnings);

}  // namespace carom
