#include "core/scene/named_formulas.hpp"

#include <set>

#include "core/base/diagnostic.hpp"
#include "core/reflect/bindings.hpp"
#include "core/reflect/formula.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/prose.hpp"
#include "core/scene/references.hpp"
#include "core/scene/rule_queries.hpp"

namespace carom {

void change_solver_formulas(Scene& scene, const ChangeFormula& change) {
  constexpr std::array<std::string_view, 1> kOfCurve{"s"};
  change_forces(scene, [&](Force& force, const std::string& /*pointer*/) {
    if (auto* pair = std::get_if<PairPotential>(&force))
      change(pair->potential.text, PairPotential::kVariables);
    if (auto* formula = std::get_if<FormulaForce>(&force))
      for (auto* parts : {&formula->force, &formula->torque})
        for (FormulaText& part : *parts) change(part.text, FormulaForce::kVariables);
  });
  for (Surface& surface : scene.surfaces.edit())
    if (surface.formulas)
      for (FormulaText& part : *surface.formulas) change(part.text, kOfCurve);
  for (Joint& joint : scene.joints.edit()) {
    if (auto* own = joint_as<AxisJoint>(joint)) {
      change(own->load.text, {});
      if (own->drive) change(own->drive->text, {});
    }
    if (auto* track = std::get_if<TrackJoint>(&joint); track != nullptr && track->formulas)
      for (FormulaText& part : *track->formulas) change(part.text, kOfCurve);
  }
}

namespace {

void change_gear_names(Scene& scene, const std::function<void(std::string& name)>& change) {
  for (Joint& joint : scene.joints.edit())
    if (auto* gear = std::get_if<GearJoint>(&joint)) std::ranges::for_each(gear->joints, change);
}

void change_formulas(Scene& scene, const std::function<void(std::string& text)>& change) {
  for_each_rule_text(scene, [&](std::string& text, RuleText kind, const std::string& /*pointer*/) {
    if (kind >= RuleText::CounterName) change(text);
  });
  for (Measure& measure : scene.measures.edit())
    for (FormulaText* formula : {&measure.formula, &measure.when}) change(formula->text);
  if (scene.lesson)
    for_each_answer(*scene.lesson,
                    [&](std::string& text, const std::string& /*pointer*/) { change(text); });
  for (Graph& graph : scene.graphs.edit()) {
    change(base_of(graph).theory.text);
    if (auto* histogram = std::get_if<HistogramGraph>(&graph)) change(histogram->x.text);
    for_each_formula(
        graph, [&](FormulaText& formula, const std::string& /*pointer*/) { change(formula.text); });
  }
}

/// Finds the formulas that name something which a scene lacks.
class OrphanTest {
 public:
  explicit OrphanTest(const Scene& scene) {
    for_each_name(scene, [&](const std::string& name, const std::string& /*pointer*/) {
      owners_.insert(name);
    });
    for (const Parameter& parameter : scene.parameters) parameters_.insert(parameter.name);
  }

  bool lacks(const std::string& owner) const { return !owner.empty() && !owners_.contains(owner); }
  bool lacks_parameter(const std::string& name) const { return !parameters_.contains(name); }

  bool operator()(const FormulaText& formula) const {
    return std::ranges::any_of(names_in(formula.text), [&](const std::string& name) {
      return name.find('.') != std::string::npos && lacks(name.substr(0, name.find('.')));
    });
  }

 private:
  std::set<std::string> owners_;
  std::set<std::string> parameters_;
};

/// Returns whether nothing is left of it.
bool prune(Graph& graph, const Scene& scene, const OrphanTest& is_orphan) {
  if (is_orphan(base_of(graph).theory)) base_of(graph).theory.text.clear();
  if (const auto* histogram = std::get_if<HistogramGraph>(&graph))
    return is_orphan(histogram->x) || is_orphan.lacks(histogram->group);
  const bool is_emptied = std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.measure; })
          if (std::ranges::count(scene.measures, kind.measure, &Measure::name) == 0)
            kind.measure.clear();
        if constexpr (requires { kind.curves; })
          return std::erase_if(kind.curves.edit(),
                               [&](const GraphCurve& curve) { return is_orphan(curve.y); }) > 0 &&
                 kind.curves.empty();
        else
          return false;
      },
      graph);
  for_each_swept(graph, [&](std::string& name, const char* /*pointer*/) {
    if (is_orphan.lacks_parameter(name)) name.clear();
  });
  bool has_orphan = false;
  for_each_formula(graph, [&](const FormulaText& formula, const std::string& /*pointer*/) {
    has_orphan = has_orphan || is_orphan(formula);
  });
  return is_emptied || has_orphan;
}

}  // namespace

