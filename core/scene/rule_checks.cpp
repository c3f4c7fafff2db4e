#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/rule_queries.hpp"

namespace carom {
namespace {

void check_known(const std::string& name, const std::vector<std::string>& known,
                 std::string_view noun, const std::string& pointer) {
  if (std::ranges::count(known, name) > 0) return;
  throw InputError(at_pointer(pointer), Problem::Unknown,
                   fmt::format("no {} is named \"{}\"", noun, printable(name)),
                   known.empty() ? "add one with that name"
                                 : nearest_name_hint(name, {known.begin(), known.end()}));
}

void check_identifier(const std::string& name, const std::string& pointer) {
  if (!is_identifier(name))
    throw InputError(at_pointer(pointer + "/name"), Problem::Value,
                     fmt::format("rules cannot use the name \"{}\"", printable(name)),
                     "keep to letters, digits and _, and begin with a letter");
}

/// Those that will be put on an object later.
void check_carried(const ForceList& forces, const std::string& owner) {
  for (std::size_t i = 0; i < forces.size(); ++i) {
    const std::string pointer = child_pointer(owner + "/forces", i);
    if (reach_of(forces[i]) == Reach::Mutual)
      throw InputError(at_pointer(pointer), Problem::Conflict,
                       "this kind of force acts between all pairs", "add it to the scene's forces");
    if (target_of(forces[i]))
      throw InputError(at_pointer(pointer + "/target"), Problem::Conflict,
                       "this beam cannot be aimed in advance",
                       "leave it out, and give a control's \"nearest\"");
  }
}

void check_prototype(const Prototype& prototype, const std::string& pointer) {
  check_identifier(object_of(prototype).name, pointer);
  check_carried(object_of(prototype).forces, pointer);
  if (const auto* body = std::get_if<PrototypeOf<Body>>(&prototype))
    if (const std::optional<Diagnostic> conflict = conflict_in(body->shape))
      throw InputError(conflict->at(at_pointer(pointer + "/shape" + conflict->place.pointer)));
}

void check_control(const Control& control, const std::string& pointer) {
  const std::optional<Key> key = parse_key(control.key);
  if (!key || !answers_to(control, *key) || key->code == keys::kEsc ||
      key->code >= keys::function(1))
    throw InputError(
        at_pointer(pointer + "/key"), Problem::Value,
        fmt::format("a scene cannot have the key \"{}\"", printable(control.key)),
        "give a letter, a digit, Space, Enter, Left, Right, Up or Down, with no Shift or Ctrl");
  check_carried(control.forces, pointer);
}

std::vector<std::string> checked_counters(const Scene& scene) {
  std::vector<std::string> names;
  for (const Counter& counter : scene.counters) {
    const std::string pointer = child_pointer("/counters", names.size());
    check_identifier(counter.name, pointer);
    if (std::ranges::count(names, counter.name) +
            std::ranges::count(scene.parameters, counter.name, &Parameter::name) >
        0)
      throw InputError(at_pointer(pointer + "/name"), Problem::Conflict,
                       "a counter or a parameter has that name already", "choose another");
    names.push_back(counter.name);
  }
  return names;
}

}  // namespace

void check_rules(const Scene& scene) {
  const std::vector<std::string> counters = checked_counters(scene);
  if (!has_rules(scene) && scene.setup.empty()) return;
  std::vector<std::string> prototypes;
  for (const Prototype& prototype : scene.prototypes) {
    check_prototype(prototype, child_pointer("/prototypes", prototypes.size()));
    prototypes.push_back(object_of(prototype).name);
  }
  for (std::size_t i = 0; i < scene.controls.size(); ++i)
    check_control(scene.controls[i], child_pointer("/controls", i));
  std::vector<std::string> names;
  for_each_name(scene, [&](const std::string& name, const std::string& /*pointer*/) {
    names.push_back(name);
  });
  Scene unchanged = scene;
  for_each_rule_text(unchanged,
                     [&](const std::string& text, RuleText kind, const std::string& pointer) {
                       if (kind == RuleText::PrototypeName)
                         check_known(text, prototypes, "prototype", pointer);
                       if (kind == RuleText::CounterName)
                         check_known(text, counters, "counter", pointer);
                       if (kind != RuleText::Names || scene.time > 0) return;
                       for (const std::string& name : names_in(text))
                         check_known(name, names, "object, prototype, group or plane", pointer);
                     });
}

}  // namespace carom
