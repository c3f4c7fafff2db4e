#include <gtest/gtest.h>

#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/workbench/editing.hpp"
#include "tests/support/mechanisms.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

void drag_ball(Workbench& bench, std::size_t index, const Vec3& to) {
  Scene moved{.balls = {bench.scene().balls[index]}};
  moved.balls.edit()[0].position = to;
  bench.edit(motion_change(bench, moved, "Drag"));
}

TEST(JointEditing, DeletingAnObjectTakesItsJointsAndUndoBringsThemBack) {
  const auto bench = bench_with(falling(kDoublePendulum));
  const std::string before = text_of(bench->scene());
  bench->document().selection.select(with_id(1));
  press(*bench, "Delete");
  EXPECT_EQ(bench->scene().joints.size(), 1);
  press(*bench, "Ctrl+z");
  EXPECT_EQ(text_of(bench->scene()), before);
}

TEST(JointEditing, ADragPosesTheMechanismAsFarAsItReaches) {
  const auto bench = bench_with(falling(kDoublePendulum));
  drag_ball(*bench, 1, {1, -1, 0});
  EXPECT_TRUE(near(bench->scene().balls[1].position, {1, -1, 0}, 1e-4));
  drag_ball(*bench, 1, {0, -5, 0});
  EXPECT_TRUE(near(bench->scene().balls[1].position, {0, -2, 0}, 0.02));
  for (const Joint& rod : bench->scene().joints)
    EXPECT_NEAR(length_of(rod, bench->scene()), 1, 1e-9);
  EXPECT_TRUE(bench->take_notices().empty());
  EXPECT_EQ(bench->document().draft().start.balls[1].position, bench->scene().balls[1].position);
}

TEST(JointEditing, ACopyBringsItsJointsAndItsFixedPointsAlong) {
  const auto bench = bench_with(falling(kDoublePendulum));
  press(*bench, "Ctrl+a");
  paste_text(*bench, copied_text(bench->document()));
  const Scene& scene = bench->scene();
  ASSERT_EQ(scene.joints.size(), 4);
  EXPECT_TRUE(near(anchors_of(scene.joints[2], scene)[0], scene.balls[2].position - Vec3(1, 0, 0)));
  EXPECT_EQ(ends_of(scene.joints[3], scene), (JointEnds{2, 3}));
  EXPECT_TRUE(bench->take_notices().empty());
}

TEST(JointEditing, OneMadeUnderWayHoldsTheSamePlaceOfItsBodyAtTheStart) {
  const auto bench =
      bench_with(R"({"box": {"walls": "none"}, "bodies": [{"velocity": [1, 0, 0]}]})");
  bench->document().seek(2);
  bench->edit(
      {"Add",
       {Edit::append("/joints", Joint(SpringJoint{{{{std::nullopt, NamedRef{"", with_id(0)}}},
                                                   {Vec3(2, 3, 0), Vec3(2, 0.25, 0)}}}))}});
  press(*bench, "F7");
  EXPECT_TRUE(near(anchors_of(bench->scene().joints[0], bench->scene())[1], {0, 0.25, 0}));
}

TEST(JointEditing, RenamingAnEndKeepsTheJoint) {
  const auto bench = bench_with(falling(kDoublePendulum));
  bench->edit({"Rename", {Edit::set("/balls/0/name", std::string("elbow"))}});
  const std::string saved = scene_text(view_of(bench->document().as_file()));
  EXPECT_TRUE(mentions(saved, {R"(["elbow", "b"])"}));
  EXPECT_EQ(error_of(saved), "");
}

}  // namespace
}  // namespace carom
