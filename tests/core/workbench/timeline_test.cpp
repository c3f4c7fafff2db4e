#include <fmt/format.h>

#include <map>
#include <set>

#include "core/workbench/lab.hpp"
#include "core/workbench/player.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// All that a frame says of the motion, to the bit.
std::string state_text(const Frame& frame) {
  return text_of(frame.scene) + fmt::format("{} {} {} {}", frame.tally.pair_impacts,
                                            frame.tally.wall_impacts, frame.tally.dissipated,
                                            frame.tally.input);
}

struct LabRun {
  const char* scene;
  std::array<const char*, 3> commands;
};

class Rewinding : public testing::TestWithParam<LabRun> {
 protected:
  /// Plays in uneven steps with an edit now and then, and keeps what each moment showed.
  void play_with_edits(const Runner::Settings& settings) {
    bench_ = std::make_unique<Workbench>(all_labs(), settings);
    bench_->open(draft_of(GetParam().scene), std::nullopt);
    for (int step = 1; step <= 20; ++step) {
      go_to(0.031 * step + 0.0007 * step * step);
      if (step % 6 == 0) bench_->run(bench_->command(GetParam().commands[step / 6 - 1]));
      shown_[document().scene().time] = state_text(document().frame());
    }
    ASSERT_EQ(segments_of(document().timeline()).size(), 4);
  }

  void go_to(double time) {
    document().seek(time);
    while (document().is_busy()) document().play(0);
  }

  void expect_every_moment_again() {
    for (auto moment = shown_.rbegin(); moment != shown_.rend(); ++moment) {
      go_to(moment->first);
      ASSERT_TRUE(state_text(document().frame()) == moment->second)
          << "going back to " << moment->first;
    }
    for (const auto& [time, state] : shown_) {
      go_to(time);
      ASSERT_TRUE(state_text(document().frame()) == state) << "playing on to " << time;
    }
  }

  Document& document() { return bench_->document(); }

  std::unique_ptr<Workbench> bench_;     // NOLINT(readability-identifier-naming)
  std::map<double, std::string> shown_;  // NOLINT(readability-identifier-naming)
};

TEST_P(Rewinding, GivesTheSameBitsAcrossEditsOnAThread) {
  play_with_edits({Runner::Mode::Threaded});
  expect_every_moment_again();
}

TEST_P(Rewinding, GivesTheSameBitsInSlices) {
  play_with_edits({Runner::Mode::Sliced});
  expect_every_moment_again();
}

TEST_P(Rewinding, NeedsNoSnapshotsAndSurvivesUndoAndRedo) {
  play_with_edits({Runner::Mode::Inline, 0});
  while (document().undo_label()) document().undo();
  go_to(0.7);
  while (document().redo_label()) document().redo();
  expect_every_moment_again();
}

INSTANTIATE_TEST_SUITE_P(
    Labs, Rewinding,
    testing::Values(LabRun{"viewer", {"add-ball", "remove-ball", "add-ball"}},
                    LabRun{"collisions", {"add-cone", "add-box", "place-gravity"}},
                    LabRun{"forces", {"turn-left", "add-ball", "well"}},
                    LabRun{"beads", {"lock-tail", "spin", "gravity"}},
                    LabRun{"mobile", {"spin", "add-row", "clockwise"}},
                    LabRun{"sandbox", {"place-ball", "place-well", "add-ball"}}),
    [](const auto& each) { return std::string(each.param.scene); });

TEST(Timeline, AnEditInThePastBranchesAndUndoBringsTheFutureBack) {
  const auto bench = bench_with("viewer");
  Document& document = bench->document();
  document.seek(2);
  press(*bench, "+");
  document.seek(3);
  const std::string future = state_text(document.frame());
  document.seek(1);
  EXPECT_EQ(bench->scene().balls.size(), 16);
  EXPECT_EQ(document.span().high, 3);
  press(*bench, "-");
  EXPECT_TRUE(mentions(message_of(bench->take_notices().at(0).diagnostic), {"branches"}));
  EXPECT_EQ(document.span().high, 1);
  document.seek(3);
  EXPECT_EQ(bench->scene().balls.size(), 15);
  EXPECT_EQ(document.draft().opening.balls.size(), 15);
  document.undo();
  document.seek(3);
  EXPECT_EQ(state_text(document.frame()), future);
}

TEST(Timeline, ALookAppliesToEveryMoment) {
  const auto bench = bench_with("viewer");
  bench->document().seek(1);
  press(*bench, "+");
  bench->document().seek(2);
  bench->edit({"Colour", {Edit::set("/balls/3/color", Vec3(1, 0, 1))}});
  for (const double time : {0.5, 1.5}) {
    bench->document().seek(time);
    EXPECT_EQ(bench->scene().balls[3].color, Vec3(1, 0, 1));
  }
}

TEST(Timeline, SnapshotsKeepToTheirBudgetAndShortenTheWayBack) {
  const Draft draft = draft_of(R"({"make": [{"type": "gas", "count": 500}]})");
  const std::size_t budget = 4 * Simulation(*draft.now).bytes();
  Player player(budget);
  player.follow(new_timeline(draft), draft.now);
  const auto calls_to = [&](double time) {
    int calls = 1;
    while (!player.go_to(time, 500)) ++calls;
    return calls;
  };
  const int whole = calls_to(20);
  EXPECT_GT(player.snapshot_bytes(), budget / 2);
  EXPECT_LE(player.snapshot_bytes(), budget);
  EXPECT_LT(calls_to(19), whole / 2);
  EXPECT_EQ(state_text(player.frame()), state_text(run(*draft.now, 19)));
}

TEST(Timeline, NextAndPreviousCollisionLandJustAfterEach) {
  for (const char* solver : {"events", "steps"}) {
    const auto bench = bench_with(fmt::format(
        R"({{"solver": "{}", "balls": [{{"position": [-0.55, 0, 0], "velocity": [1, 0, 0]}}, {{}}]}})",
        solver));
    press(*bench, "F10");
    EXPECT_NEAR(bench->scene().time, 0.45, 1e-9);
    EXPECT_TRUE(near(bench->scene().balls[1].velocity, {1, 0, 0}));
    press(*bench, "F10 F10");
    EXPECT_NEAR(bench->scene().time, 0.45 + 2 * 0.95, 1e-9);
    press(*bench, "Shift+F10");
    EXPECT_NEAR(bench->scene().time, 0.45 + 0.95, 1e-9);
    EXPECT_TRUE(near(bench->scene().balls[1].velocity, {-1, 0, 0}));
    press(*bench, "Shift+F10 Shift+F10");
    EXPECT_EQ(bench->scene().time, 0);
  }
}

TEST(Timeline, WithNoCollisionAheadTimeStaysAndAWarningSaysSo) {
  const auto bench = bench_with(R"({"balls": [{}]})");
  press(*bench, "F10");
  EXPECT_EQ(bench->scene().time, 0);
  EXPECT_TRUE(mentions(bench->document().frame().warning.value().cause, {"No collision"}));
}

TEST(Keys, NoLabsKeyClashesWithTheWorkbenchsOrItsOwn) {
  for (const Lab& lab : all_labs()) {
    std::set<std::string> keys;
    std::set<std::string> ids;
    for (const std::vector<Command>& table : {lab.commands, workbench_commands(all_labs())}) {
      for (const Command& command : table) {
        EXPECT_TRUE(ids.insert(command.id).second) << command.id;
        for (const Key key : command.keys)
          EXPECT_TRUE(keys.insert(key_name(key)).second) << command.id;
      }
    }
  }
}

}  // namespace

}  // namespace carom
