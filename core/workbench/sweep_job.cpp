#include "core/workbench/sweep_job.hpp"

#include "core/io/platform.hpp"
#include "core/scene/described.hpp"
#include "core/scene/edit.hpp"

namespace carom {
namespace {

constexpr double kSweepSlice = 0.02;  // s

}  // namespace

SweepJob::SweepJob(const Graph& graph, const Scene& start, Runner::Mode mode)
    : request_(request_of(graph).value()),
      sweep_(start, request_.axes_in(start), request_.seconds, request_.plan) {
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

bool SweepJob::serves(const Graph& graph) const {
  const auto* sweep = std::get_if<SweepGraph>(&graph);
  return request_of(graph) == request_ &&
         (sweep == nullptr ||
          std::ranges::count(sweep_.start().measures, sweep->measure, &Measure::name) > 0);
}

bool SweepJob::is_outdated(const Scene& start, std::uint64_t revision) {
  if (verdict_ && verdict_->first == revision) return verdict_->second;
  verdict_ = {revision, true};
  Constants swept = constants_of(sweep_.start());
  std::erase_if(swept, [&](const NamedNumber& each) {
    return std::ranges::count(request_.parameters, each.name) == 0;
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
