// Tracks, gears, pulleys, drives, surfaces, liquids and rockets: against closed forms, and
// together.

#include <fmt/format.h>

#include "core/scene/file_form.hpp"
#include "core/scene/parameters.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

constexpr double kGravity = 9.8;

/// A scene under gravity with no walls, and what its measure "m" should come to.
struct Apparatus {
  std::string name;
  std::string members;
  double seconds = 1;
  std::optional<double> expected;
};

/// "DISC(r)" stands for the shape and rotation of a wheel about z.
std::string scene_of(std::string members) {
  for (std::size_t at = members.find("DISC("); at != std::string::npos;
       at = members.find("DISC(")) {
    const std::size_t end = members.find(')', at);
    members.replace(
        at, end + 1 - at,
        fmt::format(
            R"("shape": {{"type": "cylinder", "radius": {}, "height": 0.02}}, "rotation": [90, 0, 0])",
            members.substr(at + 5, end - at - 5)));
  }
  return members.find("\"gravity\"") != std::string::npos
             ? R"({"box": {"walls": "none"}, )" + members + "}"
             : falling(members);
}

std::vector<Apparatus> joints_and_formulas() {
  return {
      {"a bead slides down a rough wire",
       R"j("balls": [{"name": "b"}], "measures": [{"name": "m", "formula": "b.speed"}],
       "joints": [{"type": "track", "ends": [null, "b"], "through": [[0, 0, 0], [40, -30, 0]], "friction": 0.5}])j",
       2, 2 * kGravity * (0.6 - 0.5 * 0.8)},
      {"a rough wire holds a bead",
       R"j("balls": [{"name": "b", "velocity": [0.8, -0.6, 0]}], "measures": [{"name": "m", "formula": "hypot(b.x, b.y)"}],
       "joints": [{"type": "track", "ends": [null, "b"], "through": [[0, 0, 0], [4, -3, 0]], "friction": 1}])j",
       2, 1 / (2 * 0.2 * kGravity)},
      {"a bead falls from a cycloid's cusp",
       R"j("balls": [{"name": "b"}], "measures": [{"name": "m", "formula": "t", "take": "first", "when": "b.x - pi"}],
       "joints": [{"type": "track", "ends": [null, "b"], "path": ["s - sin(s)", "cos(s) - 1", 0], "range": [0, 5]}])j",
       1.2, kPi / std::sqrt(kGravity)},
      {"a bead runs down a helix to its stop",
       R"j("balls": [{"name": "b", "position": [1, 0, 0]}], "measures": [{"name": "m", "formula": "dissipated"}],
       "joints": [{"type": "track", "ends": [null, "b"], "path": ["cos(s)", "-s/4", "sin(s)"], "range": [0, 8]}])j",
       5, 2 * kGravity},
      {"a train runs round a spline",
       R"j("balls": [{"name": "a", "position": [-2, 2, 0], "velocity": [0, 0, 0]}, {"name": "b", "position": [-1.7, 1.4, 0.1]}],
       "joints": [{"type": "track", "ends": [null, "a"], "closed": true, "friction": 0.02, "through": [[-2, 2, 0], [-1.7, 1.4, 0.1], [0, 0, 1], [2, 1, 0], [0, 1.5, -2], [-2, 2.5, -1]]},
       {"type": "track", "ends": [null, "b"], "closed": true, "friction": 0.02, "through": [[-2, 2, 0], [-1.7, 1.4, 0.1], [0, 0, 1], [2, 1, 0], [0, 1.5, -2], [-2, 2.5, -1]]}, {"type": "rod", "ends": ["a", "b"]}])j",
       6},
      {"a bead swings on a free hoop",
       R"j("balls": [{"name": "b", "position": [0.6, -0.8, 0]}], "bodies": [{"name": "h", DISC(0.3), "mass": 5}],
       "measures": [{"name": "m", "formula": "px"}], "joints": [{"type": "slider", "ends": [null, "h"]},
       {"type": "track", "ends": ["h", "b"], "path": ["sin(s)", "-cos(s)", 0], "range": [0, "=2*pi"], "closed": true, "friction": 0.1}])j",
       5, 0},
      {"a planetary gear turns its carrier",
       R"j("planar": true, "forces": [{"type": "gravity", "enabled": false}],
       "bodies": [{"name": "sun", DISC(0.2)}, {"name": "arm", DISC(0.05), "position": [0, 0, 0.1]}, {"name": "planet", DISC(0.1), "position": [0.3, 0, 0]}],
       "joints": [{"type": "hinge", "name": "A", "ends": [null, "arm"]}, {"type": "hinge", "name": "S", "ends": ["arm", "sun"], "point": [0, 0, 0], "drive": "90*t^2"},
       {"type": "hinge", "name": "P", "ends": ["arm", "planet"]}, {"type": "gear", "joints": ["S", "P"], "ratio": -2}, {"type": "gear", "joints": ["A", "P"], "ratio": -4}],
       "measures": [{"name": "m", "formula": "sun.angle/A.angle"}])j",
       2, 3},
      {"a rack falls on its pinion",
       R"j("balls": [{"name": "rack", "position": [1, 0, 0]}], "bodies": [{"name": "w", DISC(0.2), "mass": 2}],
       "joints": [{"type": "hinge", "name": "A", "ends": [null, "w"]}, {"type": "slider", "name": "B", "ends": [null, "rack"], "axis": [0, 1, 0]}, {"type": "gear", "joints": ["A", "B"], "ratio": 0.2}],
       "measures": [{"name": "m", "formula": "rack.ay"}])j",
       1, -kGravity / 2},
      {"a load swings out of its pulley's plane",
       R"j("balls": [{"name": "a", "position": [0.5, -2, 0.8], "velocity": [0, 0, 0], "mass": 1.1}, {"name": "b", "position": [-0.4, -3, -0.5]}],
       "bodies": [{"name": "w", DISC(0.2)}, {"name": "v", "shape": {"type": "cylinder", "radius": 0.1, "height": 0.02}, "rotation": [70, 0, 0], "position": [-0.6, 0.1, 0.1]}],
       "joints": [{"type": "hinge", "ends": [null, "w"]}, {"type": "hinge", "ends": [null, "v"], "axis": [0, 0.3, 1]},
       {"type": "rope", "ends": ["a", "b"], "over": [{"object": "w", "radius": 0.2}, {"object": "v", "radius": 0.1, "axis": [0, 0.3, 1]}]}])j",
       2},
      {"a crane on a cart winds up a swinging load",
       R"j("contact": {"restitution": 0, "friction": 0.8}, "planes": [{"point": [0, -0.1, 0]}],
       "balls": [{"name": "load", "position": [0.3, 0.4, 0.1], "mass": 0.5}], "bodies": [{"name": "cart", "shape": {"type": "box", "width": 2, "height": 0.2, "depth": 1}, "mass": 20},
       {"name": "drum", DISC(0.1), "position": [0, 2, 0]}], "joints": [{"type": "hinge", "ends": ["cart", "drum"], "drive": "-100*(t - sin(t))"},
       {"type": "rope", "ends": ["load", "drum"], "wound": [null, {"radius": 0.1}]}])j",
       3},
      {"a ring slides on a washing line",
       R"j("balls": [{"name": "ring", "position": [0.5, -1, 0.2]}],
       "joints": [{"type": "rope", "ends": [null, null], "points": [[-1, 0, 0], [1, 0, 0]], "over": [{"object": "ring"}]}])j",
       4},
      {"a slack rope jerks its wheel",
       R"j("balls": [{"name": "a", "position": [0.2, -3, 0], "mass": 2}, {"name": "b", "position": [-0.2, -3, 0]}], "bodies": [{"name": "w", DISC(0.2), "mass": 2}],
       "joints": [{"type": "hinge", "ends": [null, "w"]}, {"type": "rope", "ends": ["a", "b"], "length": 7, "over": [{"object": "w", "radius": 0.2}]}],
       "measures": [{"name": "m", "formula": "a.vy"}])j",
       1, -kGravity / 4},
      {"a drive stops dead",
       R"j("balls": [{"name": "p"}, {"name": "b", "position": [0, -1, 0], "velocity": [1, 0, 0]}],
       "joints": [{"type": "slider", "ends": [null, "p"], "drive": "min(t, 0.3)"}, {"type": "rod", "ends": ["p", "b"]}],
       "measures": [{"name": "m", "formula": "b.y", "take": "max"}])j",
       1.5, 0.5 / kGravity - 1},
      {"a driven bat hits a ball",
       R"j("forces": [{"type": "gravity", "enabled": false}], "contact": {"restitution": 0.5}, "balls": [{"name": "bat"}, {"name": "b", "position": [1, 0, 0], "mass": 3}],
       "joints": [{"type": "slider", "ends": [null, "bat"], "drive": "2*t"}], "measures": [{"name": "m", "formula": "input"}])j",
       1, 3 * 3 * 2},
      {"a shaken table slips under a block",
       R"j("contact": {"restitution": 0, "friction": 0.3}, "bodies": [{"name": "t", "shape": {"type": "box", "width": 3, "height": 0.1}}, {"name": "k", "shape": {"type": "box", "height": 0.1, "depth": 0.2}, "position": [0, 0.1, 0]}],
       "joints": [{"type": "slider", "ends": [null, "t"], "drive": "0.1*(1 - cos(8*t))"}], "measures": [{"name": "m", "formula": "k.ax", "take": "max"}])j",
       2, 0.3 * kGravity},
      {"a torque reads another hinge",
       R"j("forces": [{"type": "gravity", "enabled": false}], "bodies": [{"name": "a", DISC(1), "mass": 2}, {"name": "b", DISC(1), "mass": 2, "position": [3, 0, 0],
       "forces": [{"type": "formula", "torque": [0, 0, "A.angle*deg"]}]}], "joints": [{"type": "hinge", "name": "A", "ends": [null, "a"], "torque": 6}],
       "measures": [{"name": "m", "formula": "b.angle*deg"}])j",
       3, 81.0 / 4},
      {"a formula pulls toward another ball",
       R"j("forces": [{"type": "gravity", "enabled": false}], "balls": [{"name": "lead", "position": [0, 1, 0], "velocity": [1, 0, 0]},
       {"name": "b", "forces": [{"type": "formula", "force": ["lead.x - x", 0, 0]}]}], "measures": [{"name": "lag", "formula": "lead.x - b.x"}, {"name": "m", "formula": "2*lag", "take": "max"}])j",
       3, 2},
  };
}

