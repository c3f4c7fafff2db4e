// The scene's generators, as the vertices of cloths and soft solids meet them.

#include "core/scene/soft_queries.hpp"
#include "core/sim/forces/central.hpp"
#include "core/sim/forces/drag.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/gravity.hpp"

namespace carom {
namespace {

/// The surface wets the matter steadily as it rises through that.
SpecificForce liquid_on(const Liquid& liquid, const ForceField::Matter& matter,
                        const Surroundings& around) {
  const double depth = liquid.level - dot(matter.state.position, around.up) + matter.height / 2;
  const double wet = std::clamp(depth / matter.height, 0.0, 1.0);
  if (liquid.drag != 0)
    return {.acceleration = -liquid.drag * wet * matter.state.velocity,
            .is_resisting = true,
            .longest_step = 0.5 / std::abs(liquid.drag)};
  const double lift = liquid.density * around.gravity / matter.density;
  return {.acceleration = lift * wet * around.up,
          .potential = lift * wet * (depth - wet * matter.height / 2),
          .longest_step = 0.2 * std::sqrt(matter.height / std::abs(lift))};
}

}  // namespace

ForceField::Matter ForceField::matter_of(const Scene& scene, std::size_t soft) {
  const SoftBody& own = soft_at(scene, soft);
  const Cloth* cloth = cloth_at(scene, soft);
  return {{},
          mass_of(own),
          own.density / (cloth != nullptr ? cloth->thickness : 1),
          std::numbers::sqrt2 * own.mesh->spacing};
}

SpecificForce ForceField::on_matter(const Action& action, const Matter& matter,
                                    const Query& query) const {
  Surroundings around = surroundings_;
  std::tie(around.elapsed, around.mass) = std::pair(query.time, matter.body_mass);
  if (action.carrier) around.carrier = query.state_of(*action.carrier);
  if (action.formula)
    return action.formula->at(matter.state, around,
                              {query.state_of, query.coordinate_of, around.first_time + query.time},
                              false);
  return std::visit(
      [&]<class Generator>(const Generator& generator) -> SpecificForce {
        if constexpr (std::is_same_v<Generator, Liquid>)
          return liquid_on(generator, matter, around);
        if constexpr (std::is_same_v<Generator, Gravity> || std::is_same_v<Generator, Drag> ||
                      std::is_same_v<Generator, Push> || std::is_base_of_v<CentralField, Generator>)
          return ForceLaw<Generator>::at(generator, matter.state, around);
        return {};
      },
      action.force);
}

void ForceField::apply(Kind kind, const Matter& matter, const Query& query,
                       const Receiver& receive) const {
  const auto pass_on = [&](const SpecificForce& specific, std::optional<std::size_t> puller) {
    receive(kMatter, specific);
    if (puller && is_dynamic_[*puller]) receive(*puller, {.acceleration = -specific.acceleration});
  };
  for (const Action& action : actions_[static_cast<std::size_t>(kind)]) {
    if (kind != Kind::Mutual && action.target == kEveryone)
      pass_on(on_matter(action, matter, query), action.carrier);
    const auto* law = std::get_if<Gravitation>(&action.force);
    for (std::size_t i = 0; law != nullptr && i < particles_.size(); ++i) {
      const KinematicState object = query.state_of(particles_[i]);
      pass_on(central_force(
                  {{}, law->strength * mass_at(particles_[i], query.time), law->softening}, 1,
                  matter.state.position - object.position, matter.state.velocity - object.velocity),
              particles_[i]);
    }
  }
}

ForceField::Influence ForceField::influence_on_matter() const {
  Influence influence{.varies = !actions_[2].empty(),
                      .depends_on_time = on_everyone_.depends_on_time};
  for (const std::size_t index : shared_)
    influence.varies |= !std::holds_alternative<Wind>(actions_[1][index].force);
  return influence;
}

bool ForceField::is_pulled_by_matter(std::size_t object) const {
  return is_dynamic_[object] && (!actions_[2].empty() || planets_.contains(object));
}

}  // namespace carom
