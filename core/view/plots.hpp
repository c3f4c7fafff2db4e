#pragma once

#include "core/reflect/field.hpp"
#include "core/sim/analysis/history.hpp"
#include "core/view/chart.hpp"

namespace carom {

// The plots that every scene has.

enum class PlotKind : std::uint8_t { Energy, Momentum, Object, Speeds, Pressure };
enum class Quantity : std::uint8_t {
  Position,
  Velocity,
  Speed,
  Acceleration,
  Spin,
  Momentum,
  Kinetic
};

/// The names of each, in order.
std::vector<Choice> plot_choices();
std::vector<Choice> quantity_choices();

struct PlotRequest {
  PlotKind kind = PlotKind::Energy;
  Quantity quantity = Quantity::Position;
  ObjectRef object = kNoObject;
};

Chart chart_of(const PlotRequest& request, const History& history, const Scene& scene);

}  // namespace carom
