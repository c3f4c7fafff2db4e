#pragma once

#include <string>

#include "core/reflect/field.hpp"

namespace carom {

/// The words that a text field takes, where its description cannot know them.
struct Vocabulary {
  std::string_view field;
  std::vector<std::string_view> words;
  std::string_view usual;
};

/// A record as a JSON Schema, draft 7.
std::string json_schema(const Type& root, std::string_view title, const Vocabulary& vocabulary);

/// A Markdown table for a record, and for each record within it.
std::string markdown_tables(const Type& root, std::string title, const Vocabulary& vocabulary);

}  // namespace carom
