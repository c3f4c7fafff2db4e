#include "core/sim/forces/force_field.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/central.hpp"
#include "core/sim/forces/drag.hpp"
#include "core/sim/forces/gravity.hpp"
#include "core/sim/forces/liquid.hpp"
#include "core/sim/forces/push.hpp"
#include "core/sim/forces/rocket.hpp"
#include "core/sim/forces/thrust.hpp"
#include "core/sim/forces/tractor.hpp"
#include "core/sim/forces/wind.hpp"

namespace carom {
namespace {

Vec3 world_down_of(const Scene& scene) {
  return Vec3(0, -1, 0) * matrix_from_angles(scene.box.rotation);
}

/// Summing every pair of more objects than this would take seconds for each step.
constexpr std::size_t kMaxForEveryPair = 50'000;
/// The same for a formula.
constexpr std::size_t kMaxForEveryFormulaPair = 5000;
/// Among many particles, the closest pair gets no more steps than this to a time step.
constexpr double kMostStepsAmongMany = 64;

/// A method of high order sees every pass in steps this many times as long.
constexpr double kSmoothPairSteps = 10;

template <class Kind>
concept HasLaw = requires {
  sizeof(ForceLaw<Kind>);
};

template <class Kind>
SpecificForce evaluate(const Kind& generator, const KinematicState& object,
                       const Surroundings& around) {
  if constexpr (HasLaw<Kind>) return ForceLaw<Kind>::at(generator, object, around);
  return {};
}

void check_pair_count(std::size_t objects, std::size_t limit, const std::string& pointer,
                      const char* remedy) {
  if (objects > limit)
    throw InputError(at_pointer(pointer), Problem::Limit,
                     fmt::format("this acts between every pair of {} objects, past the limit of {}",
                                 with_commas(objects), with_commas(limit)),
                     remedy);
}

Vec3 gravity_among(const ForceList& forces, const Scene& scene) {
  Vec3 sum;
  for (const Force& force : forces)
    if (const auto* gravity = std::get_if<Gravity>(&force); gravity != nullptr && gravity->enabled)
      sum += evaluate(*gravity, {}, {world_down_of(scene)}).acceleration;
  return sum;
}

/// The liquid that lies on the one at `index`, or one with no density or drag. Of two at one level,
/// the earlier lies on the later.
Liquid liquid_above(const ForceList& forces, std::size_t index) {
  const std::pair own(std::get<Liquid>(forces[index]).level, forces.size() - index);
  Liquid above{{}, kInfinity, 0, 0};
  for (std::size_t i = 0; i < forces.size(); ++i)
    if (const auto* other = std::get_if<Liquid>(&forces[i]);
        other != nullptr && other->enabled && std::pair(other->level, forces.size() - i) > own &&
        other->level <= above.level)
      above = *other;
  return above;
}

}  // namespace

bool can_move(const Scene& scene, std::size_t object) {
  return is_dynamic(scene, object) ||
         (scene.glide && scene.glide->seconds > 0 && index_of(scene, scene.glide->ball) == object);
}

Vec3 uniform_gravity(const Scene& scene) {
  return gravity_among(scene.forces, scene);
}

ForceField::ForceField(const Scene& scene)
    : surroundings_{.world_down = world_down_of(scene),
                    .gravity = length(uniform_gravity(scene)),
                    .up = unit_or(-uniform_gravity(scene), -world_down_of(scene)),
                    .first_time = scene.time},
      time_step_(scene.time_step),
      period_(period_of(scene.box)) {
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    masses_.push_back(is_present(scene, i) ? object_at(scene, i).mass : 0);
    is_dynamic_.push_back(is_dynamic(scene, i));
    can_move_.push_back(can_move(scene, i));
    const Planet* planet = planet_among(object_at(scene, i).forces);
    if (planet != nullptr) planets_.emplace(i, *planet);
  }
  add(scene.forces, kEveryone, scene);
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (!is_present(scene, i)) continue;
    add(object_at(scene, i).forces, i, scene);
    if (const std::optional<Vec3> own = own_acceleration(scene, i); own && is_dynamic_[i])
      own_accelerations_.emplace_back(i, *own);
  }
  sort_varying_actions();
}

