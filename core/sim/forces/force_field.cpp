#include "core/sim/forces/force_field.hpp"

namespace carom {
namespace {

Vec3 world_down_of(const Scene& scene) {
  return Vec3(0, -1, 0) * matrix_from_angles(scene.box.rotation);
}

template <class... Kinds>
bool is_one_of(const Force& force) {
  return (std::holds_alternative<Kinds>(force) || ...);
}

}  // namespace

Vec3 uniform_gravity(const Scene& scene) {
  Vec3 sum;
  for (const Force& force : scene.forces)
    if (const auto* gravity = std::get_if<Gravity>(&force); gravity != nullptr && gravity->enabled)
      sum += law(*gravity, {}, {world_down_of(scene)}).acceleration;
  return sum;
}

ForceField::ForceField(const Scene& scene) : world_down_(world_down_of(scene)) {
  for (const Force& force : scene.forces) add(force, kEveryone, scene);
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    masses_.push_back(is_present(scene, i) ? object_at(scene, i).mass : 0);
    is_free_.push_back(is_present(scene, i) && !is_held(scene, i));
    if (!is_present(scene, i)) continue;
    for (const Force& force : object_at(scene, i).forces) add(force, i, scene);
    if (const Body* body = body_at(scene, i); body != nullptr && body->accelerating)
      own_accelerations_.emplace_back(i, body->acceleration);
  }
}

void ForceField::add(const Force& force, std::size_t owner, const Scene& scene) {
  const auto* tractor = std::get_if<Tractor>(&force);
  if (!is_enabled(force) || (tractor != nullptr && !tractor->target)) return;
  Action action{force, owner};
  if (is_one_of<Planet>(force)) action = {force, kEveryone, owner};
  if (tractor != nullptr) action = {force, index_of(scene, *tractor->target), owner};
  is_restless_ = is_restless_ || !is_one_of<Gravity, Drag, Well, Source>(force);
  actions_[is_one_of<Gravity, Drag>(force) ? 0 : 1].push_back(std::move(action));
}

void ForceField::act(const Action& action, std::size_t object, const StateOf& state_of,
                     const Receiver& receive) const {
  if (masses_[object] == 0 || action.carrier == object || (!is_free_[object] && !action.carrier))
    return;
  const Surroundings around{world_down_,
                            action.carrier ? state_of(*action.carrier) : KinematicState()};
  SpecificForce specific = std::visit(
      [&](const auto& kind) { return law(kind, state_of(object), around); }, action.force);
  specific.kind = action.force.index();
  if (is_free_[object]) receive(object, specific);
  if (!action.carrier || !is_free_[*action.carrier]) return;
  const double ratio = masses_[object] / masses_[*action.carrier];
  receive(*action.carrier, {.acceleration = -ratio * specific.acceleration,
                            .potential = is_free_[object] ? 0 : ratio * specific.potential,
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

}  // namespace carom
