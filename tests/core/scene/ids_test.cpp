#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

using Ids = std::vector<std::uint32_t>;

Ids ids_in(const Scene& scene) {
  Ids ids;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    ids.push_back(id_of(object_at(scene, i).id));
  return ids;
}

std::string saved_text(const Draft& draft) {
  return scene_text(view_of(to_file(draft)));
}

TEST(Ids, DefaultToThePlaceAndAreThenNotSaved) {
  const Draft draft = draft_of(
      R"({"balls": [{}], "bodies": [{"position": [0.6, 0, 0]}], "make": [{"type": "bodies", "count": 1}, {"type": "gas", "count": 2}]})");
  EXPECT_EQ(ids_in(draft.now->scene), (Ids{0, 1, 2, 3, 4}));
  EXPECT_EQ(saved_text(draft).find("id\":"), std::string::npos);
  EXPECT_TRUE(mentions(saved_text(draft), {"\"version\": 3"}));
}

TEST(Ids, StatedInAnyOrderKeepTheListsAndTheirIndices) {
  const Draft draft = draft_of(
      R"({"balls": [{"id": 9}, {"position": [0.5, 0, 0]}, {"id": 1, "position": [0, 0.25, 0], "forces": [{"type": "tractor", "list": "bodies", "target": 0}]}],
    "bodies": [{"id": 5, "position": [-0.6, 0, 0]}], "links": [{"ends": [0, 2]}]})");
  const Scene& scene = draft.now->scene;
  EXPECT_EQ(ids_in(scene), (Ids{9, 10, 1, 5}));
  EXPECT_EQ(scene.links[0].ends, (std::array{with_id(9), with_id(1)}));
  EXPECT_EQ(scene.links[0].relaxed, 0.25);
  EXPECT_EQ(std::get<Tractor>(scene.balls[2].forces[0]).target, with_id(5));
  EXPECT_TRUE(
      mentions(saved_text(draft), {R"("ends": [0, 2])", R"("list": "bodies", "target": 0)"}));
  EXPECT_EQ(saved_text(draft_of(saved_text(draft))), saved_text(draft));
}

TEST(Ids, ThatClashOrRunOutAreRefused) {
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{"id": 3}], "bodies": [{"id": 3}]})"),
                       {"/bodies/0/id: ", "/balls/0"}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{"id": -1}]})"), {"/balls/0/id: "}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{}, {"id": 0}, {"id": 2e9}]})"), {"limit"}));
}

TEST(Ids, ARecipeThatHasOutgrownItsOwnTakesNewOnes) {
  EXPECT_EQ(
      ids_in(draft_of(
                 R"({"balls": [{"id": 2}], "make": [{"type": "gas", "count": 3, "first_id": 0}]})")
                 .now->scene),
      (Ids{2, 4, 5, 6}));
}

TEST(Ids, InFormatOneAreStrayMembersWhereverTheVersionStands) {
  for (const std::string file : {R"({"version": 1, "balls": [{"id": "cue"}]})",
                                 R"({"balls": [{"id": "cue"}], "Version": "1"})"}) {
    EXPECT_TRUE(mentions(warnings_of(file), {"/balls/0/id: unknown field"}));
    const std::string saved = saved_text(draft_of(file));
    EXPECT_TRUE(mentions(saved, {R"("id_v1": "cue")"}));
    EXPECT_EQ(ids_in(draft_of(saved).now->scene), Ids{0});
  }
}

TEST(Ids, AGlideFollowsItsBallAsOthersComeAndGo) {
  const auto bench = bench_with(
      R"({"lab": "viewer", "make": [{"type": "gas", "count": 4}], "glide": {"ball": 3}})");
  press(*bench, "+ -");
  EXPECT_EQ(bench->scene().glide.value().ball, with_id(3));
  EXPECT_TRUE(near(run(bench->document().frame(), 0.25).scene.balls[3].position, Vec3(0)));
  press(*bench, "-");
  EXPECT_FALSE(bench->scene().glide);
}

TEST(Ids, ReferencesFollowARecipeWhoseCountChanges) {
  const auto bench = bench_with(R"({"make": [{"type": "gas", "count": 4}], "head": 2})");
  ASSERT_TRUE(bench->edit({"", {Edit::set("/make/0/count", 6)}}));
  EXPECT_EQ(index_of(bench->scene(), bench->scene().head.value()), 2);
  EXPECT_FALSE(bench->edit({"", {Edit::set("/make/0/count", 2)}}));
}

TEST(Ids, SurviveASaveAfterAnyEdits) {
  for_all(40, [] {
    const auto bench = bench_with(
        R"({"balls": [{}, {"position": [0.3, 0, 0]}], "links": [{}], "bodies": [{"position": [0, 0.7, 0]}],
       "make": [{"type": "gas", "count": 3}, {"type": "bodies", "count": 2}]})");
    for (int edits = any::integer(1, 6); edits > 0 && object_count(bench->scene()) > 0; --edits) {
      const Scene& scene = bench->scene();
      bench->document().selection.select(
          object_at(scene, any::integer(0, static_cast<int>(object_count(scene)) - 1)).id);
      press(*bench, std::array{"+", "Delete", "Ctrl+d"}[any::integer(0, 2)]);
    }
    const Draft& before = bench->document().draft();
    const Draft after = draft_of(saved_text(before));
    require(ids_in(after.now->scene) == ids_in(before.now->scene), "the same ids now");
    require(ids_in(after.opening) == ids_in(before.opening), "the same ids at the start");
    require(saved_text(after) == saved_text(before), "the same file");
  });
}

}  // namespace
}  // namespace carom
