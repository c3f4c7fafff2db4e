#pragma once

#include <functional>

#include "core/base/key.hpp"
#include "core/scene/scene.hpp"

namespace carom {

inline bool has_rules(const Scene& scene) {
  return !scene.rules.empty() || !scene.controls.empty() || !scene.prototypes.empty();
}

/// Or null.
const Prototype* prototype_named(const Scene& scene, const std::string& name);
/// The numbers of the objects that have this name, or are of a prototype or a group that has.
std::vector<std::size_t> members_named(const Scene& scene, const std::string& name);
/// The same for each name of a selector, of those that are present, in rising order.
ObjectRefs objects_named(const Scene& scene, const Selector& selector);

/// How much of its lifetime an object has had. 0 for one that has none.
double age_share(const Object& object, const Scene& scene);
bool passes_through(const Object& object, const Scene& scene);

/// Whether it answers to a key, with or without Shift.
bool answers_to(const Control& control, Key key);

/// What a piece of a rule's text is.
enum class RuleText : std::uint8_t {
  Names,
  PrototypeName,
  CounterName,
  Expression,
  ImpactExpression
};

/// Visits all such text, with its pointer.
void for_each_rule_text(
    Scene& scene,
    const std::function<void(std::string& text, RuleText kind, const std::string& pointer)>& visit);

/// Throws InputError. What rules name is looked for only at time 0, since they may have removed it.
void check_rules(const Scene& scene);

/// Lets go of every key.
void release_controls(Scene& scene);
/// Calls this moment 0, and keeps the ages of its objects.
void reset_clock(Scene& scene);

}  // namespace carom
