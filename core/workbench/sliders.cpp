#include "core/workbench/sliders.hpp"

#include "core/base/math.hpp"
#include "core/reflect/pointer.hpp"
#include "core/view/graphs.hpp"
#include "core/view/tints.hpp"

namespace carom {

double rounded_to(double value, double step) {
  return parse_number(fmt::format("{:.12g}", std::round(value / step) * step)).value_or(value);
}

double power_of_ten_below(double value) {
  return math::pow(10, std::floor(math::log10(value)));
}

double SliderScale::share_of(double value) const {
  value = std::clamp(value, range.low, range.high);
  return is_log() ? math::log(value / range.low) / math::log(range.high / range.low)
                  : (value - range.low) / (range.high - range.low);
}

double SliderScale::spacing_at(double value) const {
  return power_of_ten_below(is_log() ? value / 10 : (range.high - range.low) / 30);
}

double SliderScale::value_at(double share) const {
  if (share <= 0 || share >= 1) return share <= 0 ? range.low : range.high;
  const double value = is_log() ? range.low * math::pow(range.high / range.low, share)
                                : range.low + share * (range.high - range.low);
  return std::clamp(rounded_to(value, spacing_at(value)), range.low, range.high);
}

double SliderScale::stepped(double value, int steps) const {
  value = std::clamp(value, range.low, range.high);
  const double spacing = spacing_at(steps < 0 ? 0.999 * value : value);
  return std::clamp(rounded_to(value + steps * spacing, spacing), range.low, range.high);
}

std::vector<std::size_t> slider_parameters(const Workbench& bench) {
  const Scene& start = bench.document().draft().start;
  std::vector<std::size_t> parameters;
  for (std::size_t i = 0; i < std::min(start.parameters.size(), bench.scene().parameters.size());
       ++i)
    if (!is_derived(start, i) && !(start.parameters[i].draw && bench.shows_lesson()))
      parameters.push_back(i);
  return parameters;
}

Interval timeline_range(const Workbench& bench, double until) {
  const auto [first, last] = bench.document().span();
  const std::optional<double> duration =
      bench.shows_lesson() ? bench.homework().lesson().duration : std::nullopt;
  if (duration > first && duration >= last) return {first, *duration};
  return {first, first + round_number_above(
                             std::max(std::max(last, until) - first, 2 * bench.tab().speed))};
}

Change slider_change(const Scene& scene, std::size_t parameter, double value) {
  return {"Change " + lower_case(label_of(scene.parameters[parameter])),
          {Edit::set(child_pointer("/parameters", parameter) + "/value", value)}};
}

}  // namespace carom
