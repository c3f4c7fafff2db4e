#include "core/view/graphs.hpp"

#include <cmath>

#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/sim/analysis/spectrum.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

std::string unit_of(const Observable& observable) {
  return observable.lone_variable() != nullptr ? std::string(observable.lone_variable()->unit) : "";
}

/// Gives a chart what every kind of graph has.
template <class Kind>
Chart dressed(Chart chart, const Kind& graph, const Frame& now) {
  chart.title = printable(graph.title, 200);
  if (!graph.x_label.empty())
    std::tie(chart.x_name, chart.x_unit) = std::pair(printable(graph.x_label), "");
  if (!graph.y_label.empty())
    std::tie(chart.y_name, chart.y_unit) = std::pair(printable(graph.y_label), "");
  chart.is_log = {graph.log_x, graph.log_y};
  if (!graph.theory.text.empty())
    chart.theory = [theory =
                        Observable(graph.theory.text, now.scene, "/theory", theory_context(graph)),
                    &now](double x) { return theory(now, x); };
  if (!graph.data.empty()) {
    Series& data = chart.series.emplace_back(Series{"Data", colors::kPurple, Series::Form::Points});
    for (const Vec2& point : graph.data) {
      data.own_xs.push_back(point.x);
      data.values.push_back(point.y);
    }
  }
  if (graph.fit && !chart.series.empty())
    chart.fitted = graph.data.empty() ? 0 : chart.series.size() - 1;
  return chart;
}

/// A curve of an object has its colour, unless another has taken that.
Color color_for(const std::string& formula, const Scene& scene, const std::vector<Series>& taken) {
  const auto is_free = [&](const Color& color) {
    return std::ranges::none_of(
        taken, [&](const Series& each) { return distance(each.color, color) < 0.3; });
  };
  const std::vector<std::string> names = names_in(formula);
  for (std::size_t i = 0;
       names.size() == 1 && i < std::min(object_count(scene), History::kMaxObjects); ++i)
    if (const Object& object = object_at(scene, i);
        names[0].starts_with(object.name + ".") && is_free(object.color))
      return object.color;
  const auto spare = std::ranges::find_if(colors::kAll, is_free);
  return spare != colors::kAll.end() ? *spare : distinct_color(taken.size());
}

std::vector<double> values_over_objects(const HistogramGraph& graph, const Frame& now,
                                        const Observable& observable) {
  const Scene& scene = now.scene;
  std::vector<std::size_t> objects = members_named(scene, graph.group);
  for (std::size_t i = 0; graph.group.empty() && i < object_count(scene); ++i)
    if (is_dynamic(scene, i)) objects.push_back(i);
  std::vector<double> values;
  for (const std::size_t object : objects)
    if (const double value = observable(now, 0, object); std::isfinite(value))
      values.push_back(value);
  return values;
}

Series series_of(const Sweep& sweep, const std::vector<SweepRow>& rows, std::size_t measure,
                 const Color& color) {
  Series series{label_of(sweep.start().measures[measure]), color, Series::Form::Joined};
  for (const SweepRow& row : rows)
    series.values.push_back(row.is_done ? row.measures[measure].value_or(kNoValue) : kNoValue);
  return series;
}

/// With a formula's name and unit up its side, and one series with nothing yet in it.
Chart chart_of_samples(const SampledGraph& graph, const Frame& now, Series::Form form) {
  return {.y_unit = unit_of(Observable(graph.y.text, now.scene, "/y")),
          .series = {{"", color_for(graph.y.text, now.scene, {}), form}},
          .excuse = "The run gave no samples.",
          .y_name = printable(graph.y.text)};
}

Chart chart_of(const SectionGraph& graph, const Frame& now, const Sweep& sweep) {
  Chart chart = chart_of_samples(graph, now, Series::Form::Points);
  std::tie(chart.x_name, chart.x_unit) =
      std::pair(printable(graph.x.text), unit_of(Observable(graph.x.text, now.scene, "/x")));
  sweep.for_each_row([&](std::size_t /*run*/, const SweepRow& row) {
    if (!row.samples.empty())
      std::tie(chart.xs, chart.series[0].values) = std::tie(row.samples[0], row.samples[1]);
  });
  return dressed(std::move(chart), graph, now);
}