bool is_named_by_formula(const Scene& scene, const std::string& name) {
  if (name.empty()) return false;
  Scene copy = scene;
  bool is_named = false;
  for_each_rule_text(
      copy, [&](const std::string& text, RuleText kind, const std::string& /*pointer*/) {
        is_named = is_named ||
                   (kind < RuleText::CounterName && std::ranges::count(names_in(text), name) > 0);
      });
  const auto note = [&](const std::string& text) {
    is_named = is_named || with_name_replaced(text, name + ".", "") != text;
  };
  change_formulas(copy, note);
  change_solver_formulas(copy, [&](const std::string& text, auto /*own*/) { note(text); });
  change_gear_names(copy,
                    [&](const std::string& geared) { is_named = is_named || geared == name; });
  return is_named || std::ranges::any_of(scene.graphs, [&](const Graph& graph) {
           const auto* histogram = std::get_if<HistogramGraph>(&graph);
           return histogram != nullptr && histogram->group == name;
         });
}

void rename_in_formulas(Scene& scene, const std::string& from, const std::string& to) {
  if (scene.look.observer == from) scene.look.observer = to;
  change_gear_names(scene, [&](std::string& geared) { geared = geared == from ? to : geared; });
  if (!is_named_by_formula(scene, from)) return;
  if (!is_identifier(to))
    throw InputError({}, Problem::Conflict, "a formula or a rule uses this name",
                     "keep to letters, digits and _, and begin with a letter");
  const auto rename = [&](std::string& text) {
    text = with_name_replaced(text, from + ".", to + ".");
  };
  change_formulas(scene, rename);
  for (Measure& measure : scene.measures.edit())  // the window labels a readout "Speed, bob"
    if (measure.label.ends_with(", " + from))
      measure.label.replace(measure.label.size() - from.size(), from.size(), to);
  change_solver_formulas(scene, [&](std::string& text, auto /*own*/) { rename(text); });
  for_each_rule_text(scene, [&](std::string& text, RuleText kind, const std::string& /*pointer*/) {
    if (kind < RuleText::CounterName) text = with_name_replaced(text, from, to);
  });
  for (Graph& graph : scene.graphs.edit())
    if (auto* histogram = std::get_if<HistogramGraph>(&graph);
        histogram != nullptr && histogram->group == from)
      histogram->group = to;
}

bool affects_run(Scene scene, const std::string& parameter) {
  bool is_used = is_computed_from(scene, parameter);
  const auto note = [&](const std::string& text) {
    is_used |= std::ranges::count(names_in(text), parameter) > 0;
  };
  scene.lesson.reset();
  scene.graphs = {};
  change_formulas(scene, note);
  change_solver_formulas(scene, [&](const std::string& text,
                                    std::span<const std::string_view> /*own*/) { note(text); });
  return is_used;
}

void rename_parameter(Scene& scene, const std::string& from, const std::string& to) {
  change_formulas(scene, [&](std::string& text) { text = with_name_replaced(text, from, to); });
  for_each_prose(scene, [&](std::string& text, const std::string& /*pointer*/) {
    text = with_name_replaced_in_prose(text, from, to);
  });
  if (scene.has_formulas)
    for (const Binding& each : bindings_in(view_of(scene)))
      bind(ref_of(scene), {each.pointer, with_name_replaced(each.formula, from, to)});
  change_solver_formulas(scene, [&](std::string& text, std::span<const std::string_view> own) {
    if (std::ranges::count(own, from) == 0) text = with_name_replaced(text, from, to);
  });
}

void rename_measure(Scene& scene, const std::string& from, const std::string& to) {
  if (std::ranges::count(constants_of(scene), from, &NamedNumber::name) > 0) return;
  if (scene.lesson)
    for_each_answer(*scene.lesson, [&](std::string& text, const std::string& /*pointer*/) {
      text = with_name_replaced(text, from, to);
    });
  bool is_later = false;
  for (Measure& measure : scene.measures.edit()) {
    for (FormulaText* formula : {&measure.formula, &measure.when})
      if (is_later) formula->text = with_name_replaced(formula->text, from, to);
    is_later = is_later || measure.name == from;
  }
}

void drop_orphan_formulas(Scene& scene) {
  if (scene.measures.empty() && scene.graphs.empty()) return;
  const OrphanTest is_orphan(scene);
  std::erase_if(scene.measures.edit(), [&](const Measure& measure) {
    return is_orphan(measure.formula) || is_orphan(measure.when);
  });
  std::vector<Graph> kept;
  for (Graph graph : scene.graphs)
    if (!prune(graph, scene, is_orphan)) kept.push_back(std::move(graph));
  scene.graphs.edit() = std::move(kept);
}

}  // namespace carom
