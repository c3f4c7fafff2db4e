#include <fmt/format.h>

#include "core/labs/shared_commands.hpp"
#include "core/labs/springs/springs.hpp"
#include "core/scene/described.hpp"

namespace carom {
namespace {

using Variable = SpringsModes::Variable;

constexpr double kFactor = 1.05;
constexpr std::array<std::string_view, 5> kNames{"time step", "stiffness", "gravity", "drag",
                                                 "light"};

template <class Kind>
std::string strength_pointer(const Scene& scene) {
  return child_pointer("/forces", first_of<Kind>(scene.forces).value_or(scene.forces.size())) +
         "/strength";
}

std::string pointer_of(const Workbench& bench) {
  switch (bench.modes<SpringsModes>().variable) {
    case Variable::TimeStep:
      return "/time_step";
    case Variable::Stiffness:
      return "/springs/stiffness";
    case Variable::Gravity:
      return strength_pointer<Gravity>(bench.scene());
    case Variable::Drag:
      return strength_pointer<Drag>(bench.scene());
    default:
      return "/lighting/intensity";
  }
}

std::string_view name_of_variable(const Workbench& bench) {
  return kNames[static_cast<std::size_t>(bench.modes<SpringsModes>().variable)];
}

void scale(Workbench& bench, double factor) {
  const std::string pointer = pointer_of(bench);
  const std::string label = fmt::format("Scale {}", name_of_variable(bench));
  if (const std::optional<View> value = find_value(view_of(bench.scene()), pointer))
    bench.edit({label,
                {Edit::set(pointer, std::clamp(value->number() * factor, value->field->range.min,
                                               value->field->range.max))}});
  else
    bench.edit({label,
                {Edit::append("/forces", bench.modes<SpringsModes>().variable == Variable::Gravity
                                             ? Force(Gravity())
                                             : Force(Drag()))}});
}

void pick_next(Workbench& bench, std::size_t steps) {
  auto modes = bench.modes<SpringsModes>();
  modes.variable =
      static_cast<Variable>((static_cast<std::size_t>(modes.variable) + steps) % kNames.size());
  bench.tab().modes = modes;
}

}  // namespace

std::string variable_text(const Workbench& bench) {
  const std::optional<View> value = find_value(view_of(bench.scene()), pointer_of(bench));
  return value ? fmt::format("{} {:.5g} {}", name_of_variable(bench), value->number(),
                             value->field->unit)
               : fmt::format("{} (none)", name_of_variable(bench));
}

std::vector<Command> springs_variable_commands() {
  return {{"next-variable",
           "Next variable",
           "Choose time step, stiffness, gravity, drag or light.",
           {{keys::kTab}},
           [](Workbench& bench) { pick_next(bench, 1); }},
          {"previous-variable",
           "Previous variable",
           "Choose the previous variable for + and − to scale.",
           {{'`'}},
           [](Workbench& bench) { pick_next(bench, kNames.size() - 1); }},
          {"raise",
           "Raise variable",
           "Multiply it by 1.05.",
           {{'+'}},
           [](Workbench& bench) { scale(bench, kFactor); },
           true},
          {"lower",
           "Lower variable",
           "Divide it by 1.05.",
           {{'-'}},
           [](Workbench& bench) { scale(bench, 1 / kFactor); },
           true}};
}

}  // namespace carom