Chart chart_of(const BifurcationGraph& graph, const Frame& now, const Sweep& sweep) {
  Chart chart = chart_of_samples(graph, now, Series::Form::Points);
  const Parameter& swept =
      sweep.start().parameters[parameter_index(sweep.start(), graph.parameter)];
  std::tie(chart.x_name, chart.x_unit) = std::pair(label_of(swept), printable(swept.unit));
  std::vector<double>& ys = chart.series[0].values;
  sweep.for_each_row([&](std::size_t run, const SweepRow& row) {
    if (row.samples.empty() || row.samples[0].empty())
      ys.push_back(kNoValue);
    else
      ys.insert(ys.end(), row.samples[0].begin(), row.samples[0].end());
    chart.xs.resize(ys.size(), sweep.axes()[0].values[run]);
  });
  return dressed(std::move(chart), graph, now);
}

Chart chart_of(const SpectrumGraph& graph, const Frame& now, const Sweep& sweep) {
  Chart chart = chart_of_samples(graph, now, Series::Form::Line);
  std::tie(chart.x_name, chart.x_unit, chart.y_name) =
      std::tuple("Frequency", "Hz", "Amplitude of " + chart.y_name);
  sweep.for_each_row([&](std::size_t /*run*/, const SweepRow& row) {
    if (row.samples.empty() || row.samples[0].empty()) return;
    const Spectrum spectrum(row.samples[0], interval_of(graph));
    for (std::size_t i = 1;
         i < spectrum.amplitudes.size() && static_cast<double>(i) * spectrum.spacing <= graph.top;
         ++i) {
      chart.xs.push_back(static_cast<double>(i) * spectrum.spacing);
      chart.series[0].values.push_back(spectrum.amplitudes[i]);
    }
    chart.peaks = spectrum.peaks(graph.top);
  });
  return dressed(std::move(chart), graph, now);
}

}  // namespace

Chart empty_chart(const CurveGraph& graph, const Frame& now) {
  const std::string x_text = printable(graph.x.text);
  Chart chart{x_text == "t" ? "Time" : x_text, unit_of(Observable(graph.x.text, now.scene, "/x"))};
  chart.x_heading = graph.x.text;
  for (const GraphCurve& curve : graph.curves) {
    const std::string unit = unit_of(Observable(curve.y.text, now.scene, "/y"));
    chart.y_unit = chart.series.empty() || unit == chart.y_unit ? unit : "";
    chart.series.push_back({.name = printable(curve.label.empty() ? curve.y.text : curve.label),
                            .color = color_for(curve.y.text, now.scene, chart.series),
                            .form = curve.points ? Series::Form::Points : Series::Form::Line,
                            .heading = curve.y.text});
  }
  if (chart.series.size() == 1) chart.y_name = std::exchange(chart.series[0].name, "");
  return dressed(std::move(chart), graph, now);
}

Chart chart_of(const CurveGraph& graph, const Frame& now, const History& history,
               const History* last_run) {
  Chart chart = empty_chart(graph, now);
  const auto key_of = [&](const FormulaText& formula) {
    return graph.relative ? History::relative_key(formula.text, now.scene) : formula.text;
  };
  chart.xs = history.values_of(key_of(graph.x));
  chart.x_heading.clear();  // its table is for people, who want labels and units
  for (const Moment& moment : history.moments()) chart.times.push_back(moment.time);
  for (std::size_t i = 0; i < graph.curves.size(); ++i) {
    const std::string y = key_of(graph.curves[i].y);
    chart.series[i].values = history.values_of(y);
    chart.series[i].heading =
        graph.curves.size() > 1
            ? with_unit(chart.series[i].name,
                        unit_of(Observable(graph.curves[i].y.text, now.scene, "/y")))
            : "";
    if (last_run != nullptr)
      chart.series.push_back({i == 0 ? "Last run" : "", chart.series[i].color, Series::Form::Faint,
                              last_run->values_of(y), last_run->values_of(key_of(graph.x))});
  }
  return chart;
}

