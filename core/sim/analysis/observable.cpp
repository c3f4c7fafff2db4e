#include "core/sim/analysis/observable.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/references.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/rest_frame.hpp"
#include "core/sim/forces/formula_force.hpp"

namespace carom {
namespace {

/// The share of a number that rounding can change over a long run.
constexpr double kRunRounding = 1e-10;
/// A rate is set against covering its length or a radian in so many time steps.
constexpr double kStepsOfUsualMotion = 100;

/// What a quantity's rounding is a share of when its value is near 0. It is made, by its unit, from
/// the reach and mass of its object or of all of them, and from the time of a usual motion.
double usual_size(std::string_view unit, const Scene& scene, std::optional<std::size_t> object) {
  double reach = 0;
  double mass = 0;
  for (std::size_t i = object.value_or(0); i < (object ? *object + 1 : object_count(scene)); ++i) {
    if (!object && !is_dynamic(scene, i)) continue;
    reach =
        std::max(reach, length(object_at(scene, i).position) + bounding_sphere(scene, i).radius);
    mass += object_at(scene, i).mass;
  }
  for (std::size_t i = 0; i < soft_count(scene) && !object; ++i) {
    reach = std::max(reach, length(soft_at(scene, i).position) +
                                soft_at(scene, i).mesh->bounds.enclosing_sphere().radius);
    mass += mass_of(soft_at(scene, i));
  }
  const double seconds = kStepsOfUsualMotion * scene.time_step;
  const double speed = reach / seconds;
  const auto sizes =
      std::to_array<std::pair<std::string_view, double>>({{"m", reach},
                                                          {"m/s", speed},
                                                          {"°", 1 / kDegree},
                                                          {"°/s", 1 / kDegree / seconds},
                                                          {"kg·m/s", mass * speed},
                                                          {"kg·m²/s", mass * speed * reach},
                                                          {"m/s²", speed / seconds},
                                                          {"N", mass * speed / seconds},
                                                          {"J", mass * speed * speed}});
  for (const auto& [name, size] : sizes)
    if (name == unit) return size;
  return 0;
}

std::size_t count_of(const Scene& scene, Subject subject) {
  if (subject == Subject::OfCounter) return scene.counters.size();
  if (subject == Subject::OfMeasure) return scene.measures.size();
  if (subject == Subject::OfSoft) return soft_count(scene);
  return subject == Subject::OfObject  ? object_count(scene)
         : subject == Subject::OfJoint ? scene.joints.size()
                                       : scene.groups.size() + scene.prototypes.size();
}

const std::string& name_at(const Scene& scene, Subject subject, std::size_t place) {
  if (subject == Subject::OfObject) return object_at(scene, place).name;
  if (subject == Subject::OfCounter) return scene.counters[place].name;
  if (subject == Subject::OfMeasure) return scene.measures[place].name;
  if (subject == Subject::OfSoft) return soft_at(scene, place).name;
  return subject == Subject::OfJoint ? base_of(scene.joints[place]).name : group_name(scene, place);
}

std::optional<std::size_t> place_named(const Scene& scene, Subject subject, const std::string& name,
                                       std::size_t guess = 0) {
  if (guess < count_of(scene, subject) && name_at(scene, subject, guess) == name) return guess;
  for (std::size_t i = 0; i < count_of(scene, subject); ++i)
    if (name_at(scene, subject, i) == name) return i;
  return std::nullopt;
}

const FormulaVariable* variable_named(Subject subject, std::string_view name) {
  const auto found = std::ranges::find(variables_of(subject), name, &FormulaVariable::name);
  return found != variables_of(subject).end() ? &*found : nullptr;
}

InputError unknown_in_formula(const std::string& name, const std::vector<std::string_view>& known,
                              const std::string& pointer) {
  return {at_pointer(pointer), Problem::Unknown,
          fmt::format("the formula uses \"{}\", but nothing has that name", printable(name)),
          known.empty() ? "give that name to an object, a joint or a group"
                        : nearest_name_hint(name, known)};
}

void check_swept(const std::string& name, const Scene& scene, const std::string& pointer) {
  if (!name.empty() && std::ranges::count(scene.parameters, name, &Parameter::name) == 0)
    throw InputError(at_pointer(pointer), Problem::Unknown,
                     fmt::format("there is no parameter \"{}\"", printable(name)),
                     "name one of the scene's");
}

void check_sweep(const SweepGraph& sweep, const Scene& scene, const std::string& pointer) {
  if (!sweep.measure.empty() &&
      std::ranges::count(scene.measures, sweep.measure, &Measure::name) == 0)
    throw InputError(at_pointer(pointer + "/measure"), Problem::Unknown,
                     fmt::format("there is no measure \"{}\"", printable(sweep.measure)),
                     "name one of the scene's");
}

void check_graph(const Graph& graph, const Scene& scene, const std::string& pointer) {
  const auto check = [&](const FormulaText& formula, const std::string& field,
                         const Observable::Context& context) {
    const Observable compiled(formula.text, scene, pointer + field, context);
  };
  if (!base_of(graph).theory.text.empty())
    check(base_of(graph).theory, "/theory", theory_context(graph));
  for_each_swept(graph, [&](const std::string& name, const char* field) {
    check_swept(name, scene, pointer + field);
  });
  if (const auto* sweep = std::get_if<SweepGraph>(&graph)) check_sweep(*sweep, scene, pointer);
  if (const auto* histogram = std::get_if<HistogramGraph>(&graph)) {
    check(histogram->x, "/x", {.is_of_object = true});
    if (!histogram->group.empty() && !place_named(scene, Subject::OfGroup, histogram->group))
      throw InputError(at_pointer(pointer + "/group"), Problem::Unknown, "no group has that name",
                       "name one, or leave it out for all objects");
  }
  for_each_formula(graph, [&](const FormulaText& formula, const std::string& field) {
    check(formula, field, {});
  });
}

}  // namespace

Observable::Term Observable::owned_term(const std::string& name, const Scene& scene,
                                        const std::string& pointer) {
  const std::string owner = name.substr(0, name.find('.'));
  std::vector<std::string_view> known;
  for (const Subject subject :
       {Subject::OfObject, Subject::OfJoint, Subject::OfGroup, Subject::OfSoft}) {
    const std::optional<std::size_t> place = place_named(scene, subject, owner);
    for (std::size_t i = 0; !place && i < count_of(scene, subject); ++i)
      if (!name_at(scene, subject, i).empty()) known.push_back(name_at(scene, subject, i));
    if (!place) continue;
    known.clear();
    for (const FormulaVariable& variable : variables_of(subject))
      if (applies(variable, subject, scene, *place) &&
          known.emplace_back(variable.name) == name.substr(owner.size() + 1))
        return {&variable, subject, owner, *place};
    throw InputError(
        at_pointer(pointer), Problem::Unknown,
        fmt::format("the formula uses \"{}\", which {} does not have", printable(name), owner),
        "it has " + list_alternatives(known));
  }
  for (const Subject subject : {Subject::OfObject, Subject::OfJoint})  // a rule may have removed it
    if (const FormulaVariable* variable = variable_named(subject, name.substr(owner.size() + 1));
        variable != nullptr && scene.time > 0 && has_rules(scene))
      return {variable, subject, owner};
  throw unknown_in_formula(owner, known, pointer);
}

/// Nothing for a constant.
std::optional<Observable::Term> Observable::term_for(const std::string& name, const Scene& scene,
                                                     const Context& context,
                                                     const std::string& pointer) {
  if (std::ranges::count(context.abscissa, name) > 0) return Term();
  if (name.find('.') != std::string::npos) return owned_term(name, scene, pointer);
  if (const FormulaVariable* own =
          context.is_of_object ? variable_named(Subject::OfObject, name) : nullptr)
    return Term{own, Subject::OfObject};
  if (const std::optional<std::size_t> counter = place_named(scene, Subject::OfCounter, name))
    return Term{variables_of(Subject::OfCounter).data(), Subject::OfCounter, name, *counter};
  if (name == "pi" || name == "deg" ||
      std::ranges::count(scene.parameters, name, &Parameter::name) > 0)
    return std::nullopt;
  if (const FormulaVariable* variable = variable_named(Subject::OfScene, name))
    return Term{variable};
  if (const std::optional<std::size_t> measure = place_named(scene, Subject::OfMeasure, name);
      measure && context.earlier_measures) {
    if (*measure < *context.earlier_measures)
      return Term{variables_of(Subject::OfMeasure).data(), Subject::OfMeasure, name, *measure};
    throw InputError(at_pointer(pointer), Problem::Conflict,
                     fmt::format("a measure can use only those before it, and \"{}\" is not one",
                                 printable(name)),
                     "change their order");
  }
  if (place_named(scene, Subject::OfObject, name) ||
      variable_named(Subject::OfObject, name) != nullptr)
    throw InputError(at_pointer(pointer), Problem::Unknown,
                     fmt::format("\"{}\" is only half a name", name),
                     "give an object and one of its quantities, as in bob.x");
  std::vector<std::string_view> known;
  for (const Parameter& parameter : scene.parameters) known.push_back(parameter.name);
  for (const Counter& counter : scene.counters) known.push_back(counter.name);
  for (const FormulaVariable& variable :
       variables_of(context.is_of_object ? Subject::OfObject : Subject::OfScene))
    known.push_back(variable.name);
  throw unknown_in_formula(name, known, pointer);
}

Observable::Observable(const std::string& text, const Scene& scene, const std::string& pointer,
                       const Context& context)
    : is_relative_(context.is_relative) {
  const std::vector<std::string> names = names_in(text);
  std::vector<std::string_view> variables;
  for (const std::string& name : names) {
    std::optional<Term> term =
        text.size() <= kMaxFormulaLength ? term_for(name, scene, context, pointer) : std::nullopt;
    if (!term) continue;
    terms_.push_back(std::move(*term));
    variables.push_back(name);
  }
  formula_.emplace(text, variables, pointer, constants_of(scene));
  is_lone_ = variables.size() == 1 && variables[0] == trimmed(text);
}

std::optional<std::vector<double>> Observable::values_in(const Frame& frame, double abscissa,
                                                         std::size_t object) const {
  std::vector<double> values;
  values.reserve(terms_.size());
  for (const Term& term : terms_) {
    const std::optional<std::size_t> place =
        term.owner.empty() ? object
                           : place_named(frame.scene, term.subject, term.owner, term.place);
    if (!place) return std::nullopt;
    const std::optional<double> seen = is_relative_ && term.subject == Subject::OfObject
                                           ? relative_value(frame, *place, term.variable->name)
                                           : std::nullopt;
    values.push_back(seen                       ? *seen
                     : term.variable != nullptr ? term.variable->of(frame, *place)
                                                : abscissa);
  }
  return values;
}

double Observable::operator()(const Frame& frame, double abscissa, std::size_t object) const {
  const std::optional<std::vector<double>> values = values_in(frame, abscissa, object);
  return values ? (*formula_)(*values) : std::numeric_limits<double>::quiet_NaN();
}

// Each variable in turn is moved by its own uncertainty, and the changes are added up.
double Observable::noise(const Frame& frame) const {
  std::vector<double> values = values_in(frame, 0, 0).value_or(std::vector<double>(terms_.size()));
  const double exact = (*formula_)(values);
  double sum = 0;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const Term& term = terms_[i];
    const std::optional<std::size_t> object =
        place_named(frame.scene, Subject::OfObject, term.owner, term.place);
    const std::optional<std::size_t> measure =
        term.subject == Subject::OfMeasure
            ? place_named(frame.scene, Subject::OfMeasure, term.owner, term.place)
            : std::nullopt;
    const double size =
        usual_size(measure ? frame.scene.measures[*measure].unit : term.variable->unit, frame.scene,
                   term.subject == Subject::OfObject ? object : std::nullopt);
    const double value =
        std::exchange(values[i], values[i] + kRunRounding * std::max(std::abs(values[i]), size));
    if (const double change = std::abs((*formula_)(values)-exact); std::isfinite(change))
      sum += change;
    values[i] = value;
  }
  return sum;
}

