#include <fmt/format.h>

#include "core/io/scene_files.hpp"
#include "core/sim/analysis/sweep.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

std::string tossed(const std::string& measures) {
  return falling(
      R"("parameters": [{"name": "v", "value": 4.9}], "planes": [{"point": [0, -0.05, 0]}],
    "contact": {"restitution": 0.5}, "balls": [{"name": "b", "velocity": [1, "=v", 0]}], "measures": [)" +
      measures + "]");
}

std::optional<double> reading(const std::string& measure, double seconds) {
  return run(tossed(R"({"name": "m", )" + measure + "}"), seconds).readings[0].value;
}

TEST(Measure, EachTakeIsFoundOnTheTrueMotion) {
  EXPECT_NEAR(*reading(R"("formula": "b.y")", 0.2), 0.784, 1e-12);
  EXPECT_NEAR(*reading(R"("formula": "b.y", "take": "max")", 0.77), 1.225, 1e-10);
  EXPECT_NEAR(*reading(R"("formula": "b.vy", "take": "min")", 1.3), -4.9, 1e-6);
  EXPECT_NEAR(*reading(R"("formula": "b.y", "take": "mean")", 1), 1.225 * 2 / 3, 1e-10);
  EXPECT_NEAR(*reading(R"("formula": "b.y", "take": "max", "from": 1.001)", 2), 1.225 / 4, 1e-8);
  EXPECT_NEAR(*reading(R"("formula": "b.x", "take": "first", "when": "b.impacts")", 2), 1, 1e-8);
  EXPECT_NEAR(*reading(R"~("formula": "sin(7*t)", "take": "period")~", 3), 2 * kPi / 7, 1e-9);
}

TEST(Measure, AnAccelerationCanBeReadWhileARuleActsAtTheStart) {
  const Frame end = run(
      R"({"balls": [{"name": "a"}], "forces": [{"type": "gravity"}], "counters": [{"name": "n"}],
    "rules": [{"type": "timer", "if": "-a.ay", "actions": [{"type": "set", "counter": "n", "to": "1"}]}],
    "measures": [{"name": "m", "formula": "a.ay", "take": "max"}]})",
      0.1);
  EXPECT_NEAR(end.readings[0].value.value_or(0), -9.8, 1e-12);
  EXPECT_EQ(end.scene.counters[0].value, 1);
}

TEST(Measure, AJointsRateIsThatOfItsCoordinate) {
  for (const auto& [type, coordinate, rate] : {std::tuple("hinge", "angle", "spin"),
                                               {"slider", "travel", "velocity"},
                                               {"spring", "length", "velocity"}}) {
    const std::string scene = fmt::format(R"({{"box": {{"walls": "none"}},
      "bodies": [{{"name": "a", "spin": [20, 30, 40]}}, {{"name": "b", "position": [1, 0.2, 0], "velocity": [0.3, 0.5, 0.4]}}],
      "joints": [{{"type": "{}", "name": "j", "ends": ["a", "b"]}}],
      "measures": [{{"name": "q", "formula": "j.{}"}}, {{"name": "rate", "formula": "j.{}"}}]}})",
                                          type, coordinate, rate);
    const auto at = [&](double time, std::size_t i) {
      return run(scene, time).readings[i].value.value();
    };
    EXPECT_NEAR((at(0.3001, 0) - at(0.2999, 0)) / 0.0002, at(0.3, 1), 1e-4) << type;
  }
}

TEST(Measure, AVibrationFasterThanTheTimeStepHasItsOwnPeriod) {
  const std::string balls =
      R"({"box": {"walls": "none"}, "measures": [{"name": "period", "formula": "b.x", "take": "period"}],
    "balls": [{"name": "a", "position": [-1, 0, 0], "locked": true}, {"name": "b", "position": [0.01, 0, 0]}], )";
  for (
      const auto& [members, tolerance] :
      {std::pair(
           R"("joints": [{"type": "spring", "ends": ["a", "b"], "relaxed": 1, "stiffness": 1e6}]})",
           1e-9),
       {R"("links": [{"ends": [0, 1], "relaxed": 1, "stiffness": 1e6}]})", 5e-5}})
    EXPECT_NEAR(run(balls + members, 0.2).readings[0].value.value(), 2 * kPi / 1000, tolerance);
}

