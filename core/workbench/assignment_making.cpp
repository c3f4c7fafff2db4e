#include "core/workbench/assignment_making.hpp"

#include "core/base/words.hpp"
#include "core/check/tolerances.hpp"
#include "core/export/recording.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/workbench/experiments.hpp"

namespace carom {
namespace {

constexpr double kUsualDuration = 3;  // s
constexpr double kUsualVariation = 0.1;
constexpr std::size_t kMostItemsOffered = 8;
constexpr std::array kVariedFields{"strength", "quadratic", "stiffness", "damping", "mass",
                                   "position", "velocity",  "rotation",  "spin"};

void add_variables(const Scene& scene, const std::string& owner, const std::string& name,
                   std::vector<Variable>& variables) {
  const auto add = [&](const std::string& pointer, const std::string& label) {
    const View number = *find_value(view_of(scene), pointer);
    if (number.kind() == Kind::Number && number.number() != 0 &&
        !formula_at(view_of(scene), pointer))
      variables.push_back({label, pointer});
  };
  for (const char* member : kVariedFields) {
    const std::string pointer = child_pointer(owner, member);
    const std::optional<View> value = find_value(view_of(scene), pointer);
    if (!value) continue;
    const std::string label = name + " " + lower_case(value->field->label);
    add(pointer, label);
    for (std::size_t axis = 0; value->kind() == Kind::Tuple && axis < value->size(); ++axis)
      add(child_pointer(pointer, axis), label + " " + "xyz"[axis]);
  }
}

}  // namespace

AssignmentPart part_from(const Draft& draft, const Assignment& assignment) {
  Scene scene = in_file_form(draft.start);
  scene.has_formulas = true;
  for (Parameter& parameter : scene.parameters.edit())
    if (!std::exchange(parameter.draw, false)) parameter.range.reset();
  if (!scene.assignment.duration) scene.assignment.duration = kUsualDuration;
  // A scene on another scale of time keeps its own step.
  if (!scene.assignment.step && scene.time_step > judging::kUsualProgramStep &&
      scene.time_step <= kUsualSampleInterval)
    scene.assignment.step = judging::kUsualProgramStep;
  scene.lesson.reset();
  scene.graphs = {};
  return {.name = unused_in(assignment.parts, scene.title.empty() ? "Part" : scene.title),
          .scene = std::move(scene)};
}

std::vector<Variable> variables_of(const AssignmentPart& part) {
  const Scene& scene = *part.scene;
  const Scene named = from_file_form(scene);
  std::vector<Variable> variables;
  for (std::size_t i = 0; i < scene.parameters.size(); ++i)
    if (const Parameter& parameter = scene.parameters[i]; !parameter.range && !is_derived(scene, i))
      variables.push_back({parameter.label.empty() ? parameter.name : parameter.label,
                           child_pointer("/parameters", i)});
  for (const char* list : {"/forces", "/balls", "/bodies", "/joints"})
    for (std::size_t i = 0;
         i < std::min(kMostItemsOffered, find_value(view_of(scene), list)->size()); ++i)
      add_variables(scene, child_pointer(list, i), place_name(named, child_pointer(list, i)),
                    variables);
  if (!scene.links.empty()) add_variables(scene, "/springs", "Links'", variables);
  return variables;
}

void vary(AssignmentPart& part, const Variable& variable) {
  Scene& scene = *part.scene;
  const std::vector<std::string_view> steps = split_pointer(variable.pointer);
  const std::size_t index =
      steps[0] == "parameters" ? parse_index(steps[1]).value() : scene.parameters.size();
  if (index == scene.parameters.size()) {
    const View number = *find_value(view_of(scene), variable.pointer);
    const Parameter added{unused_in(scene.parameters, std::string(number.field->name)),
                          number.number(),
                          {},
                          std::string(number.field->unit),
                          variable.label};
    scene.parameters.edit().push_back(added);
    bind(ref_of(scene), {variable.pointer, added.name});
  }
  Parameter& parameter = scene.parameters.edit()[index];
  const double reach = kUsualVariation * (parameter.value != 0 ? std::abs(parameter.value) : 1);
  parameter.range = Interval{parameter.value - reach, parameter.value + reach};
}

}  // namespace carom
