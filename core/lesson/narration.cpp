#include "core/lesson/narration.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "core/scene/names.hpp"
#include "core/view/chart_axes.hpp"
#include "core/view/graphs.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostNarratedObjects = 20;
constexpr std::size_t kMostNarratedRows = 41;

/// Rounding leaves dust where the answer is 0, but among atoms small numbers are real.
double without_dust(double value, const Frame& frame) {
  constexpr double kDust = 1e-11;
  constexpr double kEverydayEnergy = 1e-6;  // J
  return std::abs(value) < kDust && std::abs(frame.at_start.energy()) > kEverydayEnergy ? 0 : value;
}

std::string cell_of(double value, const Language& language) {
  return std::isfinite(value) ? language.quantity(value, "") : "";
}

std::string name_in(const Chart& chart, const Series& series) {
  return with_unit(series.name.empty() ? chart.y_name : series.name, chart.y_unit);
}

std::string course_of(const Chart& chart, const Series& series, const Language& language) {
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < series.values.size(); ++i)
    if (std::isfinite(series.values[i]))
      points.emplace_back(chart.xs_of(series)[i], series.values[i]);
  if (points.size() < 2) return "";
  const auto [least, most] =
      std::ranges::minmax(points, {}, [](const Vec2& point) { return point.y; });
  const auto at = [&](const Vec2& point) {
    return language.say("{0} at {1}", cell_of(point.y, language),
                        language.quantity(point.x, chart.x_unit));
  };
  return " " + language.say("{0} goes from {1} to {2}. Its least is {3}, and its greatest {4}.",
                            name_in(chart, series), at(points.front()), at(points.back()),
                            at(least), at(most));
}

TextTable table_of_bars(const Chart& chart, const Language& language) {
  TextTable table{{language.say("Name"), with_unit(language.say("Value"), chart.y_unit)}};
  for (const Series& series : chart.series)
    for (std::size_t i = 0; series.form == Series::Form::Bars && i < series.values.size(); ++i)
      if (std::isfinite(series.values[i]))
        table.push_back({chart.categories[i], cell_of(series.values[i], language)});
  return table;
}

/// The indices of some of so many rows, with the first and the last.
std::vector<std::size_t> spread_rows(std::size_t count) {
  std::vector<std::size_t> rows(std::min(count, kMostNarratedRows));
  for (std::size_t i = 1; i < rows.size(); ++i) rows[i] = i * (count - 1) / (rows.size() - 1);
  return rows;
}

TextTable table_of_heat(const Chart& chart, const Language& language) {
  const auto& [ys, cells] = *chart.heat;
  TextTable table{
      {with_unit(chart.x_name, chart.x_unit), with_unit(chart.y_name, chart.y_unit), cells.name}};
  for (const std::size_t i : spread_rows(cells.values.size()))
    table.push_back({cell_of(chart.xs[i / ys.size()], language),
                     cell_of(ys[i % ys.size()], language), cell_of(cells.values[i], language)});
  return table;
}

}  // namespace

std::vector<Readout> readouts_of(const Frame& frame, const Language& language) {
  std::vector<Readout> readouts;
  for (const Measure& measure : frame.scene.measures) {
    const std::optional<double> value = readouts.size() < frame.readings.size()
                                            ? frame.readings[readouts.size()].value
                                            : std::nullopt;
    readouts.push_back(
        {label_of(measure),
         value ? language.quantity(without_dust(*value, frame), measure.unit) : "…"});
  }
  return readouts;
}

std::vector<Readout> ledger_of(const Frame& frame, const Language& language) {
  const auto joules = [&](double energy, int digits = 5) {
    while (digits > 1 && shown_number(std::abs(energy), digits).size() > 7) --digits;
    return language.quantity(energy, "J", digits);
  };
  const Totals& now = frame.totals;
  const std::uint64_t impacts = frame.tally.pair_impacts + frame.tally.wall_impacts;
  return {
      {language.say("Kinetic"), joules(now.kinetic), "The energy of motion and spin."},
      {language.say("Potential"), joules(now.potential),
       "The energy of position, under gravity, wells, sources and forces between objects."},
      {language.say("Elastic"), joules(now.elastic),
       "The energy held in links, springs, soft bodies and the platform."},
      {language.say("Dissipated"), joules(frame.tally.dissipated),
       "Lost since the start to impacts, friction, drag, dampers and snapping."},
      {language.say("Input"), joules(frame.tally.input),
       "Put in since the start by edits, thrust, motors, formula forces, hot walls, moved locks "
       "and wrapping round."},
      {language.say("Error"), joules(frame.energy_error(), 2),
       "The change in energy that the other figures do not account for: the error of the "
       "computation."},
      {language.say("Collisions"),
       language.decimal_mark() == '.' ? with_commas(impacts) : std::to_string(impacts),
       "Impacts since the start, between objects and against walls."},
  };
}