std::vector<Apparatus> surfaces_and_forces() {
  return {
      {"a ball rolls through the bottom of a bowl",
       R"j("contact": {"restitution": 0, "friction": 1}, "balls": [{"name": "b", "radius": 0.1, "position": [0.54, -0.72, 0]}],
       "surfaces": [{"profile": ["sin(s)", "-cos(s)"], "range": [0, 1.5], "sweep": "revolve"}], "measures": [{"name": "m", "formula": "b.speed", "take": "max"}])j",
       3, std::sqrt(10 * kGravity * 0.18 / 7)},
      {"a puck circles a cone",
       R"j("contact": {"restitution": 0}, "balls": [{"name": "b", "radius": 0.1, "position": [1, "=1 + 0.1*sqrt(2)", 0], "velocity": [0, 0, "=sqrt(9.8)"]}],
       "surfaces": [{"through": [[0, 0], [3, 3]], "sweep": "revolve"}], "measures": [{"name": "m", "formula": "b.x", "take": "period"}])j",
       6, 2 * kPi / std::sqrt(kGravity)},
      {"a wheel rolls in a valley",
       R"j("planar": true, "contact": {"restitution": 0, "friction": 1}, "bodies": [{"name": "b", DISC(0.1), "position": [0.54, -0.72, 0]}],
       "surfaces": [{"profile": ["s", "-sqrt(1 - s^2)"], "range": [-1, 1]}], "measures": [{"name": "m", "formula": "b.speed", "take": "max"}])j",
       3, std::sqrt(4 * kGravity * 0.18 / 3)},
      {"a puck leaves a ski jump",
       R"j("contact": {"restitution": 0}, "balls": [{"name": "b", "radius": 0.1, "position": [-0.9, 0, 0]}],
       "surfaces": [{"profile": ["sin(s)", "-cos(s)"], "range": [-2, "=pi/4"]}], "measures": [{"name": "m", "formula": "b.vx"}])j",
       2, std::sqrt(kGravity * 0.9 * std::sqrt(0.5))},
      {"a puck leaves a dome",
       R"j("contact": {"restitution": 0}, "balls": [{"name": "b", "radius": 0.1, "position": [0.66, 0.88, 0]}],
       "surfaces": [{"profile": ["sin(s)", "cos(s)"], "range": [0, 3], "sweep": "revolve"}], "measures": [{"name": "m", "formula": "b.vx"}])j",
       1, 1.6 / 3 * std::sqrt(kGravity * 0.88 * 2 / 3)},
      {"a ball bounces in a paraboloid",
       R"j("balls": [{"name": "b", "position": [0.5, 1, 0.1], "velocity": [0.3, 0, 1]}],
       "surfaces": [{"profile": ["s", "s^2"], "range": [-2, 2], "sweep": "revolve"}], "measures": [{"name": "m", "formula": "Ly"}])j",
       10, 0.1 * 0.3 - 0.5},
      {"a ball rolls off the side of a ramp",
       R"j("contact": {"restitution": 0.2, "friction": 0.5}, "balls": [{"name": "b", "position": [-0.8, 0.6, 0], "velocity": [0, 0, 0.3]}],
       "surfaces": [{"through": [[-1, 0.5], [0, 0], [1, 0.2], [2, 1]], "width": 0.6}])j",
       3},
      {"an upright cylinder bobs",
       R"j("forces": [{"type": "gravity"}, {"type": "liquid", "level": 1}], "bodies": [{"name": "b", "shape": {"type": "cylinder", "radius": 1, "height": 0.4}, "mass": "=200*pi", "position": [0, 1.05, 0]}],
       "measures": [{"name": "m", "formula": "b.vy", "take": "period"}])j",
       3, 2 * kPi * std::sqrt(0.2 / kGravity)},
      {"a stone sinks at its terminal speed",
       R"j("forces": [{"type": "gravity"}, {"type": "liquid", "drag": 8}], "bodies": [{"name": "b", "shape": {"type": "box"}, "mass": 250, "position": [0, 0.5, 0], "spin": [100, 0, 50]}],
       "measures": [{"name": "m", "formula": "b.vy"}])j",
       4, -kGravity / 16},
      {"round things tumble in water",
       R"j("forces": [{"type": "gravity"}, {"type": "liquid"}], "bodies": [{"shape": {"type": "capsule", "radius": 0.1, "height": 0.3}, "mass": 5, "rotation": [20, 0, 30]},
       {"shape": {"type": "torus", "radius": 0.3, "tube": 0.1}, "mass": 20, "rotation": [40, 0, 10], "position": [2, 0.1, 0]},
       {"shape": {"type": "cone", "radius": 0.2, "height": 0.4, "smooth": true}, "mass": 9, "rotation": [60, 0, 10], "position": [4, 0, 0]}])j",
       3},
      {"a rocket leaves a planet",
       R"j("forces": [{"type": "gravity", "enabled": false}, {"type": "gravitation"}], "balls": [{"mass": 100, "radius": 1},
       {"mass": 2, "position": [2, 0, 0], "velocity": [0, 5, 0], "spin": [0, 0, 40], "forces": [{"type": "rocket", "exhaust": [0, -10, 0], "rate": 0.5, "fuel": 1}]}])j",
       3},
      {"a rocket sledge overcomes friction",
       R"j("contact": {"restitution": 0, "friction": 0.5}, "planes": [{}], "bodies": [{"name": "b", "shape": {"type": "box", "height": 0.1}, "mass": 4, "position": [0, 0.05, 0],
       "forces": [{"type": "rocket", "exhaust": [-14.7, 0, 0], "rate": 1, "fuel": 3}]}], "measures": [{"name": "m", "formula": "b.vx"}])j",
       2.5, 14.7 * std::log(2) - 4.9 * 1.5},
  };
}

