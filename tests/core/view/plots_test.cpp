#include "core/view/plots.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/export/markup.hpp"
#include "core/export/tables.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Chart plot(const std::string& scene, double seconds, const PlotRequest& request) {
  const auto bench = bench_with(scene);
  for (int frame = 1; frame <= 100; ++frame) bench->document().seek(seconds * frame / 100);
  return chart_of(request, bench->document().history(), bench->scene());
}

double mean_of(const std::vector<double>& values, std::size_t from = 0) {
  return std::accumulate(values.begin() + static_cast<std::ptrdiff_t>(from), values.end(), 0.0) /
         static_cast<double>(values.size() - from);
}

TEST(Plots, TheEnergyStackReachesTheStartPlusTheInput) {
  const Chart chart = plot(
      R"({"contact": {"restitution": 0.5}, "forces": [{"type": "gravity"}], "balls": [{"position": [0, 0.5, 0]}]})",
      2, {});
  for (std::size_t row = 0; row < chart.xs.size(); ++row) {
    double stack = 0;
    for (std::size_t i = 0; i < 4; ++i) stack += chart.series[i].values[row];
    EXPECT_NEAR(stack, 4.9, 1e-6);
    EXPECT_NEAR(chart.series[4].values[row], 4.9, 1e-9);
  }
}

TEST(Plots, AFallingBallAcceleratesAtGravity) {
  const Chart chart = plot(R"({"forces": [{"type": "gravity"}], "balls": [{}]})", 0.4,
                           {PlotKind::Object, Quantity::Acceleration, with_id(0)});
  EXPECT_EQ(chart.y_unit, "m/s²");
  EXPECT_NEAR(mean_of(chart.series[1].values), -9.8, 1e-9);
}

TEST(Plots, AThinGasPressesAsAnIdealOneUnderBothSolvers) {
  for (const char* solver : {"events", "steps"}) {
    const Chart chart = plot(
        fmt::format(
            R"({{"solver": "{}", "make": [{{"type": "gas", "count": 300, "radius": 0.002}}]}})",
            solver),
        8, {PlotKind::Pressure});
    for (int wall = 0; wall < 6; ++wall)
      EXPECT_NEAR(mean_of(chart.series[wall].values) / mean_of(chart.series[6].values), 1, 0.15)
          << solver;
  }
}

TEST(Plots, ASleepingBallStillWeighsOnTheFloor) {
  const Chart chart = plot(
      R"({"contact": {"restitution": 0, "friction": 0.5}, "forces": [{"type": "gravity"}], "balls": [{"mass": 3}]})",
      5, {PlotKind::Pressure});
  EXPECT_NEAR(chart.series[2].values.back() * 4, 3 * 9.8, 1e-3);
  EXPECT_EQ(chart.series[3].values.back(), 0);
}

TEST(Plots, SpeedsSettleOnMaxwellsCurve) {
  const auto misfit = [](double seconds) {
    const Chart chart = chart_of(
        {PlotKind::Speeds}, {},
        run(R"({"make": [{"type": "gas", "count": 4000, "radius": 0.03, "speed": 1}]})", seconds)
            .scene);
    EXPECT_NEAR(mean_of(chart.series[1].values) * 30, 4000, 10);
    double sum = 0;
    for (std::size_t bin = 0; bin < chart.xs.size(); ++bin)
      sum += std::abs(chart.series[0].values[bin] - chart.series[1].values[bin]);
    return sum / 4000;
  };
  EXPECT_GT(misfit(0), 1);
  EXPECT_LT(misfit(2), 0.08);
}

TEST(Plots, ALongRunKeepsFewMomentsAndBothEnds) {
  History history;
  Frame frame;
  for (; frame.scene.time < 20'000; ++frame.scene.time) history.record(frame, {});
  EXPECT_LE(history.moments().size(), 2000);
  EXPECT_EQ(history.moments().front().time, 0);
  EXPECT_EQ(history.moments().end()[-300].time, 19'700);
}

TEST(Tables, TextStaysTextInASpreadsheet) {
  EXPECT_EQ(csv_text("=1+1"), "\"'=1+1\"");
  EXPECT_EQ(csv_text(" @a"), "\"' @a\"");
  EXPECT_EQ(csv_text("a,\"b\""), "\"a,\"\"b\"\"\"");
}

}  // namespace

}  // namespace carom
