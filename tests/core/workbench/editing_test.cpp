#include "core/workbench/editing.hpp"

#include "core/workbench/recovery.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

const char* const kChain = R"({"balls": [{"position": [-0.5, 0, 0]}, {}, {"position": [0.5, 0, 0]}],
  "bodies": [{"position": [0, 0.6, 0]}], "links": [{"ends": [0, 1]}, {"ends": [1, 2]}]})";

TEST(Editing, WhateverTheOutlineListsCanBeDeleted) {
  const auto bench =
      bench_with(R"({"counters": [{"name": "n"}], "prototypes": [{"type": "ball", "name": "p"}],
    "rules": [{"type": "timer"}], "controls": [{"key": "x"}], "banners": [{}]})");
  for (const std::string list : {"/counters", "/prototypes", "/rules", "/controls", "/banners"}) {
    bench->document().selection = Selection::of_parts({list + "/0"});
    press(*bench, "Ctrl+Delete");
    EXPECT_EQ(bench->document().editable(list)->size(), 0) << list;
  }
}

TEST(Editing, ARenamedParameterIsRenamedInEveryListOfForces) {
  const std::string forces = R"("forces": [{"type": "formula", "force": ["-k*x", "0", "0"]}])";
  const auto bench = bench_with(R"({"parameters": [{"name": "k"}], "balls": [{"name": "a", )" +
                                forces + R"(}], "prototypes": [{"type": "ball", "name": "p", )" +
                                forces + R"(}], "controls": [{"target": "a", )" + forces + "}]}");
  ASSERT_TRUE(bench->edit({"", {Edit::set("/parameters/0/name", std::string("c"))}}));
  EXPECT_EQ(text_of(bench->scene()).find("-k*x"), std::string::npos);
  EXPECT_TRUE(mentions(text_of(bench->scene()), {"-c*x"}));
}

TEST(Editing, CopyAndPasteKeepTheLinksWithinTheSelection) {
  const auto bench = bench_with(kChain);
  bench->document().selection = Selection({with_id(1), with_id(2), with_id(3)});
  paste_text(*bench, copied_text(bench->document()));
  const Scene& scene = bench->scene();
  ASSERT_EQ(scene.links.size(), 3);
  EXPECT_EQ(scene.links[2].ends, (std::array{with_id(4), with_id(5)}));
  EXPECT_EQ(scene.bodies.size(), 2);
  EXPECT_EQ(bench->document().selection.ids(), (ObjectRefs{with_id(4), with_id(5), with_id(6)}));
  EXPECT_TRUE(near(scene.balls[4].position - scene.balls[3].position, {0.5, 0, 0}));
  EXPECT_TRUE(bench->take_notices().empty());
  EXPECT_EQ(text_of(scene), text_of((press(*bench, "F7"), bench->scene())));
}

TEST(Editing, ACopyThatSpansTheBoxKeepsItsShapeAndItsFooting) {
  const auto bench = bench_with(
      R"({"balls": [{"position": [0, 0.95, 0]}, {"position": [-0.95, 0, 0]}], "links": [{"ends": [0, 1]}], "bodies": [{"position": [0.75, -0.75, 0], "shape": {"type": "box", "depth": 0.1}}]})");
  press(*bench, "Ctrl+a Ctrl+d");
  ASSERT_EQ(bench->scene().bodies.size(), 2);
  EXPECT_TRUE(
      near(bench->scene().bodies[1].position - bench->scene().balls[3].position, {1.7, -0.75, 0}));
  EXPECT_TRUE(bench->take_notices().empty());
}

TEST(Editing, BadTextOnTheClipboardChangesNothing) {
  const auto bench = bench_with(kChain);
  for (const char* text : {"hello", "{}", R"({"balls": [{"radius": -1}]})",
                           R"({"balls": [{}], "links": [{"ends": [0, 5]}]})"}) {
    EXPECT_FALSE(bench->attempt([&] { paste_text(*bench, text); }));
    EXPECT_TRUE(mentions(message_of(bench->take_notices().at(0).diagnostic), {"clipboard"}));
  }
  EXPECT_FALSE(bench->document().undo_label());
}

TEST(Editing, DeletingManyIsOneStepAndMendsTheLinks) {
  const auto bench = bench_with(kChain);
  bench->document().selection = Selection({with_id(0), with_id(3)});
  press(*bench, "Delete");
  ASSERT_EQ(bench->scene().links.size(), 1);
  EXPECT_EQ(bench->scene().links[0].ends, (std::array{with_id(1), with_id(2)}));
  EXPECT_EQ(object_count(bench->document().draft().opening), 2);
  press(*bench, "Ctrl+z");
  EXPECT_EQ(object_count(bench->scene()), 4);
}

TEST(Editing, EverythingInTheAddMenuFitsABoxOrOpenSpaceAndRuns) {
  for (
      const char* scene :
      {R"({"balls": [{"position": [0.9, 0.9, 0.9]}]})",
       R"({"box": {"walls": "none"}, "camera": {"eye": [0, 10, 40], "target": [0, 10, 0]}, "balls": [{"position": [9, 19, 9]}]})"}) {
    for (const Command& command : placing_commands()) {
      if (command.id.starts_with("tool-")) continue;
      const auto bench = bench_with(scene);
      bench->document().selection.select(with_id(0));
      bench->run(command);
      EXPECT_TRUE(bench->document().undo_label()) << command.id;
      bench->document().seek(0.01);
      EXPECT_FALSE(bench->document().frame().fault || bench->document().frame().warning)
          << command.id;
      for (const Notice& notice : bench->take_notices())
        ADD_FAILURE() << command.id << ": " << message_of(notice.diagnostic);
    }
  }
}

TEST(Editing, TheCameraFramesFollowsAndTakesAxisViews) {
  const auto bench = bench_with(R"({"balls": [{"velocity": [0.5, 0, 0]}]})");
  bench->document().selection.select(with_id(0));
  press(*bench, "Ctrl+f Ctrl+9 Ctrl+Shift+f");
  bench->tick(1);
  bench->tick(0);
  const Camera& camera = bench->document().camera;
  EXPECT_TRUE(near(camera.target, {0.5, 0, 0}));
  EXPECT_TRUE(near(basis_of(camera).forward, {0, -1, 0}, 1e-6));
  EXPECT_TRUE(near(basis_of(camera).right, {1, 0, 0}, 1e-6));
  EXPECT_LT(distance(camera.eye, camera.target), 0.5);
}

TEST(Recovery, OffersOnlyWhatADeadProgramLeft) {
  const ScratchFolder config;
  const auto bench = bench_with("viewer");
  press(*bench, "+");
  {
    Recovery living(config.path());
    ASSERT_TRUE(living.keep_now(*bench));
    EXPECT_TRUE(Recovery(config.path()).find_orphans().empty());
    const FilePath own = list_folder(config.path() / "recovery").entries.at(0);
    make_folders(config.path() / "left");
    for (const FilePath& file : list_folder(own).entries)
      if (file.filename() != "lock")  // which Windows does not let be read
        write_file(config.path() / "left" / file.filename(), read_file(file));
  }
  EXPECT_TRUE(std::filesystem::is_empty(config.path() / "recovery"));
  std::filesystem::rename(config.path() / "left", config.path() / "recovery" / "left");
  const std::vector<OrphanedCopy> orphans = Recovery(config.path()).find_orphans();
  ASSERT_EQ(orphans.size(), 1);
  EXPECT_EQ(draft_of(read_file(orphans[0].copy)).now->scene.balls.size(), 17);
}

}  // namespace

}  // namespace carom
