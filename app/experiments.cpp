// The verbs sweep and plot.

#include <fmt/format.h>

#include <list>
#include <thread>

#include "app/arguments.hpp"
#include "app/headless_context.hpp"
#include "app/loading.hpp"
#include "app/output.hpp"
#include "app/screen.hpp"
#include "app/script.hpp"
#include "app/verbs.hpp"
#include "core/export/charts.hpp"
#include "core/view/graphs.hpp"

namespace carom {
namespace {

/// Unless --every is given, a plot has at most this many samples; and with it, the second.
constexpr double kUsualSamples = 20'000;
constexpr std::uint64_t kMaxPlotSamples = 2'000'000;
constexpr std::size_t kMostRunsTold = 3;

/// The files of --out, opened before the run so that a bad name fails at once.
class ChartFiles {
 public:
  explicit ChartFiles(const Options& options) : size_(parse_size(options.size)) {
    for (const std::string& out : options.outs) {
      check_chart_name(out);
      files_.emplace_back(out);
    }
  }

  bool has_a_picture() const {
    return std::ranges::any_of(
        files_, [](const AtomicFile& file) { return extension_of(file.name()) != ".csv"; });
  }

  void write(const Chart& chart, const Sweep* sweep) {
    const Painter paint = [](const Frame& frame, const Viewpoint& viewpoint) {
      const HeadlessContext context;
      return Screen().picture_of(frame, viewpoint);
    };
    for (AtomicFile& file : files_) {
      if (sweep != nullptr && extension_of(file.name()) == ".csv")
        write_sweep_table(*sweep, file);
      else
        write_chart(chart, {size_, std::nullopt, paint}, file);
    }
    for (AtomicFile& file : files_) file.commit();
  }

