#include "core/sim/rules/controls.hpp"

#include <map>

#include "core/reflect/pointer.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"

namespace carom {
namespace {

/// In degrees a second: a spin that has drifted by less is left alone.
constexpr double kTurnTolerance = 1e-6;

/// What the controls want of one object.
struct Demand {
  std::vector<Force> forces;
  std::optional<double> turn;
};

/// A beam keeps what it has caught.
std::optional<ObjectRef> aim(const Scene& scene, const Object& carrier, int control) {
  for (const Force& force : carrier.forces)
    if (base_of(force).control == control && target_of(force)) return target_of(force);
  std::optional<ObjectRef> nearest;
  double least = kInfinity;
  for (const ObjectRef id : objects_named(scene, scene.controls[control].nearest))
    if (const double gap = length(
            wrapped(scene.box, object_at(scene, index_of(scene, id)).position - carrier.position));
        id != carrier.id && gap < least)
      std::tie(least, nearest) = std::pair(gap, id);
  return nearest;
}

void add_demands(const Scene& scene, int index, bool acts, std::map<ObjectRef, Demand>& demands) {
  const Control& control = scene.controls[index];
  for (const ObjectRef id : objects_named(scene, control.target)) {
    Demand& demand = demands[id];
    if (control.turn != 0) demand.turn = demand.turn.value_or(0) + (acts ? control.turn : 0);
    for (std::size_t i = 0; acts && i < control.forces.size(); ++i) {
      Force& force = demand.forces.emplace_back(control.forces[i]);
      base_of(force).control = index;
      if (auto* beam = std::get_if<Tractor>(&force))
        beam->target = aim(scene, object_at(scene, index_of(scene, id)), index);
    }
  }
}

void meet(RuleEdit& edit, std::size_t index, const Demand& demand) {
  const Object object = object_at(edit.scene(), index);
  if (demand.turn && std::abs(object.spin.z - *demand.turn) > kTurnTolerance)
    edit_object(edit.edit(), index).spin.z = *demand.turn;
  std::vector<Force> forces;
  std::ranges::copy_if(object.forces, std::back_inserter(forces),
                       [](const Force& force) { return !base_of(force).control; });
  forces.insert(forces.end(), demand.forces.begin(), demand.forces.end());
  const auto source = [](const Force& force) {
    return std::pair(base_of(force).control, target_of(force));
  };
  if (!std::ranges::equal(forces, object.forces, {}, source, source))
    edit_object(edit.edit(), index).forces.edit() = forces;
}

void act(RuleEdit& edit, std::size_t index, bool is_enabled) {
  const double now = edit.scene().time;
  Control& control = edit.scene().controls.edit()[index];
  const bool repeats =
      control.is_held && control.every && now >= control.acted_at.value_or(now) + *control.every;
  const bool acts = (std::exchange(control.is_pressed, false) || repeats) && is_enabled;
  control.acted_at = acts ? now : control.acted_at.value_or(now - control.every.value_or(0));
  if (!control.is_held) control.acted_at.reset();
  const ActionList actions = control.actions;  // outlasts the edits
  if (acts) edit.carry_out(actions, child_pointer("/controls", index) + "/actions");
}

}  // namespace

void obey_controls(RuleEdit& edit, const std::function<bool(std::size_t)>& is_enabled) {
  std::vector<std::pair<int, bool>> in_play;  // with whether each acts
  for (std::size_t i = 0; i < edit.scene().controls.size(); ++i) {
    const Control control = edit.scene().controls[i];
    if (!control.is_held && !control.is_pressed && !control.acted_at) continue;
    const bool enabled = is_enabled(i);
    in_play.emplace_back(static_cast<int>(i), control.is_held && enabled);
    act(edit, i, enabled);
  }
  std::map<ObjectRef, Demand> demands;
  for (const auto& [index, acts] : in_play) add_demands(edit.scene(), index, acts, demands);
  for (const auto& [id, demand] : demands) meet(edit, index_of(edit.scene(), id), demand);
}

double next_repeat(const Scene& scene, double now) {
  double next = kNever;
  for (const Control& control : scene.controls)
    if (control.is_held && control.every && control.acted_at &&
        *control.acted_at + *control.every > now)
      next = std::min(next, *control.acted_at + *control.every);
  return next;
}

}  // namespace carom
