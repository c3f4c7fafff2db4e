#include "core/sim/analysis/sweep_request.hpp"

#include <bit>

#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

/// In each cycle of a spectrum's top frequency, so that little folds back from above it.
constexpr double kSamplesPerCycle = 8;
constexpr Interval kSpectrumSamples{16, 65'536};

/// A run that is too long for the limit is cut short.
double length_of(const SpectrumGraph& graph) {
  return std::clamp(graph.seconds - graph.from, 0.0,
                    kSpectrumSamples.high / (kSamplesPerCycle * graph.top));
}

std::size_t sample_count(const SpectrumGraph& graph) {
  return std::bit_ceil(
      static_cast<std::size_t>(std::clamp(length_of(graph) * graph.top * kSamplesPerCycle,
                                          kSpectrumSamples.low, kSpectrumSamples.high)));
}

SamplePlan plan_of(const StrobedGraph& graph, std::vector<std::string> formulas) {
  return {std::move(formulas), {}, graph.when.text, graph.every.text, graph.from};
}

}  // namespace

std::vector<SweepAxis> SweepRequest::axes_in(const Scene& start) const {
  std::vector<SweepAxis> axes;
  for (const std::string& name : parameters) {
    if (name.empty() && !axes.empty()) continue;
    const std::size_t index = parameter_index(start, name);
    const std::optional<Interval>& range = start.parameters[index].range;
    if (!range)
      throw InputError(at_pointer(child_pointer("/parameters", index)), Problem::Conflict,
                       "it has no range to sweep", "give it one");
    axes.push_back(SweepAxis::in_steps(
        name, *range, range->high > range->low ? (range->high - range->low) / (runs - 1) : 1));
  }
  return axes;
}

double interval_of(const SpectrumGraph& graph) {
  return length_of(graph) / static_cast<double>(sample_count(graph));
}

std::optional<SweepRequest> request_of(const Graph& graph) {
  if (const auto* sweep = std::get_if<SweepGraph>(&graph))
    return SweepRequest{{sweep->parameter, sweep->second}, sweep->runs, sweep->seconds};
  if (const auto* section = std::get_if<SectionGraph>(&graph))
    return SweepRequest{
        {}, 1, section->seconds, plan_of(*section, {section->x.text, section->y.text})};
  if (const auto* diagram = std::get_if<BifurcationGraph>(&graph))
    return SweepRequest{{diagram->parameter},
                        diagram->runs,
                        diagram->seconds,
                        plan_of(*diagram, {diagram->y.text})};
  const auto* spectrum = std::get_if<SpectrumGraph>(&graph);
  if (spectrum == nullptr) return std::nullopt;
  SweepRequest request{{}, 1, spectrum->from + length_of(*spectrum), {{spectrum->y.text}}};
  request.plan.times.resize(length_of(*spectrum) > 0 ? sample_count(*spectrum) : 0);
  const double interval = interval_of(*spectrum);
  for (std::size_t i = 0; i < request.plan.times.size(); ++i)
    request.plan.times[i] = spectrum->from + static_cast<double>(i) * interval;
  return request;
}

}  // namespace carom
