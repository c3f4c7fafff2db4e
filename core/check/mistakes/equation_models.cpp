#include "core/check/mistakes/equation_models.hpp"

#include <fmt/format.h>

#include "core/check/mistakes/model.hpp"

namespace carom {
namespace {

void add_method_models(ModelList& list) {
  constexpr std::size_t kMostSteppedAlone = 8;
  using Step = Slips::Step;
  const std::size_t first = list.models.size();
  for (const auto& [slip, name] : std::initializer_list<std::pair<Step, const char*>>{
           {Step::PositionFirst,
            "the integrator moves first, and then changes the velocity by the new acceleration"},
           {Step::OldAcceleration,
            "the integrator changes the velocity by the old acceleration alone, where Verlet's "
            "takes the mean of the old and the new"},
           {Step::WithoutHalf,
            "the integrator leaves ½h²·a out of the position, where Verlet's has it"},
           {Step::WholeSquare,
            "the integrator adds h²·a to the position, where Verlet's adds half of that"},
           {Step::LastAtHalf, "RK4's last stage goes half a step, where it should go a whole one"},
           {Step::DriftKickDrift,
            "the integrator is position Verlet, which moves half a step, updates the velocity and "
            "moves again"},
           {Step::Heun, "the integrator is Heun's method"},
           {Step::EqualWeights,
            "RK4's four slopes are weighted equally, where they should be as 1, 2, 2 and 1"},
           {Step::ThirdFromFirst,
            "RK4's third stage is built on the first, where it should be on the second"},
           {Step::WholeStages, "RK4's middle stages go a whole step, where they should go half"}})
    list.add("the integrator", name, &Slips::step, slip);
  if (object_count(list.scene) > 1 && object_count(list.scene) <= kMostSteppedAlone)
    list.add("the integrator", "each object is moved before the next one's force is found",
             &Slips::step, Step::OneAtATime);
  list.add("the integrator", "every stage of a step uses the time at the step's start",
           &Slips::holds_time, true);
  for (EquationModel& model : std::span(list.models).subspan(first))
    model.is_of_method = model.is_last_resort = true;
}

}  // namespace

ModelList::ModelList(const Scene& start) : scene(start), mass_(common_mass(start)) {}

void ModelList::add(std::string term, std::string name, Apply apply) {
  models.push_back(
      {std::move(term), [name = std::move(name)](double /*factor*/) { return name; },
       [apply = std::move(apply)](ProgramEquations& wrong, double /*factor*/) { apply(wrong); }});
}

void ModelList::add_fitted(std::string term, std::function<std::string(double)> name, Scale scale) {
  models.push_back({std::move(term), std::move(name), std::move(scale), true});
}

void ModelList::add_scaled(const std::string& term, Scale scale) {
  add_fitted(
      term, [term, mass = mass_](double factor) { return scaled_name(term, factor, mass); },
      std::move(scale));
}

std::string scaled_name(const std::string& term, double factor, double mass) {
  if (is_about(factor, 1 / kDegree) || is_about(factor, kDegree))
    return fmt::format("{} is 57 times too {}, as if degrees and radians were mixed up", term,
                       factor > 1 ? "strong" : "weak");
  return is_about(factor, -1) ? term + " has its sign reversed" : strength_name(term, factor, mass);
}

bool is_about(double factor, double value) {
  constexpr double kAlike = 0.02;
  return std::abs(factor - value) < kAlike * std::abs(value);
}

std::vector<EquationModel> equation_models(const Scene& scene, bool judges_turning) {
  ModelList list(scene);
  list.add_fitted(
      "the clock",
      [](double rate) {
        const std::string how = how_far_off(rate, "fast", "slow");
        return how == "missing" ? "nothing moves"
               : how.empty()    ? how
                                : "the motion runs " + how + " for the clock";
      },
      [](ProgramEquations& wrong, double factor) { wrong.slips.pace = factor; });
  list.models.back().covers_others = true;
  add_force_models(list);
  add_joint_models(list);
  if (judges_turning) add_turning_models(list);
  list.add_fitted(
      "inertia",
      [](double factor) {
        const std::string how = how_far_off(factor, "large", "small");
        if (is_about(factor, -1))
          return std::string("every force's effect is reversed, as when a torque is F × r");
        return how.empty() || how == "missing"
                   ? ""
                   : "every force's effect is " + how +
                         ", as if a mass or a moment of inertia were wrong";
      },
      [](ProgramEquations& wrong, double factor) { wrong.slips.response_to_all = factor; });
  // Under a constraint one force can have the effect of all.
  list.models.back().is_last_resort = std::ranges::all_of(
      scene.joints, [](const Joint& joint) { return std::holds_alternative<SpringJoint>(joint); });
  add_method_models(list);
  return std::move(list.models);
}

}  // namespace carom