std::vector<Apparatus> all_apparatus() {
  std::vector<Apparatus> all = joints_and_formulas();
  std::ranges::move(surfaces_and_forces(), std::back_inserter(all));
  return all;
}

double energy_in_play(const Frame& frame) {
  return 1 + frame.totals.kinetic + frame.tally.dissipated + std::abs(frame.tally.input);
}

TEST(Apparatus, EachMeetsItsClosedFormAndClosesItsLedger) {
  for (const auto& [name, members, seconds, expected] : all_apparatus()) {
    SCOPED_TRACE(name);
    EXPECT_EQ(warnings_of(scene_of(members)), "");
    const Frame end = run(scene_of(members), seconds);
    EXPECT_NEAR(end.energy_error(), 0, 1e-6 * energy_in_play(end));
    if (expected) {
      EXPECT_NEAR(end.readings.back().value.value_or(kInfinity), *expected, 1e-6);
    }
  }
}

TEST(Apparatus, EachGoesOnFromASavedMomentAsItWouldHave) {
  for (const auto& [name, members, seconds, expected] : all_apparatus()) {
    SCOPED_TRACE(name);
    Scene moment = run(scene_of(members), 0.37 * seconds).scene;
    drop_formulas(moment);
    const std::string saved = text_of(in_file_form(moment));
    EXPECT_EQ(warnings_of(saved), "");
    const Scene resumed = run(saved, 0.13 * seconds).scene;
    const Scene unbroken = run(scene_of(members), 0.5 * seconds).scene;
    for (std::size_t i = 0; i < object_count(unbroken); ++i)
      EXPECT_TRUE(near(object_at(resumed, i).position, object_at(unbroken, i).position, 1e-6));
  }
}

