#include "core/scene/rule_queries.hpp"

#include "core/base/words.hpp"
#include "core/reflect/formula.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/queries.hpp"

namespace carom {
namespace {

using TextVisitor = std::function<void(std::string&, RuleText, const std::string&)>;

void visit_actions(ActionList& actions, const std::string& list, RuleText formula,
                   const TextVisitor& visit) {
  for (std::size_t i = 0; i < actions.size(); ++i) {
    const std::string at = child_pointer(list, i);
    std::visit(
        [&](auto& action) {
          if constexpr (requires { action.prototype; })
            visit(action.prototype, RuleText::PrototypeName, at + "/prototype");
          if constexpr (requires { action.target; })
            visit(action.target, RuleText::Names, at + "/target");
          if constexpr (requires { action.from; }) {
            visit(action.from, RuleText::Names, at + "/from");
            visit(action.count.text, formula, at + "/count");
          }
          if constexpr (requires { action.counter; }) {
            visit(action.counter, RuleText::CounterName, at + "/counter");
            visit(action.to.text, formula, at + "/to");
          }
        },
        actions.edit()[i]);
  }
}

void visit_consequences(RuleBase& rule, const std::string& at, RuleText formula,
                        const TextVisitor& visit) {
  visit(rule.condition.text, formula, at + "/if");
  visit_actions(rule.actions, at + "/actions", formula, visit);
}

const Prototype* prototype_of(const Object& object, const Scene& scene) {
  return object.made ? prototype_named(scene, object.made->prototype) : nullptr;
}

}  // namespace

const Prototype* prototype_named(const Scene& scene, const std::string& name) {
  const Prototype* found = std::ranges::find_if(
      scene.prototypes, [&](const Prototype& each) { return object_of(each).name == name; });
  return found != scene.prototypes.end() ? found : nullptr;
}

std::vector<std::size_t> members_named(const Scene& scene, const std::string& name) {
  if (const ObjectGroup* group = std::ranges::find(scene.groups, name, &ObjectGroup::name);
      group != scene.groups.end())
    return members_of(*group, scene);
  std::vector<std::size_t> members;
  for (std::size_t i = 0; !name.empty() && i < object_count(scene); ++i)
    if (const Object& object = object_at(scene, i);
        object.name == name || (object.made && object.made->prototype == name))
      members.push_back(i);
  return members;
}

ObjectRefs objects_named(const Scene& scene, const Selector& selector) {
  ObjectRefs ids;
  for (const std::string& name : names_in(selector))
    for (const std::size_t member : members_named(scene, name))
      if (is_present(scene, member)) ids.push_back(object_at(scene, member).id);
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

double age_share(const Object& object, const Scene& scene) {
  const Prototype* prototype = prototype_of(object, scene);
  if (prototype == nullptr) return 0;
  return (scene.time - object.made->time) /
         std::visit([](const auto& kind) { return kind.lifetime.value_or(kInfinity); }, *prototype);
}

bool passes_through(const Object& object, const Scene& scene) {
  const Prototype* prototype = prototype_of(object, scene);
  return prototype != nullptr &&
         std::visit([](const auto& kind) { return !kind.collides; }, *prototype);
}

bool answers_to(const Control& control, Key key) {
  return !key.ctrl && same_word(control.key, key_name({key.code}));
}

void for_each_rule_text(Scene& scene, const TextVisitor& visit) {
  visit_actions(scene.setup, "/setup", RuleText::Expression, visit);
  for (std::size_t i = 0; i < scene.controls.size(); ++i) {
    Control& control = scene.controls.edit()[i];
    const std::string at = child_pointer("/controls", i);
    visit(control.target, RuleText::Names, at + "/target");
    visit(control.nearest, RuleText::Names, at + "/nearest");
    visit_consequences(control, at, RuleText::Expression, visit);
  }
  for (std::size_t i = 0; i < scene.rules.size(); ++i) {
    const std::string at = child_pointer("/rules", i);
    auto* collision = std::get_if<CollisionRule>(&scene.rules.edit()[i]);
    if (collision != nullptr) {
      visit(collision->first, RuleText::Names, at + "/first");
      visit(collision->second, RuleText::Names, at + "/second");
    }
    visit_consequences(base_of(scene.rules.edit()[i]), at,
                       collision != nullptr ? RuleText::ImpactExpression : RuleText::Expression,
                       visit);
  }
  for (std::size_t i = 0; i < scene.banners.size(); ++i)
    visit(scene.banners.edit()[i].condition.text, RuleText::Expression,
          child_pointer("/banners", i) + "/if");
}

void release_controls(Scene& scene) {
  for (Control& control : scene.controls.edit()) control.is_held = false;
}

void reset_clock(Scene& scene) {
  const double now = std::exchange(scene.time, 0);
  release_controls(scene);
  scene.log = {};
  scene.log_done = 0;
  for (Control& control : scene.controls.edit())
    if (control.acted_at) control.acted_at = 0;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (object_at(scene, i).made) edit_object(scene, i).made.edit().time -= now;
}

}  // namespace carom
