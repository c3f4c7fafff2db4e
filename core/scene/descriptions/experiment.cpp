#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr Range kAnyNumber{-1e60, 1e60};
constexpr std::size_t kMaxDataPoints = 10'000;

/// One that changes only what is shown, and that files leave out while it has its default.
constexpr FieldInfo shown_field(std::string_view name, std::string_view label,
                                std::string_view help, Style style = Style::Plain) {
  return {name, label, "", help, Effect::Look, kAnyNumber, style, true};
}

constexpr FieldInfo kUnitField =
    shown_field("unit", "Unit", "The unit that is shown beside the number. Nothing is converted.");
constexpr FieldInfo kLabelField =
    shown_field("label", "Label", "What the window calls it, in place of its name.");

template <class Kind>
void add_graph_base(Table<Kind>& table) {
  table.add(
      &Kind::theory,
      shown_field(
          "theory", "Theory",
          "A dashed curve: a formula of x, which is the horizontal value, and of the parameters."));
  table.add(&Kind::fit, shown_field("fit", "Fit a line",
                                    "Fits a straight line to the data, or else to the first curve. "
                                    "Only what is in view counts."));
  table.add(&Kind::log_x, shown_field("log_x", "Log x", "A logarithmic horizontal axis."));
  table.add(&Kind::log_y, shown_field("log_y", "Log y", "A logarithmic vertical axis."));
  table.add(&Kind::title,
            shown_field("title", "Title", "The title that is written over the graph."));
  table.add(&Kind::x_label,
            shown_field(
                "x_label", "x label",
                "The horizontal axis's label and unit, which are shown in place of the formula."));
  table.add(
      &Kind::y_label,
      shown_field("y_label", "y label",
                  "The vertical axis's label and unit, which are shown in place of the formula."));
  table.add(&Kind::data, {"data", "Data", "", "Points [x, y] from a laboratory.", Effect::Look,
                          kAnyNumber, Style::Plain, true, kMaxDataPoints});
}

constexpr FieldInfo kCurvesField{.name = "curves",
                                 .label = "Curves",
                                 .help = "The formulas that it shows.",
                                 .effect = Effect::Look,
                                 .max_items = 12};
constexpr FieldInfo kSweptField =
    shown_field("parameter", "Parameter", "The parameter that is taken through its range.",
                Style::ParameterName);
constexpr FieldInfo kRunsField{
    "runs", "Runs", "", "How many values are tried for each parameter.", Effect::Look, {2, 300}};
constexpr FieldInfo kRunLengthField{"seconds",    "Run for", "s", "The length of each run.",
                                    Effect::Look, {0, 1e18}};

template <class Kind>
void add_sampling(Table<Kind>& table) {
  table.add(&Kind::y, {"y", "y", "", "A formula of the parameters and the motion, such as bob.y.",
                       Effect::Look});
  if constexpr (std::is_base_of_v<StrobedGraph, Kind>) {
    table.add(&Kind::every,
              {"every", "Every", "s", "The time between samples, as a formula of the parameters.",
               Effect::Look});
    table.add(
        &Kind::when,
        shown_field("when", "When",
                    "In place of that, a sample is taken whenever this formula rises through 0."));
  }
  table.add(&Kind::from,
            {"from",
             "From",
             "s",
             "The time at the start of each run that is left out, while the motion settles.",
             Effect::Look,
             {0, 1e18},
             Style::Plain,
             true});
  table.add(&Kind::seconds, kRunLengthField);
  add_graph_base(table);
}

}  // namespace

void describe(Table<Parameter>& table) {
  table.add(&Parameter::name,
            {"name", "Name", "", "What formulas call it: letters, digits and _.", Effect::Initial});
  table.add(&Parameter::value,
            {"value", "Value", "", "If it is a formula of earlier parameters, there is no slider.",
             Effect::Initial, kAnyNumber});
  table.add(&Parameter::range,
            {"range", "Range", "",
             "The least and greatest values of its slider, its draws and its sweeps in the window.",
             Effect::Initial, kAnyNumber, Style::Plain, true});
  table.add(&Parameter::unit, kUnitField);
  table.add(&Parameter::label, kLabelField);
  table.add(&Parameter::draw,
            added_field({"draw", "Drawn", "",
                         "Each student gets a value of their own from the range, and no slider.",
                         Effect::Initial},
                        3));
  table.add(&Parameter::step,
            added_field({"step",
                         "Step",
                         "",
                         "Drawn values lie this far apart, from the low end. "
                         "Without it, a power of ten that gives from 20 to 200 of them.",
                         Effect::Initial,
                         {1e-60, 1e60}},
                        3));
}

std::vector<Choice> choices_of(Take /*tag*/) {
  return {{"now", "Now", "At the moment on screen, or at the end of a run."},
          {"max", "Greatest", "The greatest so far."},
          {"min", "Least", "The least so far."},
          {"mean", "Mean", "The mean over time."},
          {"first", "First", "At the first instant at which another formula is above 0."},
          {"period", "Period",
           "The mean length of its cycles, found from the times at which it rises through 0."}};
}