// At the tip the contact has no one direction, so the ledger's bound is wider.
TEST(Apparatus, ABallSettlesInACone) {
  const Frame end = run(
      scene_of(
          R"("contact": {"restitution": 0.3, "friction": 0.3, "rolling_friction": 0.05, "twisting_friction": 0.1},
  "balls": [{"radius": 0.1, "position": [0.3, 0.7, 0], "velocity": [0, 0, 0.3]}], "surfaces": [{"through": [[0, 0], [1, 1]], "sweep": "revolve"}])"),
      9);
  EXPECT_TRUE(near(end.scene.balls[0].position, {0, 0.1 * std::sqrt(2), 0}, 2e-5));
  EXPECT_NEAR(end.energy_error(), 0, 1e-4 * energy_in_play(end));
}

TEST(Apparatus, ADriveThatCannotBeFollowedStopsTheRun) {
  const auto pushed = [](const std::string& drive, const std::string& joints,
                         const std::string& members) {
    return fmt::format(
        R"({{"balls": [{{"name": "b", "radius": 0.1}}], "joints": [{{"type": "slider", "name": "s", "ends": [null, "b"], "axis": [1, 0, 0], "drive": "{}"}}{}]{}}})",
        drive, joints, members);
  };
  for (
      const std::string& scene :
      {pushed("t", "", ""), pushed("t", "", R"(, "contact": {"restitution": 0, "friction": 0.5})"),
       pushed("t < 0.5 ? 0 : 0.3", "", ""),
       pushed(
           "t/2",
           R"(, {"type": "rope", "ends": [null, "b"], "points": [[-0.5, 0, 0], null], "length": 0.8})",
           ""),
       pushed("t/2",
              R"(, {"type": "track", "ends": [null, "b"], "through": [[-0.3, 0, 0], [0.3, 0, 0]]})",
              "")}) {
    try {
      run(scene, 1.5);
      ADD_FAILURE() << scene;
    } catch (const RunError& error) {
      EXPECT_TRUE(mentions(error.what(), {"/joints/0/drive", "cannot be followed"}));
    }
  }
}