void ForceField::note_influence(const Action& action, Influence& influence) {
  const bool is_rocket = std::holds_alternative<Rocket>(action.force);
  const auto* push = std::get_if<Push>(&action.force);
  influence.varies = true;
  const auto* wind = std::get_if<Wind>(&action.force);
  influence.depends_on_time |= action.formula || is_rocket || (wind != nullptr && wind->gusts > 0);
  influence.follows_turning |= is_rocket || std::holds_alternative<Thrust>(action.force) ||
                               std::holds_alternative<Liquid>(action.force) ||
                               (push != nullptr && push->torque != Vec3(0)) ||
                               (action.formula && action.formula->follows_turning());
}

void ForceField::sort_varying_actions() {
  on_everyone_.varies = !actions_[2].empty();
  for (std::size_t i = 0; i < actions_[1].size(); ++i) {
    const Action& action = actions_[1][i];
    Influence own;
    note_influence(action, own);
    follows_turning_ |= own.follows_turning;
    if (action.formula && own.follows_turning)
      read_turning_.insert(action.formula->objects().begin(), action.formula->objects().end());
    if (action.target != kEveryone) {
      own_.emplace(
          can_move_[action.target] ? action.target : action.carrier.value_or(action.target), i);
      continue;
    }
    shared_.push_back(i);
    note_influence(action, on_everyone_);
  }
}

ForceField::Influence ForceField::influence_on(std::size_t object) const {
  Influence influence = on_everyone_;
  for (auto [each, end] = own_.equal_range(object); each != end; ++each)
    note_influence(actions_[1][each->second], influence);
  influence.follows_turning |= !read_turning_.empty() && read_turning_.contains(object);
  return influence;
}

