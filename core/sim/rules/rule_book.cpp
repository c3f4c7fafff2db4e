#include "core/sim/rules/rule_book.hpp"

#include "core/reflect/pointer.hpp"
#include "core/scene/fragment.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/meter.hpp"
#include "core/sim/rules/controls.hpp"

namespace carom {
namespace {

/// Of an object's size: how near a plane its impact must be to count as one with that plane.
constexpr double kOnPlaneShare = 0.02;

/// The first of first, first + interval, first + 2·interval and so on that is after `now`.
double next_multiple(double first, double interval, double now) {
  if (now < first) return first;
  const double count = std::floor((now - first) / interval);
  for (const double more : {0, 1, 2})
    if (const double time = first + (count + more) * interval; time > now) return time;
  return std::nextafter(now, kNever);
}

double next_alarm(const TimerRule& timer, double now) {
  return timer.every      ? next_multiple(timer.at, *timer.every, now)
         : timer.at > now ? timer.at
                          : kNever;
}

bool lies_on(const Plane& plane, const Impact& impact, const Scene& scene) {
  const std::optional<std::size_t> object =
      object_with(scene, impact.a.id != kNoObject ? impact.a.id : impact.b.id);
  const double reach = object ? kOnPlaneShare * bounding_sphere(scene, *object).radius : 0;
  const Vec3 local = abs(pose_of(plane).to_local(impact.position));
  return local.z <= reach &&
         (!plane.size || all(lessThanEqual(Vec2(local), *plane.size / 2.0 + reach)));
}

bool lies_on(const Surface& surface, const Impact& impact, const Scene& /*scene*/) {
  constexpr double kFacetSag = 2e-3;  // of its size
  return !surface.solid->sheet
              ->feet_of(impact.position - surface.position, kFacetSag * surface.solid->radius)
              .empty();
}

bool is_named(const Selector& selector, ObjectRef party, const Impact& impact, const Scene& scene) {
  const std::vector<std::string> names = names_in(selector);
  if (names.empty()) return true;
  if (party != kNoObject) return std::ranges::binary_search(objects_named(scene, selector), party);
  const auto is_hit = [&](const auto& fixed) {
    return std::ranges::count(names, fixed.name) > 0 && lies_on(fixed, impact, scene);
  };
  return std::ranges::any_of(scene.planes, is_hit) || std::ranges::any_of(scene.surfaces, is_hit);
}

bool is_about(const Rule& rule, const Impact& impact, const Scene& scene) {
  const auto* collision = std::get_if<CollisionRule>(&rule);
  const auto matches = [&](ObjectRef first, ObjectRef second) {
    return is_named(collision->first, first, impact, scene) &&
           is_named(collision->second, second, impact, scene);
  };
  return collision != nullptr &&
         (matches(impact.a.id, impact.b.id) || matches(impact.b.id, impact.a.id));
}

void fire(RuleEdit& edit, std::size_t rule, const Occasion& occasion = {}) {
  const ActionList actions = base_of(edit.scene().rules[rule]).actions;  // outlasts the edits
  edit.carry_out(actions, child_pointer("/rules", rule) + "/actions", occasion);
}

void remove_expired(RuleEdit& edit) {
  const Scene& scene = edit.scene();
  ObjectRefs expired;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (age_share(object_at(scene, i), scene) >= 1) expired.push_back(object_at(scene, i).id);
  std::ranges::sort(expired);
  if (!expired.empty()) erase_objects(expired, edit.edit());
}

}  // namespace

RuleBook::RuleBook(const Scene& scene) : step_(sample_interval(scene)) {
  for (const Rule& rule : scene.rules) {
    const bool is_collision = std::holds_alternative<CollisionRule>(rule);
    watches_impacts_ = watches_impacts_ || is_collision;
    of_rules_.emplace_back(base_of(rule).condition.text, scene,
                           child_pointer("/rules", of_rules_.size()) + "/if",
                           is_collision ? impact_context() : Observable::Context());
  }
  for (const Control& control : scene.controls)
    of_controls_.emplace_back(control.condition.text, scene,
                              child_pointer("/controls", of_controls_.size()) + "/if");
}

double RuleBook::next_check(const Scene& scene, double now) const {
  double next = std::min(next_multiple(0, step_, now), next_repeat(scene, now));
  for (const Rule& rule : scene.rules)
    if (const auto* timer = std::get_if<TimerRule>(&rule))
      next = std::min(next, next_alarm(*timer, now));
  return next;
}

std::vector<Impact> RuleBook::first_triggers(const Frame& frame, double since) const {
  std::vector<Impact> triggers;
  for (const Impact& impact : frame.impacts)
    if (impact.time > since &&
        impact.time <= (triggers.empty() ? frame.scene.time : triggers[0].time) &&
        std::ranges::any_of(frame.scene.rules,
                            [&](const Rule& rule) { return is_about(rule, impact, frame.scene); }))
      triggers.push_back(impact);
  return triggers;
}

/// An earlier rule may have removed one of the two.
void RuleBook::answer(RuleEdit& edit, const Scene& struck, const Impact& impact) const {
  const Occasion occasion{{impact.a.id, impact.b.id},
                          dot(impact.b.before - impact.a.before, impact.normal)};
  const auto is_there = [&](ObjectRef id) {
    return id == kNoObject || object_with(edit.scene(), id);
  };
  for (std::size_t i = 0; i < of_rules_.size() && std::ranges::all_of(occasion.parties, is_there);
       ++i)
    if (is_about(struck.rules[i], impact, struck) &&
        of_rules_[i](edit.frame(), occasion.closing) > 0)
      fire(edit, i, occasion);
}

void RuleBook::obey(RuleEdit& edit) const {
  obey_controls(edit, [&](std::size_t i) { return of_controls_[i](edit.frame()) > 0; });
}

void RuleBook::begin(RuleEdit& edit) const {
  edit.scene().time == 0 ? apply(edit, -1, {}) : obey(edit);
}

void RuleBook::apply(RuleEdit& edit, double since, std::span<const Impact> triggers) const {
  const Scene before = edit.scene();
  for (const Impact& impact : triggers) answer(edit, before, impact);
  remove_expired(edit);
  for (std::size_t i = 0; i < of_rules_.size(); ++i) {
    const auto holds = [&] { return of_rules_[i](edit.frame()) > 0; };
    if (const auto* timer = std::get_if<TimerRule>(&before.rules[i]);
        timer != nullptr && next_alarm(*timer, since) <= before.time && holds())
      fire(edit, i);
    if (const auto* watch = std::get_if<ConditionRule>(&before.rules[i]);
        watch != nullptr && watch->was_true != holds()) {
      std::get<ConditionRule>(edit.scene().rules.edit()[i]).was_true = !watch->was_true;
      if (!watch->was_true) fire(edit, i);
    }
  }
  obey(edit);
}

}  // namespace carom