TEST(Apparatus, ADrivenTableShakesWhatLiesOnItAndItsWorkIsInput) {
  for (const double restitution : {0.0, 0.9}) {
    const Frame end = run(
        fmt::format(
            R"j({{"forces": [{{"type": "gravity"}}], "box": {{"size": [0.62, 3, 0.62]}}, "contact": {{"restitution": {}, "friction": 0.3}},
    "bodies": [{{"name": "t", "shape": {{"type": "box", "width": 0.6, "height": 0.1, "depth": 0.6}}, "position": [0, -1, 0]}}], "balls": [{{"position": [0, -0.8, 0]}}, {{"position": [0.03, -0.6, 0]}}],
    "joints": [{{"type": "slider", "ends": [null, "t"], "axis": [0, 1, 0], "drive": "0.03*sin(25*t)"}}]}})j",
            restitution),
        3);
    EXPECT_GT(end.tally.input, 1);
    EXPECT_NEAR(end.energy_error(), 0, 1e-6);
  }
}

TEST(Apparatus, WhatCannotBeIsRefusedWithItsPlace) {
  const auto error_with = [](const std::string& joints) {
    return error_of(scene_of(
        R"("balls": [{"name": "b", "position": [0.1, 0, 0]}], "bodies": [{"name": "w", DISC(0.02), "position": [0, 0.1, 0]}], "joints": [)" +
        joints + "]"));
  };
  const auto track = [&](const std::string& fields) {
    return error_with(R"({"type": "track", "ends": [null, "b"], )" + fields + "}");
  };
  EXPECT_TRUE(mentions(track(R"j("path": ["s", "abs(s - 0.3)", 0])j"),
                       {"/joints/0/path", "kink at s = 0.3"}));
  EXPECT_TRUE(
      mentions(track(R"j("path": ["s", "s > 0.5", 0])j"), {"/joints/0/path", "gap at s = 0.5"}));
  EXPECT_TRUE(mentions(track(R"j("path": ["s^2", "s^3", 0], "range": [-1, 2])j"),
                       {"/joints/0/path", "kink"}));
  EXPECT_TRUE(mentions(track(R"j("path": ["s", "sqrt(0.5 - s)", 0])j"),
                       {"/joints/0/path", "no finite value"}));
  EXPECT_TRUE(mentions(track(R"j("path": ["s", "0", 0], "closed": true)j"),
                       {"/joints/0/path", "does not come back"}));
  EXPECT_TRUE(mentions(track(R"j("path": ["s", "t", 0])j"), {"/joints/0/path/1", "\"t\""}));
  EXPECT_TRUE(mentions(track(R"j("through": [[0, 0, 0], [0, 0, 0]])j"),
                       {"/joints/0/through", "two different points"}));
  EXPECT_TRUE(mentions(
      error_with(
          R"({"type": "rope", "ends": [null, "b"], "points": [[-1, 0, 0], null], "over": [{"object": "w", "radius": 0.5}]})"),
      {"/joints/0/over/0", "within this wheel"}));
  EXPECT_TRUE(mentions(error_with(R"({"type": "gear", "joints": ["A", "B"]})"),
                       {"/joints/0/joints/0", "no hinge or slider"}));
  EXPECT_TRUE(mentions(error_with(R"({"type": "hinge", "ends": [null, "w"], "torque": "c.x"})"),
                       {"/joints/0/torque", "\"c\""}));
  EXPECT_TRUE(mentions(error_with(R"({"type": "hinge", "ends": [null, "w"], "drive": "b.x"})"),
                       {"/joints/0/drive", "b.x"}));
}

