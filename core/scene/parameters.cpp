#include "core/scene/parameters.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"

namespace carom {
namespace {

/// A parameter's own formula knows only those before it.
double value_of(const Binding& binding, const Scene& scene) {
  for (const std::string& name : names_in(binding.formula))
    if (std::ranges::count(scene.counters, name, &Counter::name) > 0)
      throw InputError(
          at_pointer(binding.pointer), Problem::Conflict,
          fmt::format("this number is computed once, so it cannot follow the counter \"{}\"", name),
          "use a parameter");
  const std::vector<std::string_view> steps = split_pointer(binding.pointer);
  Constants known = constants_of(scene);
  known.resize(steps[0] == "parameters" && steps.back() == "value" ? *parse_index(steps[1])
                                                                   : scene.parameters.size());
  return Formula(binding.formula, {}, binding.pointer, known)({});
}

/// Those of the parameters come first.
std::vector<Binding> ordered_bindings(const Scene& scene) {
  std::vector<Binding> bindings =
      scene.has_formulas ? bindings_in(view_of(scene)) : std::vector<Binding>();
  std::stable_partition(bindings.begin(), bindings.end(), [](const Binding& each) {
    return each.pointer.starts_with("/parameters/") && each.pointer.ends_with("/value");
  });
  return bindings;
}

template <class Named>
void check_unique(const SharedList<Named>& list, std::string_view pointer) {
  for (std::size_t i = 0; i < list.size(); ++i)
    if (list[i].name.empty() ||
        std::ranges::count(std::span(list.begin(), i), list[i].name, &Named::name) > 0)
      throw InputError(at_pointer(child_pointer(pointer, i) + "/name"), Problem::Conflict,
                       list[i].name.empty() ? "it needs a name" : "another has that name already",
                       "give it one of its own");
}

}  // namespace

Constants constants_of(const Scene& scene) {
  Constants constants;
  for (const Parameter& parameter : scene.parameters)
    constants.push_back({parameter.name, parameter.value});
  for (const Counter& counter : scene.counters) constants.push_back({counter.name, counter.value});
  return constants;
}

std::size_t parameter_index(const Scene& scene, const std::string& name) {
  std::vector<std::string_view> names;
  for (const Parameter& parameter : scene.parameters)
    if (names.emplace_back(parameter.name) == name) return names.size() - 1;
  throw InputError({}, Problem::Unknown,
                   fmt::format("there is no parameter \"{}\"", printable(name)),
                   names.empty() ? "the scene has none" : "use " + list_alternatives(names));
}

void evaluate_formulas(Scene& scene) {
  check_parameters(scene);
  for (const Binding& binding : ordered_bindings(scene))
    set_bound_number(ref_of(scene), binding.pointer, value_of(binding, scene));
}

Scene with_parameters(Scene scene, const Constants& values) {
  for (const auto& [name, value] : values) {
    const std::string pointer =
        child_pointer("/parameters", parameter_index(scene, name)) + "/value";
    bind(ref_of(scene), {pointer, ""});
    set_bound_number(ref_of(scene), pointer, value);
  }
  evaluate_formulas(scene);
  return scene;
}

std::vector<Binding> drop_stale_formulas(Scene& scene) {
  Scene trial = scene;
  std::vector<Binding> stale;
  for (const Binding& binding : ordered_bindings(scene)) {
    const std::optional<View> number = find_value(view_of(scene), binding.pointer);
    const bool is_gone = !number || (number->kind() == Kind::Optional && number->size() == 0);
    if (!is_gone && !set_bound_number(ref_of(trial), binding.pointer, value_of(binding, scene)))
      continue;
    bind(ref_of(scene), {binding.pointer, ""});
    stale.push_back(binding);
  }
  return stale;
}

bool is_derived(const Scene& scene, std::size_t parameter) {
  return scene.has_formulas &&
         formula_at(view_of(scene), child_pointer("/parameters", parameter) + "/value");
}

bool is_computed_from(const Scene& scene, const std::string& parameter) {
  return std::ranges::any_of(ordered_bindings(scene), [&](const Binding& binding) {
    return std::ranges::count(names_in(binding.formula), parameter) > 0;
  });
}

void warn_if_out_of_range(const Parameter& parameter, const Interval& values, Warnings& warnings) {
  const std::optional<Interval>& range = parameter.range;
  if (!range || (values.low >= range->low && values.high <= range->high)) return;
  warnings.push_back(
      {{},
       Problem::Value,
       fmt::format("{} is {}, outside the range of its slider, {} to {}", parameter.name,
                   shown_number(values.low < range->low ? values.low : values.high),
                   shown_number(range->low), shown_number(range->high)),
       "the scene and its measures may not be made for that"});
}

void drop_formulas(Scene& scene) {
  if (std::exchange(scene.has_formulas, false)) unbind_all(ref_of(scene), "");
}

void check_parameters(const Scene& scene) {
  constexpr std::size_t kLongestName = 100;
  check_unique(scene.parameters, "/parameters");
  check_unique(scene.measures, "/measures");
  for (std::size_t i = 0; i < scene.parameters.size(); ++i) {
    const auto& [name, value, range, unit, label, draw, step, unknown] = scene.parameters[i];
    const std::string pointer = child_pointer("/parameters", i);
    if (!is_identifier(name) || name.size() > kLongestName)
      throw InputError(at_pointer(pointer + "/name"), Problem::Value,
                       fmt::format("formulas cannot use the name \"{}\"", printable(name)),
                       "use up to 100 letters, digits and _, and begin with a letter");
    if (name == "pi" || name == "deg" || name == "t")
      throw InputError(at_pointer(pointer + "/name"), Problem::Conflict,
                       fmt::format("\"{}\" already means something in formulas", name),
                       "choose another");
    if (range && range->low > range->high)
      throw InputError(at_pointer(pointer + "/range"), Problem::Value, "the range runs backward",
                       "put the smaller number first");
    if (draw && !range)
      throw InputError(at_pointer(pointer + "/draw"), Problem::Conflict,
                       "a value is drawn from its range, and it has none", "give it a range");
    if (draw && is_derived(scene, i))
      throw InputError(at_pointer(pointer + "/draw"), Problem::Conflict,
                       "its value is a formula, so none can be drawn", "give it a plain value");
  }
}

}  // namespace carom
