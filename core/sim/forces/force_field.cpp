#include "core/sim/forces/force_field.hpp"

#include "core/scene/solids.hpp"
#include "core/sim/forces/central.hpp"
#include "core/sim/forces/drag.hpp"
#include "core/sim/forces/gravity.hpp"
#include "core/sim/forces/thrust.hpp"
#include "core/sim/forces/tractor.hpp"

namespace carom {
namespace {

Vec3 world_down_of(const Scene& scene) {
  return Vec3(0, -1, 0) * matrix_from_angles(scene.box.rotation);
}

template <class Kind>
SpecificForce evaluate(const Kind& generator, const KinematicState& object,
                       const Surroundings& around) {
  return ForceLaw<Kind>::at(generator, object, around);
}

}  // namespace

Vec3 uniform_gravity(const Scene& scene) {
  Vec3 sum;
  for (const Force& force : scene.forces)
    if (const auto* gravity = std::get_if<Gravity>(&force); gravity != nullptr && gravity->enabled)
      sum += evaluate(*gravity, {}, {world_down_of(scene)}).acceleration;
  return sum;
}

ForceField::ForceField(const Scene& scene)
    : world_down_(world_down_of(scene)), period_(period_of(scene.box)) {
  for (const Force& force : scene.forces) add(force, kEveryone, scene);
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    masses_.push_back(is_present(scene, i) ? object_at(scene, i).mass : 0);
    is_dynamic_.push_back(is_dynamic(scene, i));
    if (!is_present(scene, i)) continue;
    for (const Force& force : object_at(scene, i).forces) add(force, i, scene);
    if (const std::optional<Vec3> own = own_acceleration(scene, i))
      own_accelerations_.emplace_back(i, *own);
  }
}

void ForceField::add(const Force& force, std::size_t owner, const Scene& scene) {
  const std::optional<ObjectRef> target = target_of(force);
  if (!is_enabled(force) || (reach_of(force) == Reach::Target && !target)) return;
  const Action action = acts_on_others(force)
                            ? Action{force, target ? index_of(scene, *target) : kEveryone, owner}
                            : Action{force, owner};
  std::visit(
      [&]<class Generator>(const Generator& /*kind*/) {
        is_restless_ = is_restless_ || ForceLaw<Generator>::kIsRestless;
        actions_[ForceLaw<Generator>::kIsUniform ? 0 : 1].push_back(action);
      },
      force);
}

void ForceField::act(const Action& action, std::size_t object, const StateOf& state_of,
                     const Receiver& receive) const {
  if (masses_[object] == 0 || action.carrier == object || (!is_dynamic_[object] && !action.carrier))
    return;
  const KinematicState own = state_of(object);
  Surroundings around{world_down_, action.carrier ? state_of(*action.carrier) : KinematicState()};
  if (action.carrier && period_)
    around.carrier.position =
        own.position + nearest_image(around.carrier.position - own.position, *period_);
  SpecificForce specific =
      std::visit([&](const auto& kind) { return evaluate(kind, own, around); }, action.force);
  specific.kind = action.force.index();
  if (is_dynamic_[object]) receive(object, specific);
  if (!action.carrier || !is_dynamic_[*action.carrier]) return;
  const double ratio = masses_[object] / masses_[*action.carrier];
  receive(*action.carrier, {.acceleration = -ratio * specific.acceleration,
                            .potential = is_dynamic_[object] ? 0 : ratio * specific.potential,
                            .longest_step = specific.longest_step / std::sqrt(1 + ratio),
                            .kind = specific.kind});
}

void ForceField::apply(Kind kind, const StateOf& state_of, const Receiver& receive) const {
  for (const Action& action : actions_[static_cast<std::size_t>(kind)]) {
    if (action.target != kEveryone) act(action, action.target, state_of, receive);
    for (std::size_t i = 0; action.target == kEveryone && i < masses_.size(); ++i)
      act(action, i, state_of, receive);
  }
  if (kind == Kind::Steady)
    for (const auto& [body, acceleration] : own_accelerations_)
      receive(body, uniform_force(acceleration, state_of(body).position));
}

void ForceField::apply(const Scene& scene, const Receiver& receive) const {
  const auto state_of = [&](std::size_t i) {
    const Object& object = object_at(scene, i);
    // Only a restless law can depend on how an object is turned, which is slow to work out.
    return KinematicState{object.position, velocity_of(scene, i),
                          is_restless_ ? orientation_of(object) : Quat(1, 0, 0, 0)};
  };
  for (const Kind kind : {Kind::Steady, Kind::Varying}) apply(kind, state_of, receive);
}

}  // namespace carom