TEST(Apparatus, AFormulaWithNoValueStopsTheRunAtItsPlace) {
  for (const std::string field : {"force", "drive"}) {
    Simulation simulation(
        *draft_of(
             falling(fmt::format(
                 R"j("balls": [{{"name": "b"}}], "joints": [{{"type": "slider", "ends": [null, "b"], "{}": "t < 0.5 ? 0 : sqrt(-t)"}}])j",
                 field)))
             .now);
    try {
      simulation.advance(1);
      ADD_FAILURE() << field;
    } catch (const RunError& error) {
      EXPECT_TRUE(mentions(error.what(), {"/joints/0/" + field, "NaN"}));
    }
  }
}

TEST(Apparatus, AFormulasDerivativesMatchItsDifferences) {
  constexpr std::array<std::string_view, 1> kVariable{"s"};
  constexpr double kStep = 1e-4;
  for (const char* text : {"-sin(s)*cos(2*s)/tan(s)", "asin(s) + acos(s^2) - atan(3*s)",
                           "exp(s)^s + ln(s)*log10(s) - log2(s)", "sinh(s)*cosh(s) + tanh(s)",
                           "sqrt(s) + cbrt(-s) + pow(s, -2.5)", "atan2(s, 1 - s^2) + hypot(s, 2)",
                           "mod(7*s^2, 1 + s) + abs(-s^3) + floor(9*s)",
                           "min(s^2, s, 3) + max(+s, 0)", "s > 0.2 ? (s < 0.3 ? 0 : s^3) : 1"}) {
    const Formula formula(text, kVariable, "");
    const auto at = [&](double s) { return formula(std::array{s}); };
    const auto [value, first, second] = formula.with_derivatives(0.6);
    EXPECT_EQ(value, at(0.6)) << text;
    EXPECT_NEAR(first, (at(0.6 + kStep) - at(0.6 - kStep)) / (2 * kStep), 1e-5) << text;
    EXPECT_NEAR(second, (at(0.6 + kStep) - 2 * value + at(0.6 - kStep)) / squared(kStep), 1e-4)
        << text;
  }
}