 private:
  Vec2 size_;
  std::list<AtomicFile> files_;
};

void check_formula(const std::string& option, const std::string& text, const Scene& scene,
                   const Observable::Context& context = {}) {
  within(fmt::format("{} {}", option, printable(text)),
         [&] { return Observable(text, scene, "", context); });
}

/// Gives a graph the options that both verbs have.
template <class Kind>
Kind styled(Kind graph, const Options& options, const Scene& scene) {
  static_cast<GraphBase&>(graph) = {.title = scene.title,
                                    .theory = {options.theory},
                                    .log_x = options.log.starts_with('x'),
                                    .log_y = options.log.ends_with('y'),
                                    .fit = options.fit};
  if (!options.theory.empty())
    check_formula("--theory", options.theory, scene, theory_context(graph));
  return graph;
}

SweepAxis parse_axis(const std::string& text, const Scene& scene) {
  const std::size_t equals = text.find('=');
  const std::size_t first = text.find(':', equals);
  const std::size_t second = text.find(':', first + 1);
  const auto number = [&](std::size_t after, std::size_t end) {
    const std::optional<double> found = first != std::string::npos && second != std::string::npos
                                            ? parse_number(text.substr(after + 1, end - after - 1))
                                            : std::nullopt;
    if (!found)
      throw InputError({}, Problem::Syntax, "expected NAME=LOW:HIGH:STEP, as in angle=10:80:5");
    return *found;
  };
  const Interval range{number(equals, first), number(first, second)};
  const Parameter& parameter =
      scene.parameters[parameter_index(scene, std::string(trimmed(text.substr(0, equals))))];
  Warnings warnings;
  warn_if_out_of_range(
      parameter, {std::min(range.low, range.high), std::max(range.low, range.high)}, warnings);
  for (const Diagnostic& warning : warnings) print_warning(message_of(warning));
  return SweepAxis::in_steps(parameter.name, range, number(second, text.size()));
}

std::vector<std::size_t> drawn_measures(const Options& options, const Scene& scene) {
  std::vector<std::size_t> measures;
  std::vector<std::string_view> names;
  for (const Measure& measure : scene.measures) names.push_back(measure.name);
  for (const std::string& name : options.ys) {
    const Measure* found = std::ranges::find(scene.measures, name, &Measure::name);
    if (found == scene.measures.end())
      throw InputError(at_source("--y " + printable(name)), Problem::Unknown,
                       "there is no such measure", "the scene has " + list_alternatives(names));
    measures.push_back(found - scene.measures.begin());
  }
  for (std::size_t i = 0; options.ys.empty() && i < scene.measures.size(); ++i)
    if (scene.measures[i].unit == scene.measures[0].unit) measures.push_back(i);
  return measures;
}

/// Tells of the first few runs that `remark_on` has something to say about, and counts the rest.
void tell_of_runs(const Sweep& sweep,
                  const std::function<std::string(const SweepRow&)>& remark_on) {
  const std::vector<SweepRow> rows = sweep.rows();
  std::size_t count = 0;
  for (std::size_t run = 0; run < rows.size(); ++run) {
    const std::string remark = remark_on(rows[run]);
    if (remark.empty() || ++count > kMostRunsTold) continue;
    std::string values;
    for (const auto& [name, value] : sweep.values_of(run))
      values += fmt::format(" {}={}", name, value);
    print_warning(fmt::format("the run with{} {}", values, remark));
  }
  if (count > kMostRunsTold)
    print_warning(fmt::format("that is so for {} in all", counted(count, "run")));
}

void tell_of_troubles(const Sweep& sweep) {
  tell_of_runs(sweep, [](const SweepRow& row) {
    return row.failure.empty() ? "" : "failed: " + row.failure;
  });
  tell_of_runs(sweep, [](const SweepRow& row) {
    return row.warning.empty() ? "" : "had a warning: " + row.warning;
  });
  for (std::size_t i = 0; i < sweep.start().measures.size(); ++i)
    tell_of_runs(sweep, [&](const SweepRow& row) {
      return row.measures[i] || !row.failure.empty()
                 ? ""
                 : "left a gap: " + sweep.reason_for_gap(row, i) + "; try a longer --time";
    });
}

}  // namespace

int sweep_scene(const Options& options) {
  const Interruptions interruptions;
  Warnings warnings;
  const Draft draft = load_draft(options.scenes.at(0), options, warnings);
  std::vector<SweepAxis> axes;
  axes.reserve(options.overs.size());
  for (const std::string& over : options.overs)
    axes.push_back(
        within("--over " + printable(over), [&] { return parse_axis(over, draft.start); }));
  Sweep sweep(draft.start, axes, parse_seconds(options.time, "--time"));
  const SweepGraph graph = styled(SweepGraph{{}, axes[0].parameter}, options, draft.opening);
  const std::vector<std::size_t> measures = drawn_measures(options, draft.start);
  ChartFiles files(options);
  if (axes.size() > 2 && files.has_a_picture())
    throw InputError(at_source("--over"), Problem::Conflict, "a graph can show only two parameters",
                     "write a .csv");
  ProgressLine progress;
  sweep.run([&, main = std::this_thread::get_id()] {
    if (Interruptions::any()) sweep.cancel();
    if (std::this_thread::get_id() == main)
      progress.show(static_cast<double>(sweep.done()) / static_cast<double>(sweep.size()));
  });
  stop_if_interrupted();
  tell_of_troubles(sweep);
  files.write(chart_of(graph, *draft.now, sweep, measures), &sweep);
  if (std::ranges::none_of(sweep.rows(), &std::string::empty, &SweepRow::failure))
    throw RunError({}, Problem::Solver, "every run of the sweep failed");
  return 0;
}

int plot_scene(const Options& options) {
  Script script(options);
  const Frame first = script.frame();
  CurveGraph graph{{}, {options.x}, {}};
  check_formula("--x", options.x, first.scene);
  const Observable x(options.x, first.scene, "");
  std::vector<Observable> ys;
  for (const std::string& y : options.ys) {
    check_formula("--y", y, first.scene);
    graph.curves.edit().push_back({{y}});
    ys.emplace_back(y, first.scene, "");
  }
  Chart chart = empty_chart(styled(graph, options, first.scene), first);
  const double usual = std::max(std::min(first.scene.time_step, script.duration() / 100),
                                script.duration() / kUsualSamples);
  const double interval = parse_interval(options.every, usual > 0 ? usual : 1);
  const Sampling sampling =
      within("--every", [&] { return Sampling(script.duration(), interval); });
  if (sampling.count() > kMaxPlotSamples)
    throw InputError(at_source("--every"), Problem::Limit,
                     "that is more than a plot's limit of 2,000,000 samples",
                     "use a longer interval");
  ChartFiles files(options);
  for (std::uint64_t sample = 0; sample < sampling.count() && !script.has_quit(); ++sample) {
    script.advance_to(sampling.time_of(sample));
    stop_if_interrupted();
    chart.times.push_back(script.frame().scene.time);
    chart.xs.push_back(x(script.frame()));
    for (std::size_t i = 0; i < ys.size(); ++i)
      chart.series[i].values.push_back(ys[i](script.frame()));
  }
  for (std::size_t i = 0; i < ys.size(); ++i)
    if (std::ranges::none_of(chart.series[i].values, [](double y) { return std::isfinite(y); }))
      print_warning(fmt::format("--y {}: it never had a value", printable(options.ys[i])));
  files.write(chart, nullptr);
  return 0;
}

}  // namespace carom
