#include "core/workbench/lab.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/scene_files.hpp"

namespace carom {

Vocabulary lab_vocabulary() {
  Vocabulary vocabulary{"lab"};
  for (const Lab& lab : all_labs()) {
    vocabulary.words.push_back(lab.about.name);
    if (lab.is_editor) vocabulary.usual = lab.about.name;
  }
  return vocabulary;
}

std::string scene_meant_by(const std::string& source) {
  for (const Lab& lab : all_labs())
    if (same_word(lab.about.name, source) && !holds_json(source)) return std::string(lab.scene);
  return source;
}

LabStyle style_of(std::string_view lab) {
  const std::vector<Lab> labs = all_labs();
  return std::ranges::find(labs, lab, [](const Lab& each) { return each.about.name; })->style;
}

std::string lab_name_for(std::string_view written) {
  const Vocabulary labs = lab_vocabulary();
  if (written.empty()) return std::string(labs.usual);
  for (const std::string_view name : labs.words)
    if (same_word(name, trimmed(written))) return std::string(name);
  throw InputError(at_pointer("/lab"), Problem::Value,
                   fmt::format("expected {}, but found \"{}\"", list_alternatives(labs.words),
                               printable(written)));
}

}  // namespace carom
