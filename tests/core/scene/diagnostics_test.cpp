#include "core/scene/described.hpp"
#include "core/scene/names.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Diagnostic refusal_of(const std::string& json) {
  try {
    draft_of(json);
  } catch (const InputError& error) {
    return error.diagnostic();
  }
  return {};
}

TEST(Diagnostics, HoldTheirPlaceKindCauseAndRemedyApart) {
  const Diagnostic small = refusal_of(R"({"balls": [{}, {"radius": -1}]})");
  EXPECT_EQ(small, (Diagnostic{at_pointer("/balls/1/radius"), Problem::Value, "-1 is too small",
                               "use at least 1e-18 m"}));
  EXPECT_EQ(message_of(small.within("a.json")),
            "a.json: /balls/1/radius: -1 is too small; use at least 1e-18 m");
  const Diagnostic cut = refusal_of("{\n\"balls\": [");
  EXPECT_EQ(cut.place, at_line(2));
  EXPECT_EQ(cut.kind, Problem::Syntax);
}

TEST(Diagnostics, TheWindowNamesEveryPointerByItsLabel) {
  const Scene scene = draft_of(R"({"balls": [{}]})").now->scene;
  const Diagnostic large = refusal_of(R"({"balls": [{"radius": 50}]})");
  EXPECT_TRUE(mentions(message_of(large), {"/balls/0/radius: ", "/box/size"}));
  EXPECT_TRUE(mentions(labelled_message(scene, large),
                       {"Ball 0 › Radius: ", "or World box › Size larger"}));
  EXPECT_EQ(labelled_message(scene, large.within("b.json")), "b.json: " + message_of(large));
}

}  // namespace
}  // namespace carom