TEST(Apparatus, AForceWithAPoleStopsTheRunAndOneThatJumpsDoesNot) {
  for (const std::string force : {"-1/x", "tan(t)", "-sign(x)/x^2", "-1/(x - 0.2)^2",
                                  "1/(1.01 - t)", "-sign(x) - 0.5*sign(vx)"}) {
    Simulation simulation(
        *draft_of(
             fmt::format(
                 R"j({{"box": {{"walls": "none"}}, "balls": [{{"position": [0.5, 0, 0]}}], "forces": [{{"type": "formula", "force": ["{}", 0, 0]}}]}})j",
                 force))
             .now);
    if (force.starts_with("-sign(x) "))
      EXPECT_NO_THROW(simulation.advance(3));
    else
      EXPECT_THROW(simulation.advance(3), RunError) << force;
  }
}

// The block floats with a third of its height in the water and the rest in the oil.
TEST(Apparatus, LiquidsLieInLayersAndWeighUnderAnObjectsOwnGravity) {
  const std::string block =
      R"("shape": {"type": "box", "width": 1, "height": 0.3, "depth": 1}, "mass": 260)";
  const std::string liquids =
      R"({"type": "liquid", "density": 800, "level": 1, "drag": 9}, {"type": "liquid", "drag": 6})";
  const std::string gravity = R"({"type": "gravity"})";
  for (const bool is_own : {false, true}) {
    const Frame end = run(
        fmt::format(
            R"({{"box": {{"walls": "none"}}, "forces": [{}, {}], "bodies": [{{{}, "forces": [{}]}}]}})",
            liquids, is_own ? "" : gravity, block, is_own ? gravity : ""),
        40);
    EXPECT_NEAR(end.scene.bodies[0].position.y, 0.05, 1e-5) << is_own;
    EXPECT_NEAR(end.energy_error(), 0, 1e-6) << is_own;
  }
}

TEST(Apparatus, ARopeThatCrossesItselfIsPointedOut) {
  const auto warnings_with = [](int turn) {
    return warnings_of(scene_of(fmt::format(
        R"("bodies": [{{"name": "w", DISC(0.2), "locked": true}}], "balls": [{{"name": "a", "position": [-0.2, -1, 0]}}, {{"name": "b", "position": [0.2, -1, 0]}}],
        "joints": [{{"type": "rope", "ends": ["a", "b"], "over": [{{"object": "w", "radius": 0.2, "axis": [0, 0, {}]}}]}}])",
        turn)));
  };
  EXPECT_TRUE(
      mentions(warnings_with(1), {"/joints/0/over/0/axis", "crosses itself", "[0, 0, -1]"}));
  EXPECT_EQ(warnings_with(-1), "");
}

}  // namespace
}  // namespace carom
