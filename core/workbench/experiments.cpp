#include "core/workbench/experiments.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// Wide enough to see what the number does, and within what its field allows.
Interval range_about(double value, const Field& field) {
  if (field.style == Style::Slider) return {field.range.min, field.range.max};
  const double reach = value == 0 ? (field.unit.starts_with("°") ? 90 : 1)
                                  : round_number_above(1.5 * std::abs(value));
  const double low = field.range.min > 0 ? std::min(reach / 10, value) : value > 0 ? 0 : -reach;
  return {std::max(low, field.range.min), std::min(value < 0 ? 0 : reach, field.range.max)};
}

/// The name that formulas know a thing by. If it has none, the change gives it one.
std::string name_for_formulas(const Workbench& bench, const MeasuredThing& thing, Change& change) {
  const Scene& owner =
      thing.subject == Subject::OfGroup ? bench.document().draft().start : bench.scene();
  std::string name = find_value(view_of(owner), thing.pointer + "/name")->text();
  if (is_identifier(name)) return name;
  std::string stem;
  for (const char32_t code : code_points(lower_case(place_name(owner, thing.pointer)))) {
    if (is_alphanumeric(code)) append_utf8(stem, code);
    if (code == ' ' && !name.empty()) stem += '_';
  }
  std::string fresh =
      unused_name(is_identifier(stem) ? stem : "thing", [&](const std::string& candidate) {
        bool is_taken = false;
        for_each_name(bench.scene(), [&](const std::string& other, const std::string& /*pointer*/) {
          is_taken = is_taken || other == candidate;
        });
        return is_taken;
      });
  change.edits.push_back(Edit::set(thing.pointer + "/name", fresh));
  return fresh;
}

std::string prefix_for(const Workbench& bench, const MeasuredThing& thing, Change& change) {
  return thing.subject == Subject::OfScene ? "" : name_for_formulas(bench, thing, change) + ".";
}

void append_graph(Workbench& bench, Change change, Graph graph) {
  change.edits.push_back(Edit::append("/graphs", std::move(graph)));
  if (bench.edit(std::move(change))) bench.post(Request::OwnGraphs);
}

/// So that the inspector offers its times at once.
void append_sampled(Workbench& bench, Change change, Graph graph) {
  const std::size_t count = bench.scene().graphs.size();
  append_graph(bench, std::move(change), std::move(graph));
  if (bench.scene().graphs.size() > count)
    bench.document().selection = Selection::of_parts({child_pointer("/graphs", count)});
}

}  // namespace

std::string_view rate_of(Subject subject, std::string_view variable) {
  constexpr auto kRates =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"x", "vx"},
                                                                    {"y", "vy"},
                                                                    {"z", "vz"},
                                                                    {"angle", "spin"},
                                                                    {"length", "velocity"},
                                                                    {"travel", "velocity"},
                                                                    {"cx", "px"},
                                                                    {"cy", "py"},
                                                                    {"cz", "pz"}});
  for (const auto& [position, rate] : kRates)
    if (position == variable && subject != Subject::OfGroup) return rate;
  return variable;
}

std::string unused_name(const std::string& stem,
                        const std::function<bool(const std::string&)>& is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}_{}", stem, number);
  return name;
}

void make_parameter(Workbench& bench, const std::string& pointer) {
  View number = bench.document().editable(pointer).value();
  if (number.kind() == Kind::Optional) number = number.item(0);
  const Field& field = *number.field;
  const std::optional<std::size_t> item = parse_index(split_pointer(pointer).back());
  const std::string axis =
      item && *item < 3 && bench.document().editable(pointer.substr(0, pointer.rfind('/')) + "/2")
          ? std::string(1, "xyz"[*item])
          : "";
  const std::vector<std::string_view> steps = split_pointer(pointer);
  const Scene& owner = steps[0] == "make" ? bench.document().draft().start : bench.scene();
  const std::string holder =
      steps.size() > 2 && parse_index(steps[1])
          ? place_name(owner, child_pointer(child_pointer("", steps[0]), steps[1]))
          : "";
  const std::string label =
      (holder.empty() ? std::string(field.label) : holder + " " + lower_case(field.label)) +
      (axis.empty() ? "" : " " + axis);
  const Parameter parameter{unused_in(bench.scene().parameters,
                                      std::string(field.name) + (axis.empty() ? "" : "_" + axis)),
                            number.number(), range_about(number.number(), field),
                            std::string(field.unit), label};
  if (bench.edit({"Make parameter",
                  {Edit::append("/parameters", parameter), Edit::bind(pointer, parameter.name)}}))
    bench.post(Request::LessonPage);
}

