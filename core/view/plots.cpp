#include "core/view/plots.hpp"

#include "core/base/math.hpp"
#include "core/sim/ledger.hpp"
#include "core/view/tints.hpp"

namespace carom {
namespace {

constexpr std::array kInks{colors::kVermilion, colors::kGreen, colors::kSkyBlue,
                           Color(0.56, 0.6, 0.68), colors::kOrange};
constexpr int kBins = 30;
constexpr std::array kWallNames{"Left", "Right", "Floor", "Ceiling", "Back", "Front"};
/// Pressure is the mean over about this share of the run.
constexpr double kPressureWindow = 0.05;

void add_row(Chart& chart, double x, std::initializer_list<double> values) {
  chart.xs.push_back(x);
  if (chart.x_name == "Time") chart.times.push_back(x);
  for (std::size_t i = 0; i < chart.series.size(); ++i)
    chart.series[i].values.push_back(values.begin()[i]);
}

std::vector<Series> components() {
  return {{"x", kInks[0]}, {"y", kInks[1]}, {"z", kInks[2]}};
}

/// Potential energy may be negative, so it lies at the bottom of the stack.
Chart energy_chart(const History& history) {
  constexpr auto kStacked = Series::Form::Stacked;
  Chart chart{.y_unit = "J",
              .series = {{"Potential", kInks[2], kStacked},
                         {"Elastic", kInks[1], kStacked},
                         {"Kinetic", kInks[0], kStacked},
                         {"Dissipated", kInks[3], kStacked},
                         {"Start + input", kInks[4]}}};
  for (const Moment& at : history.moments())
    add_row(chart, at.time,
            {at.totals.potential, at.totals.elastic, at.totals.kinetic, at.tally.dissipated,
             at.totals.energy() + at.tally.dissipated - at.energy_error});
  return chart;
}

Chart momentum_chart(const History& history) {
  Chart chart{.y_unit = "kg·m/s", .series = components()};
  for (const Moment& at : history.moments())
    add_row(chart, at.time, {at.totals.momentum.x, at.totals.momentum.y, at.totals.momentum.z});
  return chart;
}

Vec3 value_of(Quantity quantity, const ObjectState& state, double mass) {
  switch (quantity) {
    case Quantity::Position:
      return state.position;
    case Quantity::Speed:
      return Vec3(length(state.velocity));
    case Quantity::Spin:
      return state.spin;
    case Quantity::Momentum:
      return mass * state.velocity;
    case Quantity::Kinetic:
      return Vec3(state.kinetic);
    default:
      return state.velocity;
  }
}

Chart object_chart(const PlotRequest& request, const History& history, const Scene& scene) {
  constexpr std::array kUnits{"m", "m/s", "m/s", "m/s²", "°/s", "kg·m/s", "J"};
  const std::optional<std::size_t> object = object_with(scene, request.object);
  if (!object) return {.excuse = "Select an object to plot it."};
  const auto index = static_cast<std::size_t>(request.quantity);
  Chart chart{.y_unit = kUnits[index], .series = components()};
  if (request.quantity == Quantity::Speed || request.quantity == Quantity::Kinetic)
    chart.series = {{std::string(quantity_choices()[index].label), kInks[4]}};
  std::optional<std::pair<double, Vec3>> before;
  for (const Moment& at : history.moments()) {
    const ObjectState* state = at.find(request.object);
    if (state == nullptr) continue;
    Vec3 value = value_of(request.quantity, *state, object_at(scene, *object).mass);
    if (request.quantity == Quantity::Acceleration) {
      const auto last = std::exchange(before, std::pair(at.time, value));
      if (!last) continue;
      value = (value - last->second) / (at.time - last->first);
    }
    add_row(chart, at.time, {value.x, value.y, value.z});
  }
  return chart;
}

/// Maxwell and Boltzmann's density of speeds for one mass, at a temperature given as an energy.
double maxwell_density(double speed, double mass, double warmth, bool is_planar) {
  const double scale = mass / warmth;
  return (is_planar ? scale : std::sqrt(2 / kPi * scale * scale * scale) * speed) * speed *
         math::exp(-scale * speed * speed / 2);
}

/// With unequal masses the curve is the mean of each one's, at their common temperature.
Chart speed_chart(const Scene& scene) {
  std::vector<const Object*> objects;
  double energy = 0;
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (!is_dynamic(scene, i)) continue;
    objects.push_back(&object_at(scene, i));
    energy += objects.back()->mass * squared(objects.back()->velocity) / 2;
  }
  if (!(energy > 1e-200)) return {.excuse = "Nothing is moving."};
  const auto count = static_cast<double>(objects.size());
  const double width = round_number_above(2.2 * root_mean_square_speed(scene)) / kBins;
  std::vector<double> counts(kBins);
  for (const Object* object : objects)
    ++counts[static_cast<std::size_t>(std::min(length(object->velocity) / width, kBins - 1.0))];
  Chart chart{"Speed",
              "m/s",
              "objects",
              {},
              {{"Count", kInks[2], Series::Form::Bars}, {"Maxwell–Boltzmann", kInks[4]}}};
  const std::size_t stride = objects.size() / 500 + 1;
  for (int bin = 0; bin < kBins; ++bin) {
    double density = 0;
    double samples = 0;
    for (std::size_t i = 0; i < objects.size(); i += stride, ++samples)
      density += maxwell_density((bin + 0.5) * width, objects[i]->mass,
                                 2 * energy / ((scene.planar ? 2 : 3) * count), scene.planar);
    add_row(chart, (bin + 0.5) * width, {counts[bin], density / samples * count * width});
  }
  return chart;
}

Chart pressure_chart(const History& history, const Scene& scene) {
  if (scene.box.walls != Walls::Solid) return {.excuse = "Only solid walls feel a pressure."};
  const Vec3& size = scene.box.size;
  const std::vector<Moment>& moments = history.moments();
  const double window =
      std::max(0.25, kPressureWindow * (moments.back().time - moments.front().time));
  const double volume = size.x * size.y * size.z;
  const int freedoms = scene.planar ? 2 : 3;
  Chart chart{.y_unit = "Pa"};
  for (int wall = 0; wall < 2 * freedoms; ++wall)
    chart.series.push_back({kWallNames[wall], colors::kAll[wall]});
  chart.series.push_back({"Ideal gas in the whole box", kInks[3]});
  for (std::size_t i = 1, first = 0; i < moments.size(); ++i) {
    while (moments[i].time - moments[first + 1].time >= window) ++first;
    chart.xs.push_back(moments[i].time);
    for (int wall = 0; wall < 2 * freedoms; ++wall)
      chart.series[wall].values.push_back(
          (moments[i].tally.wall_impulses.of[wall] - moments[first].tally.wall_impulses.of[wall]) *
          size[wall / 2] / (volume * (moments[i].time - moments[first].time)));
    chart.series.back().values.push_back(2 * moments[i].translation / (freedoms * volume));
  }
  chart.times = chart.xs;
  return chart;
}

}  // namespace

std::vector<Choice> plot_choices() {
  return {
      {"energy", "Energy",
       "The ledger, stacked. Its top follows the energy at the start plus the input."},
      {"momentum", "Momentum", "Of everything together."},
      {"object", "Object", "A quantity of the selected object."},
      {"speeds", "Speeds",
       "How many objects have each speed now, and how many would in a gas of that temperature."},
      {"pressure", "Pressure",
       "The recent impulse on each of the box's walls, for each second and square metre."}};
}

std::vector<Choice> quantity_choices() {
  return {{"position", "Position"},
          {"velocity", "Velocity"},
          {"speed", "Speed"},
          {"acceleration", "Acceleration", "The mean since the sample before."},
          {"spin", "Spin"},
          {"momentum", "Momentum"},
          {"kinetic", "Kinetic energy"}};
}

Chart chart_of(const PlotRequest& request, const History& history, const Scene& scene) {
  switch (request.kind) {
    case PlotKind::Energy:
      return energy_chart(history);
    case PlotKind::Momentum:
      return momentum_chart(history);
    case PlotKind::Object:
      return object_chart(request, history, scene);
    case PlotKind::Speeds:
      return speed_chart(scene);
    default:
      return pressure_chart(history, scene);
  }
}

}  // namespace carom
