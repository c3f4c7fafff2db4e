#include "core/workbench/experiments.hpp"

#include "core/io/scene_files.hpp"
#include "core/view/chart_axes.hpp"
#include "core/view/graphs.hpp"
#include "core/workbench/sweep_job.hpp"
#include "core/workbench/workbench.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::unique_ptr<Workbench> bench_with_throw() {
  return bench_with(falling(R"("parameters": [{"name": "v", "value": 3, "range": [1, 5]}],
    "balls": [{"name": "b", "velocity": ["=v", "=2*v", 0]}], "measures": [{"name": "top", "formula": "b.y", "take": "max"}],
    "graphs": [{"type": "curves", "curves": [{"y": "b.vy"}], "fit": true}])"));
}

Chart first_chart(const Document& document) {
  return chart_of(std::get<CurveGraph>(document.scene().graphs[0]), document.frame(),
                  document.history(), document.last_run());
}

TEST(Experiment, ASliderRestartsAndLeavesTheLastRunAsAGhost) {
  const auto bench = bench_with_throw();
  bench->document().seek(1);
  ASSERT_TRUE(bench->edit({"", {Edit::set("/parameters/0/value", 4.0)}}));
  EXPECT_EQ(bench->scene().time, 0);
  EXPECT_EQ(bench->scene().balls[0].velocity, Vec3(4, 8, 0));
  const Series ghost = first_chart(bench->document()).series.at(1);
  EXPECT_NEAR(ghost.values.back(), 6 - 9.8, 1e-9);
}

TEST(Experiment, TypingANumberDropsOnlyItsOwnFormula) {
  const auto bench = bench_with_throw();
  bench->edit({"", {Edit::set("/balls/0/velocity", Vec3(1, 6, 0))}});
  bench->edit({"", {Edit::set("/parameters/0/value", 4.0)}});
  EXPECT_EQ(bench->scene().balls[0].velocity, Vec3(1, 8, 0));
}

TEST(Experiment, RenamingCarriesTheFormulasAlong) {
  const auto bench = bench_with_throw();
  ASSERT_TRUE(bench->edit({"", {Edit::set("/parameters/0/name", std::string("u"))}}));
  ASSERT_TRUE(bench->edit({"", {Edit::set("/balls/0/name", std::string("shot"))}}));
  EXPECT_EQ(bench->document().formula_at("/balls/0/velocity/1"), "2*u");
  EXPECT_EQ(bench->scene().measures[0].formula.text, "shot.y");
  EXPECT_EQ(std::get<CurveGraph>(bench->scene().graphs[0]).curves[0].y.text, "shot.vy");
}

TEST(Experiment, AParameterInUseCannotBeRemoved) {
  const auto bench = bench_with_throw();
  EXPECT_FALSE(bench->edit({"", {Edit::remove("/parameters/0")}}));
  EXPECT_EQ(bench->scene().parameters.size(), 1);
}

TEST(Experiment, ASavedMomentHoldsNumbersAndItsStartHoldsFormulas) {
  const auto bench = bench_with_throw();
  bench->document().seek(0.5);
  const ScratchFolder folder;
  bench->document().save(folder.path() / "a.json");
  const std::string saved = read_file(folder.path() / "a.json");
  EXPECT_EQ(saved.find("=2*v"), saved.rfind("=2*v"));
  const auto reopened = bench_with(saved);
  EXPECT_EQ(reopened->scene().time, 0.5);
  reopened->edit({"", {Edit::set("/parameters/0/value", 1.0)}});
  EXPECT_EQ(reopened->scene().balls[0].velocity, Vec3(1, 2, 0));
}

TEST(Experiment, AGraphThatIsAddedLaterGetsThePastByReplayAndItsFitFindsGravity) {
  const auto bench = bench_with(falling(R"("balls": [{"name": "b"}])"));
  bench->document().seek(1);
  ASSERT_TRUE(bench->edit(
      {"", {Edit::append("/graphs", Graph(CurveGraph{{.fit = true}, {"t"}, {{{"b.vy"}}}}))}}));
  const Chart chart = first_chart(bench->document());
  EXPECT_EQ(chart.xs.front(), 0);
  EXPECT_EQ(chart.xs.back(), 1);
  EXPECT_NEAR(fit_line(chart, chart.series[0], {whole_window(chart)})->slope, -9.8, 1e-9);
}

TEST(SweepJobs, InSlicesGiveTheRowsOfThreads) {
  const Scene start = draft_of("projectile").start;
  const auto& graph = std::get<SweepGraph>(start.graphs[1]);
  SweepJob sliced(graph, start, Runner::Mode::Sliced);
  SweepJob threaded(graph, start, Runner::Mode::Threaded);
  EXPECT_EQ(sliced.sweep().done(), 0);
  while (sliced.is_running() || threaded.is_running()) sliced.take_turn();
  for (std::size_t run = 0; run < sliced.sweep().size(); ++run) {
    EXPECT_TRUE(sliced.sweep().rows()[run].measures.at(0));
    EXPECT_EQ(sliced.sweep().rows()[run].measures, threaded.sweep().rows()[run].measures);
  }
}

}  // namespace

}  // namespace carom