MeasuredThing measured_thing(const Workbench& bench) {
  const Selection& selection = bench.document().selection;
  const std::vector<std::size_t> joints =
      items_in(selection.parts(), "/joints", bench.scene().joints.size());
  const std::optional<std::size_t> soft =
      selection.parts().empty() ? std::nullopt
                                : soft_with_pointer(bench.scene(), selection.parts().back());
  MeasuredThing thing;
  if (!selection.group().empty() && bench.document().editable(selection.group()))
    thing = {Subject::OfGroup, selection.group()};
  else if (const std::optional<std::string> object = pointer_to(bench.scene(), selection.primary()))
    thing = {Subject::OfObject, *object};
  else if (soft)
    thing = {Subject::OfSoft, soft_pointer(bench.scene(), *soft)};
  else if (!joints.empty())
    thing = {Subject::OfJoint, child_pointer("/joints", joints[0])};
  for (const FormulaVariable& variable : variables_of(thing.subject))
    if (applies(variable, thing.subject, bench.scene(),
                soft.value_or(joints.empty() ? 0 : joints[0])))
      thing.variables.push_back(&variable);
  return thing;
}

void add_measure(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable,
                 Take take) {
  constexpr std::array kWords{"{0}",      "Greatest {1}",  "Least {1}",
                              "Mean {1}", "{0} at impact", "Period of {1}"};
  Change change{"Add measure"};
  const std::string prefix = prefix_for(bench, thing, change);
  const std::string owner = prefix.substr(0, prefix.find('.'));
  const std::string words = fmt::format(fmt::runtime(kWords.at(static_cast<std::size_t>(take))),
                                        variable.label, lower_case(variable.label));
  // A position may swing without ever passing 0, but its rate cannot, and has the same period.
  const Measure measure{
      unused_in(bench.scene().measures,
                (owner.empty() ? "" : owner + "_") + std::string(variable.name)),
      {prefix +
       std::string(take == Take::Period ? rate_of(thing.subject, variable.name) : variable.name)},
      take == Take::Period ? "s" : std::string(variable.unit),
      owner.empty() ? words : fmt::format("{}, {}", words, owner),
      take,
      {take == Take::First ? prefix + "impacts" : ""}};
  change.edits.push_back(Edit::append("/measures", measure));
  bench.edit(std::move(change));
}

void add_graph(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable) {
  Change change{"Add graph"};
  const CurveGraph graph{
      {}, {"t"}, {{{prefix_for(bench, thing, change) + std::string(variable.name)}}}};
  append_graph(bench, std::move(change), graph);
}

void add_spectrum(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable) {
  Change change{"Add spectrum"};
  SpectrumGraph graph;
  graph.y.text = prefix_for(bench, thing, change) + std::string(variable.name);
  append_sampled(bench, std::move(change), graph);
}

void add_section(Workbench& bench, const MeasuredThing& thing, const FormulaVariable& variable) {
  constexpr double kSeconds = 500;
  Change change{"Add section"};
  const std::string prefix = prefix_for(bench, thing, change);
  SectionGraph graph;
  graph.x.text = prefix + std::string(variable.name);
  graph.y.text = prefix + std::string(rate_of(thing.subject, variable.name));
  graph.seconds = kSeconds;
  append_sampled(bench, std::move(change), graph);
}

void add_bifurcation(Workbench& bench, const MeasuredThing& thing,
                     const FormulaVariable& variable) {
  Change change{"Add bifurcation diagram"};
  BifurcationGraph graph;
  graph.y.text = prefix_for(bench, thing, change) + std::string(variable.name);
  graph.from = graph.seconds / 2;
  for (const Parameter& parameter : bench.scene().parameters)
    if (parameter.range) graph.parameter = parameter.name;
  append_sampled(bench, std::move(change), graph);
}

void add_energy_bars(Workbench& bench) {
  append_graph(bench, {"Add graph"}, BarGraph());
}

void add_overview(Workbench& bench, const MeasuredThing& thing) {
  Change change{"Add graph"};
  const std::string name = name_for_formulas(bench, thing, change);
  if (thing.subject == Subject::OfGroup)
    return append_graph(bench, std::move(change), HistogramGraph{{}, {"speed"}, name});
  append_graph(bench, std::move(change), CurveGraph{{}, {name + ".x"}, {{{name + ".y"}}}});
}

void name_observer(const Workbench& bench, Change& change) {
  std::string name = name_for_formulas(bench, measured_thing(bench), change);
  change.edits.push_back(Edit::set("/look/observer", std::move(name)));
}

}  // namespace carom
