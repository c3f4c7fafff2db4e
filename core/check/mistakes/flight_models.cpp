#include <fmt/format.h>

#include "core/check/mistakes/model.hpp"

namespace carom {
namespace {

/// Applies `edit` to each of the scene's generators of one kind.
template <class Kind, class Edit>
auto editing(Edit edit) {
  return [edit](Scene& scene, auto... value) {
    for (Force& force : scene.forces.edit())
      if (Kind* kind = std::get_if<Kind>(&force)) edit(*kind, object_at(scene, 0), value...);
  };
}

template <class Kind>
bool has_force(const Scene& scene) {
  return std::ranges::any_of(scene.forces, [](const Force& force) {
    const Kind* kind = std::get_if<Kind>(&force);
    return kind != nullptr && kind->enabled && kind->strength != 0;
  });
}

template <class Kind>
void add_flight_models(std::vector<Model>& models, const Scene& scene, const std::string& name) {
  if (!has_force<Kind>(scene)) return;
  models.push_back(fitted_model([name, mass = common_mass(scene)](
                                    double factor) { return strength_name(name, factor, mass); },
                                editing<Kind>([](Kind& force, const Object& /*object*/,
                                                 double factor) { force.strength *= factor; })));
  models.push_back(edited_model(
      name + " is divided by the mass, though it is an acceleration already",
      editing<Kind>([](Kind& force, const Object& object) { force.strength /= object.mass; })));
  models.push_back(edited_model(
      name + " is multiplied by the mass, and not divided by it again",
      editing<Kind>([](Kind& force, const Object& object) { force.strength *= object.mass; })));
  if constexpr (std::is_base_of_v<CentralField, Kind>) {
    models.push_back(edited_model(
        name + "'s softening is left out",
        editing<Kind>([](Kind& force, const Object& /*object*/) { force.softening = 0; })));
    models.push_back(edited_model(name + "'s softening is not squared",
                                  editing<Kind>([](Kind& force, const Object& /*object*/) {
                                    force.softening = std::sqrt(force.softening);
                                  })));
  }
  if constexpr (std::is_same_v<Kind, Drag>)
    models.push_back(edited_model("drag grows as the speed squared, where the scene's is linear",
                                  editing<Drag>([](Drag& drag, const Object& /*object*/) {
                                    std::swap(drag.strength, drag.quadratic);
                                  })));
}

/// As when 3/2 is worked out in whole numbers.
Model well_power_model() {
  Model model = fitted_model(
      [](double power) {
        return fmt::format("the well's r² + softening² has the power {}, where it should have 1.5",
                           power);
      },
      [](Scene& scene, double power) {
        for (Force& force : scene.forces.edit()) {
          const Well* well = std::get_if<Well>(&force);
          if (well == nullptr || !well->enabled) continue;
          const Vec3& at = well->position;
          const std::string rest =
              fmt::format("*m*({})/((x-({}))^2+(y-({}))^2+(z-({}))^2+{})^{}", well->strength, at.x,
                          at.y, at.z, squared(well->softening), power);
          FormulaForce formula;
          for (int axis = 0; axis < 3; ++axis)
            formula.force[axis] =
                FormulaText{fmt::format("({}-{}){}", at[axis], "xyz"[axis], rest)};
          force = formula;
        }
      },
      {0.5, 1, 2, 3});
  model.is_fitted = false;
  return model;
}

template <class Kind>
void add_extra_force(std::vector<Model>& models, const Scene& scene, std::string_view name,
                     std::string_view unit) {
  if (has_force<Kind>(scene)) return;
  models.push_back(fitted_model(
      [=](double strength) {
        return strength > 0 ? fmt::format("{} of {:.2g} {} is added, where the scene has none",
                                          name, strength, unit)
                            : "";
      },
      [](Scene& edited, double strength) {
        Kind force;
        force.strength = strength;
        edited.forces.edit().emplace_back(force);
      },
      {0, 0.1}));
}

void add_acceleration_models(std::vector<Model>& models) {
  models.push_back(
      fitted_model([](double factor) { return strength_name("the acceleration", factor); },
                   [](Scene& scene, double factor) {
                     for (Body& body : scene.bodies.edit()) body.acceleration *= factor;
                   }));
  models.push_back(
      {[](double /*value*/) {
         return "the acceleration is reflected at a wall, where only the velocity should be";
       },
       [](const Episode& episode, double /*value*/) {
         Scene scene = episode.from;
         for (Body& body : scene.bodies.edit())
           body.acceleration =
               abs(body.acceleration) * sign(episode.found[0].velocity - body.velocity);
         return right_outcome(scene, episode.seconds);
       }});
}

/// The error of a method of the first order is in proportion to its step, which is fitted. So that
/// a short one costs no more than a long one, the error is scaled from a run with `kSteps`.
Model euler_model(std::string name, const Sketch& sketch) {
  static constexpr double kSteps = 150;
  return {
      [name = std::move(name)](double step) { return step > 0 ? name : ""; },
      [sketch](const Episode& episode, double step) {
        const double steps = std::clamp(std::round(episode.seconds / std::abs(step)), 1.0, kSteps);
        const Outcome stepped = states_of(run_sketch(sketch, episode.from, episode.seconds, steps));
        Outcome outcome = right_outcome(episode.from, episode.seconds);
        const double share = step * steps / episode.seconds;
        for (std::size_t i = 0; i < outcome.size(); ++i)
          outcome[i] = {mix(outcome[i].position, stepped[i].position, share),
                        mix(outcome[i].velocity, stepped[i].velocity, share)};
        return outcome;
      },
      {0, 0.005},
      true};
}

}  // namespace

std::vector<Model> flight_models(const Scene& scene) {
  std::vector<Model> models;
  add_flight_models<Gravity>(models, scene, "gravity");
  add_flight_models<Drag>(models, scene, "drag");
  add_flight_models<Well>(models, scene, "the well");
  if (has_force<Well>(scene)) models.push_back(well_power_model());
  add_flight_models<Source>(models, scene, "the source");
  if (!scene.bodies.empty()) add_acceleration_models(models);
  add_extra_force<Gravity>(models, scene, "gravity", "m/s²");
  add_extra_force<Drag>(models, scene, "drag", "/s");
  for (const bool moves_first : {false, true})
    models.push_back(
        euler_model("explicit Euler: x += v·h leaves out ½ah²",
                    {.method = Sketch::Method::Explicit, .moves_before_forces = moves_first}));
  models.push_back(
      euler_model("semi-implicit Euler with too long a step: v += a·h before x += v·h adds ½ah² "
                  "too much, as does x + vh + ah²",
                  {.method = Sketch::Method::SemiImplicit}));
  models.push_back({[](double rate) {
                      const std::string how = how_far_off(rate, "fast", "slow");
                      return how == "missing" ? "nothing moves"
                             : how.empty()    ? how
                                              : "the motion runs " + how + " for the clock";
                    },
                    [](const Episode& episode, double rate) {
                      return right_outcome(episode.from,
                                           std::clamp(rate, 0.0, 100.0) * episode.seconds);
                    },
                    {1, 0.9},
                    true});
  return models;
}

}  // namespace carom