Chart chart_of(const BarGraph& graph, const Frame& now, const History& history) {
  constexpr double kHalfBar = 0.44;
  Chart chart{"", ""};
  for (const GraphCurve& curve : graph.curves) {
    const Observable observable(curve.y.text, now.scene, "/y");
    chart.y_unit =
        chart.xs.empty() || unit_of(observable) == chart.y_unit ? unit_of(observable) : "";
    chart.categories.push_back(printable(curve.label.empty() ? curve.y.text : curve.label));
    const double x = chart.xs.emplace_back(static_cast<double>(chart.xs.size()));
    const Color& color = colors::kAll.at((chart.xs.size() - 1) % colors::kAll.size());
    Series bar{"", color,       Series::Form::Bars, std::vector(graph.curves.size(), kNoValue),
               {}, curve.y.text};
    bar.values[chart.xs.size() - 1] = observable(now);
    Interval reach{0, 0};
    for (const double value : history.values_of(curve.y.text))
      reach = {std::min(reach.low, value), std::max(reach.high, value)};
    chart.series.push_back(std::move(bar));
    for (const double y : {reach.low, reach.high})
      if (y != 0)
        chart.series.push_back(
            {"", color, Series::Form::Faint, {y, y}, {x - kHalfBar, x + kHalfBar}});
  }
  return dressed(std::move(chart), graph, now);
}

Chart chart_of_runs(const Graph& graph, const Frame& now, const Sweep& sweep) {
  if (const auto* section = std::get_if<SectionGraph>(&graph))
    return chart_of(*section, now, sweep);
  if (const auto* diagram = std::get_if<BifurcationGraph>(&graph))
    return chart_of(*diagram, now, sweep);
  if (const auto* spectrum = std::get_if<SpectrumGraph>(&graph))
    return chart_of(*spectrum, now, sweep);
  const auto& swept = std::get<SweepGraph>(graph);
  const SharedList<Measure>& measures = sweep.start().measures;
  const auto measure = static_cast<std::size_t>(
      std::ranges::find(measures, swept.measure, &Measure::name) - measures.begin());
  return chart_of(swept, now, sweep, std::span(&measure, 1));
}

// Bins have round edges, so that they hold still from frame to frame.
Chart chart_of(const HistogramGraph& graph, const Frame& now) {
  const Observable observable(graph.x.text, now.scene, "/x", {.is_of_object = true});
  const std::vector<double> values = values_over_objects(graph, now, observable);
  if (values.empty()) return {.excuse = "There are no objects to count."};
  const auto [least, most] = std::ranges::minmax(values);
  const double low = std::min(least, 0.0);
  const double width = round_number_above(1.2 * (std::max(most, 0.0) - low) / graph.bins / 1.5);
  const double first = std::floor(low / width);
  Chart chart{printable(graph.x.text),
              unit_of(observable),
              "",
              {},
              {{"", colors::kSkyBlue, Series::Form::Bars}}};
  chart.y_name = chart.x_unit.empty() ? "Share for each unit" : "Share for each " + chart.x_unit;
  const int count = std::max(static_cast<int>(std::floor(most / width) - first) + 1, graph.bins);
  for (int bin = 0; bin < count; ++bin) chart.xs.push_back((first + bin + 0.5) * width);
  chart.series[0].values.resize(chart.xs.size());
  for (const double value : values)
    chart.series[0].values[static_cast<std::size_t>(std::floor(value / width) - first)] +=
        1 / (width * static_cast<double>(values.size()));
  return dressed(std::move(chart), graph, now);
}

Chart chart_of(const SweepGraph& graph, const Frame& now, const Sweep& sweep,
               std::span<const std::size_t> measures) {
  const auto parameter_of = [&](std::size_t axis) {
    return sweep.start().parameters[parameter_index(sweep.start(), sweep.axes()[axis].parameter)];
  };
  const Measure& first = sweep.start().measures[measures[0]];
  const std::vector<SweepRow> rows = sweep.rows();
  Chart chart{label_of(parameter_of(0)), printable(parameter_of(0).unit), printable(first.unit),
              sweep.axes()[0].values};
  if (sweep.axes().size() > 1) {
    chart.heat = {sweep.axes()[1].values, series_of(sweep, rows, measures[0], {})};
    chart.heat->cells.name = with_unit(label_of(first), chart.y_unit);
    std::tie(chart.y_name, chart.y_unit) =
        std::pair(label_of(parameter_of(1)), printable(parameter_of(1).unit));
  }
  for (std::size_t i = 0; !chart.heat && i < measures.size(); ++i) {
    chart.series.push_back(
        series_of(sweep, rows, measures[i], colors::kAll[i % colors::kAll.size()]));
    if (sweep.start().measures[measures[i]].unit != first.unit) chart.y_unit = "";
  }
  if (chart.series.size() == 1) chart.y_name = std::exchange(chart.series[0].name, "");
  return dressed(std::move(chart), graph, now);
}

}  // namespace carom