std::string result_of(const Frame& frame, const Language& language) {
  std::string words = language.say("Stopped at {0}.", language.quantity(frame.scene.time, "s"));
  for (const auto& [label, value, help] : readouts_of(frame, language))
    words += fmt::format(" {}: {}.", label, value == "…" ? language.say("no value yet") : value);
  return words;
}

std::string summary_of(const Scene& scene, const Language& language) {
  std::vector<std::string> names;
  for_each_name(scene, [&](const std::string& name, const std::string& /*pointer*/) {
    if (names.size() < kMostNarratedObjects) names.push_back(printable(name));
  });
  std::string words = language.say("The scene.");
  for (const auto& [count, phrase] :
       {std::pair(scene.balls.size(), translatable("Balls: {0}.")),
        {scene.bodies.size(), translatable("Bodies: {0}.")},
        {soft_count(scene), translatable("Cloths and soft solids: {0}.")},
        {scene.joints.size() + scene.links.size(), translatable("Joints and springs: {0}.")},
        {scene.planes.size() + scene.surfaces.size(), translatable("Fixed surfaces: {0}.")}})
    if (count > 0) words += " " + language.say(phrase, count);
  return names.empty()
             ? words
             : words + " " + language.say("Names: {0}.", fmt::format("{}", fmt::join(names, ", ")));
}

TextTable table_of(const Scene& scene, const Language& language) {
  TextTable table{
      {language.say("Name"), "x (m)", "y (m)", "z (m)", with_unit(language.say("Speed"), "m/s")}};
  for (std::size_t i = 0; i < std::min(object_count(scene), kMostNarratedObjects); ++i) {
    const Object& object = object_at(scene, i);
    const double dust = 1e-9 * length(object.position);
    table.push_back(
        {object.name.empty() ? language.say("Object {0}", i + 1) : printable(object.name)});
    for (int axis = 0; axis < 3; ++axis)
      table.back().push_back(
          cell_of(std::abs(object.position[axis]) < dust ? 0 : object.position[axis], language));
    table.back().push_back(cell_of(length(object.velocity), language));
  }
  if (scene.planar)
    for (std::vector<std::string>& row : table) row.erase(row.begin() + 3);
  return table;
}

Chart translated(Chart chart, const Language& language) {
  for (std::string* words : {&chart.x_name, &chart.excuse, &chart.theory_name, &chart.fit_name})
    *words = language.translated(*words);
  for (Series& series : chart.series) series.name = language.translated(series.name);
  for (std::string& category : chart.categories) category = language.translated(category);
  chart.decimal_mark = language.decimal_mark();
  return chart;
}

std::string summary_of(const Chart& chart, const Language& language) {
  std::string words = chart.title.empty() ? "" : chart.title + ". ";
  if (!chart.categories.empty()) {
    const TextTable bars = table_of_bars(chart, language);
    words += language.say("A bar chart.");
    for (std::size_t i = 1; i < bars.size(); ++i)
      words += fmt::format(" {}: {}.", bars[i][0], language.quantity(bars[i][1], chart.y_unit));
    return words;
  }
  words += language.say("A graph against {0}.", with_unit(chart.x_name, chart.x_unit));
  std::string courses;
  for (const Series& series : chart.series)
    if (series.form != Series::Form::Faint) courses += course_of(chart, series, language);
  if (courses.empty() && !chart.heat) return words + " " + language.say("It has no points yet.");
  if (const std::optional<std::string> fit = fit_text(chart, whole_window(chart)))
    courses += " " + with_decimal_mark(*fit, language.decimal_mark());
  return words + courses;
}

TextTable table_of(const Chart& chart, const Language& language) {
  if (!chart.categories.empty()) return table_of_bars(chart, language);
  if (chart.heat) return table_of_heat(chart, language);
  TextTable table{{with_unit(chart.x_name, chart.x_unit)}};
  std::vector<const Series*> columns;
  for (const Series& series : chart.series)
    if (series.own_xs.empty() && series.values.size() == chart.xs.size() &&
        series.form != Series::Form::Faint)
      table[0].push_back(name_in(chart, *columns.emplace_back(&series)));
  if (chart.theory) table[0].push_back(chart.theory_name);
  for (const std::size_t i : spread_rows(chart.xs.size())) {
    table.push_back({cell_of(chart.xs[i], language)});
    for (const Series* series : columns)
      table.back().push_back(cell_of(series->values[i], language));
    if (chart.theory) table.back().push_back(cell_of(chart.theory(chart.xs[i]), language));
  }
  return table;
}

}  // namespace carom