void describe(Table<Measure>& table) {
  table.add(&Measure::name,
            {"name", "Name", "", "What the summary and sweeps call it.", Effect::Initial});
  table.add(
      &Measure::formula,
      {"formula", "Formula", "",
       "A formula of the parameters and the motion, such as bob.y or kinetic.", Effect::Initial});
  table.add(
      &Measure::take,
      {"take",
       "Take",
       "",
       "Which value of the formula is taken: the present one, the greatest, the first and so on.",
       Effect::Initial,
       {},
       Style::Plain,
       true});
  table.add(&Measure::when, {"when",
                             "When",
                             "",
                             "With First, the value is taken as soon as this formula is above 0. "
                             "An example is shot.impacts.",
                             Effect::Initial,
                             {},
                             Style::Plain,
                             true});
  table.add(&Measure::from, {"from",
                             "From",
                             "s",
                             "Earlier times do not count.",
                             Effect::Initial,
                             {0, 1e24},
                             Style::Plain,
                             true});
  table.add(&Measure::unit, kUnitField);
  table.add(&Measure::label, kLabelField);
}

void describe(Table<GraphCurve>& table) {
  table.add(
      &GraphCurve::y,
      {"y", "y", "", "A formula of the parameters and the motion, such as bob.y.", Effect::Look});
  table.add(&GraphCurve::label, kLabelField);
  table.add(&GraphCurve::points,
            added_field(shown_field("points", "Points only",
                                    "Draws the samples as points, with no line between them."),
                        3));
}

Choice describe(Table<CurveGraph>& table) {
  table.add(&CurveGraph::x,
            shown_field("x", "x", "A formula of the parameters and the motion, such as bob.y."));
  table.add(&CurveGraph::curves, kCurvesField);
  table.add(&CurveGraph::relative,
            added_field(shown_field("relative", "In the camera's frame",
                                    "Objects' positions, velocities, accelerations and spins are "
                                    "those in the frame that the scene is seen from."),
                        3));
  add_graph_base(table);
  return {"curves", "Curves", "Formulas along the run, against time or against another."};
}

Choice describe(Table<HistogramGraph>& table) {
  table.add(&HistogramGraph::x,
            shown_field("x", "x", "A formula of one object, such as speed or vx."));
  table.add(&HistogramGraph::group,
            shown_field("group", "Group",
                        "The name of a group. Without one, all objects that can move."));
  table.add(
      &HistogramGraph::bins,
      {"bins", "Bins", "", "About how many bars.", Effect::Look, {2, 200}, Style::Plain, true});
  add_graph_base(table);
  return {"histogram", "Histogram",
          "How a formula is spread over the objects now, as a density whose area is 1."};
}

Choice describe(Table<SweepGraph>& table) {
  table.add(&SweepGraph::parameter, kSweptField);
  table.add(&SweepGraph::measure,
            shown_field("measure", "Measure", "The measure that is taken at the end of each run.",
                        Style::MeasureName));
  table.add(
      &SweepGraph::second,
      shown_field("second", "Second parameter",
                  "A second parameter, which makes the graph a heat map.", Style::ParameterName));
  table.add(&SweepGraph::runs, kRunsField);
  table.add(&SweepGraph::seconds, kRunLengthField);
  add_graph_base(table);
  return {"sweep", "Sweep", "A measure against a parameter, from one run for each value."};
}

Choice describe(Table<BarGraph>& table) {
  table.add(&BarGraph::curves, kCurvesField);
  add_graph_base(table);
  return {"bars", "Bars",
          "The present values of some formulas, side by side. Unless you give others, they are the "
          "kinds of energy."};
}

Choice describe(Table<SectionGraph>& table) {
  table.add(
      &SectionGraph::x,
      {"x", "x", "", "A formula of the parameters and the motion, such as bob.y.", Effect::Look});
  add_sampling(table);
  return {"section", "Poincaré section", "One point for each cycle of a long run."};
}

Choice describe(Table<BifurcationGraph>& table) {
  table.add(&BifurcationGraph::parameter, kSweptField);
  table.add(&BifurcationGraph::runs, kRunsField);
  add_sampling(table);
  return {"bifurcation", "Bifurcation diagram", "One point for each cycle, against a parameter."};
}

Choice describe(Table<SpectrumGraph>& table) {
  table.add(&SpectrumGraph::top,
            {"top", "Up to", "Hz", "The highest frequency shown.", Effect::Look, {1e-18, 1e18}});
  add_sampling(table);
  return {"spectrum", "Spectrum",
          "A formula's amplitude at each frequency, with its peaks marked."};
}

Choice describe(Table<Ruler>& table) {
  table.add(&Ruler::points, {"points", "Points", "m", "Its two ends.", Effect::Look, kPlace});
  return {"ruler", "Ruler", "Measures the distance between two points."};
}

Choice describe(Table<Protractor>& table) {
  table.add(&Protractor::points,
            {"points", "Points", "m", "The end of one arm, its corner, and the end of the other.",
             Effect::Look, kPlace});
  return {"protractor", "Protractor", "Measures the angle between two arms."};
}

template const Type& type_of<Graph>();
template const Type& type_of<Instrument>();

}  // namespace carom
