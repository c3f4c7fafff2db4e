#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/reflect/json/schema.hpp"
#include "core/reflect/json/writer.hpp"

namespace carom {
namespace {

struct Section {
  std::string title;
  const Type* record = nullptr;
};

/// What a field holds once lists, tuples and optionals are looked through.
const Type& innermost(const Type& type) {
  return type.kind == Kind::Variant || type.item_types.empty() ? type
                                                               : innermost(*type.item_types[0]);
}

std::string allowed_values(const Field& field, const Vocabulary& vocabulary) {
  if (field.name == vocabulary.field)
    return fmt::format("`{}`", fmt::join(vocabulary.words, "`, `"));
  const Type& type = innermost(*field.type);
  std::string values;
  for (const Choice& choice : type.choices)
    values += fmt::format("{}`{}`", values.empty() ? "" : ", ", choice.name);
  const bool is_number = type.kind == Kind::Integer || type.kind == Kind::Number;
  if (is_number && field.range.min != Range().min)
    values = fmt::format("{:g} to {:g}", field.range.min, field.range.max);
  return values;
}

std::string default_text(const Type& record, const Field& field, const Vocabulary& vocabulary) {
  if (field.type->kind == Kind::Record) return "";
  if (field.defaults_to_place) return "its place";
  if (field.name == vocabulary.field) return fmt::format("`\"{}\"`", vocabulary.usual);
  return "`" + json_line(default_of(record).member(field)) + "`";
}

std::string row(const Type& record, const Field& field, const Vocabulary& vocabulary) {
  constexpr std::array kEffects{"look", "physics", "initial"};

  return fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", field.name,
                     default_text(record, field, vocabulary), field.unit,
                     allowed_values(field, vocabulary),
                     kEffects[static_cast<std::size_t>(field.effect)], field.help);
}

void add_sections(const Field& field, std::vector<Section>& sections) {
  const auto add = [&](std::string title, const Type* record) {
    if (std::ranges::count(sections, record, &Section::record) == 0)
      sections.push_back({std::move(title), record});
  };
  const Type& type = innermost(*field.type);
  if (type.kind == Kind::Record) add(fmt::format("`{}`", field.name), &type);
  if (type.kind != Kind::Variant) return;
  for (const Type* kind : type.item_types)
    add(fmt::format("`{}` of type `{}`", field.name, kind->choices[0].name), kind);
}

}  // namespace

std::string markdown_tables(const Type& root, std::string title, const Vocabulary& vocabulary) {
  std::vector<Section> sections{{std::move(title), &root}};
  std::string page;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const Type& record = *sections[i].record;
    page += fmt::format("\n## {}\n\n", sections[i].title);
    if (!record.choices.empty()) page += fmt::format("{}\n\n", record.choices[0].help);
    page += "| Field | Default | Unit | Values | Effect | Meaning |\n|---|---|---|---|---|---|\n";
    for (const Field& field : record.fields) {
      page += row(record, field, vocabulary);
      add_sections(field, sections);
    }
  }
  return page;
}

}  // namespace carom
