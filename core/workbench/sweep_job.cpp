#include "core/workbench/sweep_job.hpp"

#include "core/io/platform.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/edit.hpp"

namespace carom {
namespace {

constexpr double kSweepSlice = 0.02;  // s

std::vector<SweepAxis> axes_for(const SweepGraph& graph, const Scene& start) {
  std::vector<SweepAxis> axes;
  for (const std::string& name : {graph.parameter, graph.second}) {
    if (name.empty() && !axes.empty()) continue;
    const std::size_t index = parameter_index(start, name);
    const std::optional<Interval>& range = start.parameters[index].range;
    if (!range)
      throw InputError(at_pointer(child_pointer("/parameters", index)), Problem::Conflict,
                       "it has no range to sweep", "give it one");
    axes.push_back(SweepAxis::in_steps(
        name, *range,
        range->high > range->low ? (range->high - range->low) / (graph.runs - 1) : 1));
  }
  return axes;
}

}  // namespace

SweepJob::SweepJob(const SweepGraph& graph, const Scene& start, Runner::Mode mode)
    : graph_(graph), sweep_(start, axes_for(graph, start), graph.seconds) {
  if (mode != Runner::Mode::Sliced) thread_ = std::thread([this] { sweep_.run(); });
}

SweepJob::~SweepJob() {
  cancel();
  if (thread_.joinable()) thread_.join();
}

void SweepJob::take_turn() {
  if (thread_.joinable()) return;
  for (const double end = steady_seconds() + kSweepSlice; is_running() && steady_seconds() < end;)
    sweep_.run_a_little();
}

bool SweepJob::serves(const SweepGraph& graph) const {
  const auto request = [](const SweepGraph& of) {
    return std::tie(of.parameter, of.second, of.runs, of.seconds);
  };
  return request(graph) == request(graph_) &&
         std::ranges::count(sweep_.start().measures, graph.measure, &Measure::name) > 0;
}

bool SweepJob::is_outdated(const Scene& start, std::uint64_t revision) {
  if (verdict_ && verdict_->first == revision) return verdict_->second;
  verdict_ = {revision, true};
  Constants swept = constants_of(sweep_.start());
  std::erase_if(swept, [&](const NamedNumber& each) {
    return each.name != graph_.parameter && each.name != graph_.second;
  });
  try {
    Scene same = with_parameters(start, swept);
    copy_looks(sweep_.start(), same);
    verdict_->second = !same_value(view_of(same), view_of(sweep_.start()));
  } catch (const InputError&) {
    return true;
  }
  return verdict_->second;
}

}  // namespace carom
