#include "core/workbench/shown_graph.hpp"

#include "core/lesson/narration.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/view/graphs.hpp"
#include "core/workbench/sweep_job.hpp"

namespace carom {
namespace {

SweepJob* job_for(Workbench& bench, const Graph& graph) {
  const std::vector<std::shared_ptr<SweepJob>>& jobs = bench.tab().sweeps;
  const auto found =
      std::ranges::find_if(jobs, [&](const auto& job) { return job->serves(graph); });
  return found != jobs.end() ? found->get() : nullptr;
}

void note_troubles(ShownGraph& shown, const Sweep& sweep, const Graph& graph) {
  const auto* swept = std::get_if<SweepGraph>(&graph);
  const SharedList<Measure>& measures = sweep.start().measures;
  const std::size_t column =
      swept != nullptr
          ? std::ranges::find(measures, swept->measure, &Measure::name) - measures.begin()
          : 0;
  std::vector<std::string> gaps;
  std::vector<std::string> warnings;
  sweep.for_each_row([&](std::size_t /*run*/, const SweepRow& row) {
    if (std::string reason = swept != nullptr ? sweep.reason_for_gap(row, column) : row.failure;
        !reason.empty())
      gaps.push_back(std::move(reason));
    if (!row.warning.empty()) warnings.push_back(row.warning);
  });
  const std::vector<std::string>& told = gaps.empty() ? warnings : gaps;
  if (told.empty()) return;
  const std::string heading = counted(told.size(), gaps.empty() ? "warning" : "gap");
  shown.trouble = fmt::format("{}: {}", heading, printable(told[0], 400));
  shown.has_gaps = !gaps.empty();
}

template <class Named>
std::string label_in(const SharedList<Named>& list, const std::string& name) {
  const Named* found = std::ranges::find(list, name, &Named::name);
  return found != list.end() ? label_of(*found) : printable(name);
}

std::string subject_of(const Graph& graph, const Scene& scene, const Language& language) {
  if (!base_of(graph).title.empty()) return printable(base_of(graph).title);
  if (const auto* sweep = std::get_if<SweepGraph>(&graph))
    return language.say("{0} against {1}", label_in(scene.measures, sweep->measure),
                        lower_case(label_in(scene.parameters, sweep->parameter)));
  return std::string(
      find_value(view_of(scene), "/graphs")->type->item_types[0]->choices[graph.index()].label);
}

/// Its theory would follow the sliders, and seem to disagree with it.
void mark_outdated(Chart& chart) {
  chart.theory = {};
  chart.peaks.clear();
  for (Series& series : chart.series)
    if (series.own_xs.empty() && series.form == Series::Form::Points)
      series.color = Color(0.5);
    else if (series.own_xs.empty())
      series.form = Series::Form::Faint;
}

/// An edit has been checked, but a rule or a deletion may since have taken what a graph names.
Chart chart_or_excuse(const Graph& graph, const Document& document, const Sweep* sweep) {
  try {
    if (sweep != nullptr) return chart_of_runs(graph, document.frame(), *sweep);
    if (const auto* bars = std::get_if<BarGraph>(&graph))
      return chart_of(*bars, document.frame(), document.history());
    if (const auto* curves = std::get_if<CurveGraph>(&graph))
      return chart_of(*curves, document.frame(), document.history(), document.last_run());
    return chart_of(std::get<HistogramGraph>(graph), document.frame());
  } catch (const InputError& error) {
    return {.excuse = error.diagnostic().cause};
  }
}

void follow_job(ShownGraph& shown, SweepJob& job, const Document& document, const Graph& graph,
                const Language& language) {
  const Sweep& sweep = job.sweep();
  shown.chart = chart_or_excuse(graph, document, &sweep);
  const bool is_outdated = job.is_outdated(document.draft().start, document.revision());
  if (is_outdated) mark_outdated(shown.chart);
  if (job.is_running()) {
    shown.state = ShownGraph::State::Running;
    shown.chart.excuse = "Working…";
    shown.action = language.say("Cancel at {0} of {1}", sweep.done(), sweep.size());
  } else if (is_outdated || sweep.is_cancelled()) {
    shown.state = ShownGraph::State::Outdated;
    shown.action =
        sweep.axes().empty() ? language.say("Compute again") : language.say("Sweep again");
  } else {
    shown.state = ShownGraph::State::Done;
    note_troubles(shown, sweep, graph);
  }
}

}  // namespace

ShownGraph shown_graph(Workbench& bench, std::size_t index, const Language& language) {
  const Graph& graph = bench.scene().graphs[index];
  ShownGraph shown{.subject = subject_of(graph, bench.scene(), language)};
  if (const std::optional<SweepRequest> request = request_of(graph); !request) {
    shown.chart = chart_or_excuse(graph, bench.document(), nullptr);
  } else if (SweepJob* job = job_for(bench, graph)) {
    follow_job(shown, *job, bench.document(), graph, language);
  } else {
    shown.state = ShownGraph::State::NotRun;
    shown.action =
        request->parameters.empty() ? language.say("Compute it") : language.say("Run the sweep");
  }
  shown.chart = translated(std::move(shown.chart), language);
  return shown;
}

bool can_be_fitted(const Scene& scene, std::size_t graph) {
  const auto* plot = std::get_if<CurveGraph>(&scene.graphs[graph]);
  return plot != nullptr && trimmed(plot->x.text) == "t" && !plot->relative &&
         !plot->curves.empty() && !plot->data.empty() && !scene.parameters.empty();
}

void act_on_graph(Workbench& bench, std::size_t index) {
  const Graph& graph = bench.scene().graphs[index];
  if (SweepJob* job = job_for(bench, graph); job != nullptr && job->is_running())
    return job->cancel();
  std::vector<std::shared_ptr<SweepJob>>& jobs = bench.tab().sweeps;
  std::erase_if(jobs, [&](const auto& job) {
    return job->serves(graph) || std::ranges::none_of(bench.scene().graphs, [&](const Graph& each) {
             return job->serves(each);
           });
  });
  bench.attempt([&] {
    jobs.push_back(std::make_shared<SweepJob>(graph, bench.document().draft().start, bench.mode()));
  });
}

}  // namespace carom