Observable::Context theory_context(const Graph& graph) {
  return {{"x", std::string(trimmed(std::visit(
                    [](const auto& kind) {
                      if constexpr (requires { kind.x; })
                        return kind.x.text;
                      else if constexpr (requires { kind.parameter; })
                        return kind.parameter;
                      else
                        return std::string("x");
                    },
                    graph)))}};
}

Observable::Context impact_context() {
  return {{"impact"}};
}

const Banner* banner_of(const Frame& frame) {
  const Banner* banner = std::ranges::find_if(frame.scene.banners, [&](const Banner& each) {
    return Observable(each.condition.text, frame.scene, "/banners")(frame) > 0;
  });
  return banner != frame.scene.banners.end() ? banner : nullptr;
}

Observable::Context answer_context(const Scene& scene) {
  return {.earlier_measures = scene.measures.size()};
}

void check_formulas(const Scene& scene) {
  Scene unchanged = scene;
  if (scene.lesson)
    for_each_answer(*unchanged.lesson, [&](const std::string& text, const std::string& pointer) {
      if (!Observable(text, scene, pointer, answer_context(scene)).is_constant() &&
          !scene.lesson->duration)
        throw InputError(at_pointer(pointer), Problem::Conflict,
                         "this is taken from the motion when the lesson stops, and it never does",
                         "set /lesson/duration", {"/lesson/duration"});
    });
  for_each_rule_text(
      unchanged, [&](const std::string& text, RuleText kind, const std::string& pointer) {
        if (kind >= RuleText::Expression && !parse_number(text))
          const Observable compiled(
              text, scene, pointer,
              kind == RuleText::ImpactExpression ? impact_context() : Observable::Context());
      });
  change_forces(unchanged, [&](const Force& force, const std::string& pointer) {
    // The others are compiled when the run begins.
    if (const auto* formula = std::get_if<FormulaForce>(&force);
        formula != nullptr &&
        (pointer.starts_with("/prototypes") || pointer.starts_with("/controls")))
      const FormulaLaw compiled(*formula, scene, pointer);
  });
  for (std::size_t i = 0; i < scene.graphs.size(); ++i)
    check_graph(scene.graphs[i], scene, child_pointer("/graphs", i));
}

}  // namespace carom
