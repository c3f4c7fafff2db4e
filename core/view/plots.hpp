#pragma once

#include "core/reflect/field.hpp"
#include "core/sim/analysis/history.hpp"

namespace carom {

// Plots as plain numbers, for a panel to draw or a file to hold.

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

struct Series {
  enum class Form : std::uint8_t { Line, Stacked, Bars };
  std::string name;
  Color color;
  Form form = Form::Line;
  std::vector<double> values;  ///< one for each x
};

struct Chart {
  std::string_view x_name = "Time";
  std::string_view x_unit = "s";
  std::string_view y_unit;
  std::vector<double> xs;
  std::vector<Series> series;
  std::string_view excuse;  ///< why there is nothing to plot

  bool is_over_time() const { return x_unit == "s"; }
};

struct PlotRequest {
  PlotKind kind = PlotKind::Energy;
  Quantity quantity = Quantity::Position;
  ObjectRef object = kNoObject;
};

Chart chart_of(const PlotRequest& request, const History& history, const Scene& scene);

}  // namespace carom