void ForceField::join_coupled(DisjointSets& objects) const {
  const auto join = [&](std::size_t a, std::size_t b) {
    if (can_move_[a] && can_move_[b])
      objects.join(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
  };
  std::optional<std::size_t> hub;  // that exchanges forces with everyone
  for (const Action& action : actions_[1]) {
    for (const std::size_t read :
         action.formula ? action.formula->objects() : std::span<const std::size_t>()) {
      if (action.target != kEveryone)
        join(action.target, read);
      else if (can_move_[read])
        hub = read;
    }
    if (!action.carrier || !can_move_[*action.carrier]) continue;
    if (action.target == kEveryone)
      hub = action.carrier;
    else
      join(*action.carrier, action.target);
  }
  if (!actions_[2].empty() && !particles_.empty()) hub = particles_[0];
  for (std::size_t i = 0; hub && i < masses_.size(); ++i) join(*hub, i);
}

/// Adds its drag, and leaves its lift in the action.
void ForceField::add_liquid(const Liquid& liquid, Action& action, const Scene& scene) {
  if (liquid.drag != 0) actions_[1].push_back(action);
  std::get<Liquid>(action.force).drag = 0;
  list_shapes(scene);
}

void ForceField::list_shapes(const Scene& scene) {
  solid_owners_ = scene.bodies;
  for (std::size_t i = shapes_.size(); i < masses_.size(); ++i) {
    const Collider collider = placed(scene, i).collider;
    shapes_.push_back(
        {collider, inertia_of(scene, i).for_mass(1 / object_at(scene, i).mass),
         collider.solid != nullptr ? collider.solid->mass.volume : sphere_volume(collider.radius),
         surroundings_.gravity -
             dot(gravity_among(object_at(scene, i).forces, scene), surroundings_.up)});
  }
}

void ForceField::add_rocket(const Rocket& rocket, std::size_t object, const std::string& pointer) {
  if (!is_dynamic_[object] || rocket.rate == 0) return;
  rockets_.emplace(object, rocket);
  if (!(mass_at(object, kNever) > 0))
    throw InputError(
        at_pointer(pointer + "/fuel"), Problem::Conflict,
        fmt::format("the fuel is part of the object's mass of {} kg, and nothing would be left",
                    shown_number(masses_[object])),
        "give it less fuel, or more mass");
}

double ForceField::mass_at(std::size_t object, double seconds) const {
  double mass = masses_[object];
  if (rockets_.empty()) return mass;
  for (auto [each, end] = rockets_.equal_range(object); each != end; ++each)
    mass -= each->second.burnt_in(seconds);
  return mass;
}

double ForceField::burn_rate_at(std::size_t object, double seconds) const {
  double rate = 0;
  for (auto [each, end] = rockets_.equal_range(object); each != end; ++each)
    if (const Rocket& rocket = each->second; rocket.burnt_in(seconds) < rocket.fuel)
      rate += rocket.rate;
  return rate;
}

// What a liquid lifts depends on its volume alone.
double ForceField::potential_per_mass(std::uint32_t object, const Query& query) const {
  double sum = 0;
  apply_varying({&object, 1}, query, [&](std::size_t i, const SpecificForce& specific) {
    if (i == object && specific.kind != Force(Liquid()).index()) sum += specific.potential;
  });
  for (const Action& action : actions_[2]) {
    const auto* law = std::get_if<Gravitation>(&action.force);
    for (const std::size_t other : particles_) {
      if (law == nullptr || other == object) continue;
      const Vec3 apart = query.state_of(other).position - query.state_of(object).position;
      sum -= law->strength * mass_at(other, query.time) /
             std::sqrt(squared(period_ ? nearest_image(apart, *period_) : apart) +
                       squared(law->softening));
    }
  }
  return sum;
}

void ForceField::burn(Scene& scene, double seconds) const {
  for (auto each = rockets_.begin(); each != rockets_.end();
       each = rockets_.upper_bound(each->first)) {
    Object& object = edit_object(scene, each->first);
    object.mass = mass_at(each->first, seconds);
    if (object.inertia) object.inertia.edit() *= object.mass / masses_[each->first];
    for (Force& force : object.forces.edit())
      if (auto* rocket = std::get_if<Rocket>(&force); rocket != nullptr && rocket->enabled)
        rocket->fuel -= rocket->burnt_in(seconds);
  }
}

template <class Generator>
void ForceField::add_action(const Generator& generator, Action action, const Scene& scene,
                            const std::function<std::string()>& pointer) {
  Kind kind = Generator::kReach == Reach::Mutual ? Kind::Mutual : Kind::Varying;
  if constexpr (std::is_same_v<Generator, Drag>) {  // its linear part is applied exactly
    if (generator.quadratic > 0)
      actions_[1].push_back({Drag{{}, 0, generator.quadratic}, action.target});
    action.force = Drag{{}, generator.strength};
  } else if constexpr (std::is_same_v<Generator, FormulaForce>) {
    std::string texts;
    for (const auto* parts : {&generator.force, &generator.torque})
      for (const FormulaText& part : *parts) texts += part.text + "\n";
    std::shared_ptr<const FormulaLaw>& known = formulas_[texts];
    action.formula = known =
        known ? known : std::make_shared<const FormulaLaw>(generator, scene, pointer());
  } else if constexpr (std::is_same_v<Generator, Liquid>) {
    add_liquid(generator, action, scene);
  } else if constexpr (std::is_same_v<Generator, Wind>) {
    list_shapes(scene);
  } else if constexpr (std::is_same_v<Generator, Rocket>) {
    if (action.target == kEveryone)
      throw InputError(at_pointer(pointer()), Problem::Conflict,
                       "a rocket needs an object to carry it",
                       "add it to the forces of a ball or body");
    add_rocket(generator, action.target, pointer());
  } else if constexpr (std::is_same_v<Generator, PairPotential>) {
    if (!generator.range)
      check_pair_count(particles_.size(), kMaxForEveryFormulaPair, pointer(), "give it a range");
    action.pair = std::make_shared<const PairLaw>(
        generator, particles_for([](std::size_t /*object*/) { return KinematicState(); }),
        constants_of(scene), pointer());
  } else if constexpr (std::is_same_v<Generator, Gravitation>) {
    check_pair_count(particles_.size(), kMaxForEveryPair, pointer(), "use fewer");
  }
  if constexpr (HasLaw<Generator>) kind = ForceLaw<Generator>::kIsUniform ? Kind::Steady : kind;
  actions_[static_cast<std::size_t>(kind)].push_back(std::move(action));
}

void ForceField::add(const ForceList& forces, std::size_t owner, const Scene& scene) {
  for (std::size_t i = 0; i < forces.size(); ++i) {
    Force force = forces[i];
    if (auto* liquid = std::get_if<Liquid>(&force)) {
      const Liquid above = liquid_above(forces, i);
      liquid->density -= above.density;
      liquid->drag -= above.drag;
    }
    const std::optional<ObjectRef> target = target_of(force);
    if (!is_enabled(force) || (reach_of(force) == Reach::Target && !target)) continue;
    const bool is_mutual = reach_of(force) == Reach::Mutual;
    if (is_mutual && particles_.empty()) list_particles();
    if (is_mutual || std::holds_alternative<FormulaForce>(force))
      while (charges_.size() < masses_.size())
        charges_.push_back(object_at(scene, charges_.size()).charge);
    const Action action = acts_on_others(force)
                              ? Action{force, target ? index_of(scene, *target) : kEveryone, owner}
                              : Action{force, owner};
    const auto pointer = [&] {
      return child_pointer((owner == kEveryone ? "" : object_pointer(scene, owner)) + "/forces", i);
    };
    std::visit([&](const auto& generator) { add_action(generator, action, scene, pointer); },
               force);
  }
}

void ForceField::list_particles() {
  for (const bool moves : {true, false})
    for (std::size_t i = 0; i < masses_.size(); ++i)
      if (masses_[i] > 0 && is_dynamic_[i] == moves) particles_.push_back(i);
}

Particles ForceField::particles_for(const StateOf& state_of, double seconds) const {
  Particles particles{.period = period_};
  particles.all.reserve(particles_.size());
  for (const std::size_t i : particles_) {
    const KinematicState state = state_of(i);
    particles.all.push_back({state.position, state.velocity, mass_at(i, seconds), charges_[i]});
    particles.dynamic_count += is_dynamic_[i] ? 1 : 0;
  }
  return particles;
}

/// Where two planets share a force, the one that makes it the stronger supplies it. Under Newton's
/// law they agree. A locked planet's mass means nothing, so that one supplies it if it pulls at
/// all.
bool ForceField::gives_way(const Action& action, std::size_t object) const {
  const auto* planet = std::get_if<Planet>(&action.force);
  const auto other = planet != nullptr ? planets_.find(object) : planets_.end();
  if (other == planets_.end() || !share_a_force(*planet, other->second)) return false;
  const auto claim = [&](const Planet& field, std::size_t own, std::size_t pulled) {
    return std::tuple(!is_dynamic_[own] && field.strength != 0,
                      std::abs(field.strength) * masses_[pulled], own);
  };
  return claim(*planet, *action.carrier, object) < claim(other->second, object, *action.carrier);
}

void ForceField::act(const Action& action, std::size_t object, const Query& query,
                     const Receiver& receive) const {
  if (masses_[object] == 0 || action.carrier == object ||
      (!is_dynamic_[object] && !action.carrier) || gives_way(action, object))
    return;
  const KinematicState own = query.state_of(object);
  Surroundings around = surroundings_;
  if (action.carrier) around.carrier = query.state_of(*action.carrier);
  if (action.carrier && period_)
    around.carrier.position =
        own.position + nearest_image(around.carrier.position - own.position, *period_);
  std::tie(around.elapsed, around.mass) = std::pair(query.time, mass_at(object, query.time));
  if (action.formula) around.charge = charges_[object];
  if (!shapes_.empty()) around.shape = &shapes_[object];
  SpecificForce specific =
      action.formula
          ? action.formula->at(
                own, around, {query.state_of, query.coordinate_of, around.first_time + query.time},
                query.wants_step)
          : std::visit([&](const auto& kind) { return evaluate(kind, own, around); }, action.force);
  specific.kind = action.force.index();
  if (is_dynamic_[object]) receive(object, specific);
  if (!action.carrier || !is_dynamic_[*action.carrier]) return;
  const double ratio = around.mass / mass_at(*action.carrier, query.time);
  receive(*action.carrier, {.acceleration = -ratio * specific.acceleration,
                            .potential = is_dynamic_[object] ? 0 : ratio * specific.potential,
                            .longest_step = specific.longest_step / std::sqrt(1 + ratio),
                            .kind = specific.kind});
}

// A pair's energy is neither object's, so the first is given all of it.
void ForceField::act_among_all(const Action& action, const Query& query,
                               const Receiver& receive) const {
  const Particles particles = particles_for(query.state_of, query.time);
  if (particles.dynamic_count == 0) return;
  const MutualForces sum = action.pair
                               ? action.pair->among(particles)
                               : gravitation_among(std::get<Gravitation>(action.force), particles);
  const double shortest =
      particles.all.size() > kFewParticles ? time_step_ / kMostStepsAmongMany : 0;
  for (std::size_t i = 0; i < particles.dynamic_count; ++i)
    receive(particles_[i], {.acceleration = sum.accelerations[i],
                            .potential = i == 0 ? sum.potential / particles.all[0].mass : 0,
                            .fault = sum.fault,
                            .longest_step = std::max(sum.longest_step, shortest),
                            .longest_smooth_step = kSmoothPairSteps * sum.longest_step,
                            .kind = action.force.index()});
}

void ForceField::apply(Kind kind, const Query& query, const Receiver& receive) const {
  for (const Action& action : actions_[static_cast<std::size_t>(kind)]) {
    if (kind == Kind::Mutual)
      act_among_all(action, query, receive);
    else if (action.target != kEveryone)
      act(action, action.target, query, receive);
    else
      for (std::size_t i = 0; i < masses_.size(); ++i) act(action, i, query, receive);
  }
  if (kind == Kind::Steady)
    for (const auto& [body, acceleration] : own_accelerations_)
      receive(body, uniform_force(acceleration, query.state_of(body).position));
}

void ForceField::apply_changing(const Query& query, const Receiver& receive) const {
  for (const Kind kind : {Kind::Varying, Kind::Mutual}) apply(kind, query, receive);
}

void ForceField::apply_changing(std::span<const std::uint32_t> objects, const Query& query,
                                const Receiver& receive) const {
  apply_varying(objects, query, receive);
  apply(Kind::Mutual, query, receive);
}

// An object that pulls everyone is pulled back by those that are locked too.
void ForceField::apply_varying(std::span<const std::uint32_t> objects, const Query& query,
                               const Receiver& receive) const {
  for (const std::size_t index : shared_) {
    const Action& action = actions_[1][index];
    if (action.carrier && can_move_[*action.carrier])
      for (std::size_t i = 0; i < masses_.size(); ++i) act(action, i, query, receive);
    else
      for (const std::uint32_t object : objects) act(action, object, query, receive);
  }
  for (std::size_t i = 0; !own_.empty() && i < objects.size(); ++i)
    for (auto [each, end] = own_.equal_range(objects[i]); each != end; ++each)
      act(actions_[1][each->second], actions_[1][each->second].target, query, receive);
}

void ForceField::apply(const Scene& scene, const Receiver& receive) const {
  const Query query{[&](std::size_t i) {
    const Object& object = object_at(scene, i);
    // How an object is turned is slow to work out.
    return KinematicState{object.position, velocity_of(scene, i),
                          follows_turning_ ? orientation_of(object) : Quat(1, 0, 0, 0),
                          is_dynamic_[i] ? object.spin * kDegree : Vec3(0)};
  }};
  apply(Kind::Steady, query, receive);
  apply_changing(query, receive);
}

}  // namespace carom