TEST(Measure, APendulumThatSwingsAboveItsPivotNeverShowsAWrongPeriod) {
  for (const double degrees : {60, 91, 120, 150, 175}) {
    const double angle = degrees * kPi / 180;
    // The exact period is the small swing's, over the arithmetic-geometric mean of these.
    Vec2 means(1, std::cos(angle / 2));
    for (int i = 0; i < 8; ++i) means = {(means.x + means.y) / 2, std::sqrt(means.x * means.y)};
    const double period = 2 * kPi * std::sqrt(0.4 / kG) / means.x;
    for (const std::string& start :
         {fmt::format(R"("position": [{}, {}, 0])", 0.4 * std::sin(angle), -0.4 * std::cos(angle)),
          fmt::format(R"("position": [0, -0.4, 0], "velocity": [{}, 0, 0])",
                      std::sqrt(0.8 * kG * (1 - std::cos(angle))))}) {
      Frame frame = run(falling(R"("balls": [{"name": "b", )" + start + R"(}],
        "joints": [{"type": "rod", "ends": [null, "b"], "anchors": [[0, 0, 0], [0, 0, 0]]}],
        "measures": [{"name": "p", "formula": "b.vx", "take": "period"}, {"name": "q", "formula": "-b.vx", "take": "period"}])"),
                        0);
      Simulation simulation(frame);
      for (double time = 0; time < 3.2 * period; time += period / 40) {
        simulation.advance(time);
        frame = simulation.sample(time);
        for (const MeasureState& each : frame.readings)
          ASSERT_NEAR(each.value.value_or(period), period, 1e-5) << start << " at " << time;
      }
      EXPECT_TRUE(frame.readings[0].value && frame.readings[1].value) << start;
    }
  }
}

TEST(Measure, APeriodIsThatOfTheWholeCycleWhateverItsShape) {
  for (const char* formula :
       {"sin(7*t) + 3*sin(14*t)", "sin(7*t) + sin(14*t)", "cos(7*t) + 2*cos(21*t + 1)",
        "sin(7*t) - 0.9", "sin(7*t) + 0.9", "exp(-4*t)*cos(7*t)", "exp(t)*cos(7*t)"})
    EXPECT_NEAR(reading(fmt::format(R"("formula": "{}", "take": "period")", formula), 4).value(),
                2 * kPi / 7, 1e-9)
        << formula;
}

TEST(Measure, WhatIsConservedHasNoPeriod) {
  const Frame end = run(R"({"box": {"walls": "none"},
    "balls": [{"name": "a", "mass": 3, "position": [-0.1, 0.07, 0], "velocity": [0.1, 0.3, 0]},
              {"name": "b", "position": [0.3, -0.21, 0], "velocity": [-0.3, -0.9, 0]}],
    "joints": [{"type": "spring", "ends": ["a", "b"], "stiffness": 17, "relaxed": 0.3}],
    "measures": [{"name": "p", "formula": "px", "take": "period"}, {"name": "c", "formula": "cy", "take": "period"},
                 {"name": "sum", "formula": "3*a.vx + b.vx", "take": "period"}, {"name": "real", "formula": "a.vx", "take": "period"}]})",
                        20);
  for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(end.readings[i].value.has_value(), i == 3) << i;
}

TEST(Measure, ThereIsNoValueBeforeItsTime) {
  EXPECT_FALSE(reading(R"("formula": "b.x", "take": "first", "when": "b.impacts")", 0.9));
  EXPECT_FALSE(reading(R"("formula": "b.y", "take": "max", "from": 2)", 1));
  EXPECT_FALSE(reading(R"("formula": "t - 0.5", "take": "period")", 1));
}

TEST(Measure, ItDoesNotDependOnHowOftenTheRunIsSampled) {
  const std::string scene = tossed(R"({"name": "m", "formula": "b.speed", "take": "mean"})");
  Simulation often(*draft_of(scene).now);
  for (int i = 1; i < 37; ++i) {
    often.advance(1.7 * i / 37);
    EXPECT_TRUE(often.sample(1.7 * i / 37).readings[0].value);
  }
  often.advance(1.7);
  EXPECT_EQ(often.sample(1.7).readings[0].value, run(scene, 1.7).readings[0].value);
}

TEST(Measure, ABadOneIsNamedByItsPointer) {
  EXPECT_TRUE(mentions(error_of(tossed(R"({"name": "m", "formula": "c.x"})")),
                       {"/measures/0/formula", "c"}));
  EXPECT_TRUE(
      mentions(error_of(tossed(R"({"name": "m", "formula": "b.x +"})")), {"/measures/0/formula"}));
  EXPECT_TRUE(mentions(error_of(tossed(R"({"name": "m", "formula": "t", "take": "first"})")),
                       {"/measures/0"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"balls": [{"radius": "=size"}]})"), {"/balls/0/radius", "size"}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{"radius": "=1 - 2"}]})"), {"/balls/0/radius"}));
}

TEST(Sweeping, ARunThatFailsLeavesItsRowEmptyWithTheReason) {
  const Scene start =
      draft_of(R"({"parameters": [{"name": "r", "value": 0.1}], "balls": [{"radius": "=r"}],
    "measures": [{"name": "twice", "formula": "2*r"}]})")
          .start;
  Sweep sweep(start, {SweepAxis::in_steps("r", {-0.1, 0.25}, 0.2)}, 0.1);
  sweep.run();
  const std::vector<SweepRow> rows = sweep.rows();
  ASSERT_EQ(rows.size(), 3);
  EXPECT_TRUE(mentions(rows[0].failure, {"radius"}));
  EXPECT_NEAR(*rows[1].measures[0], 0.2, 1e-12);
  EXPECT_EQ(rows[2].measures[0], 0.5);
  EXPECT_THROW(SweepAxis::in_steps("r", {0, 1}, 1e-9), InputError);
  EXPECT_THROW(SweepAxis::in_steps("r", {46, 45}, 1), InputError);
}

}  // namespace

}  // namespace carom
