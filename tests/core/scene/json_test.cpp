#include "core/io/scene_files.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/schema.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/workbench/lab.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

constexpr std::string_view kClean = R"({"balls": [{"position": [0.25, 0, 0]}]})";

std::string as_utf16(std::string_view ascii, bool big_endian) {
  std::string bytes;
  for (const char c : ascii) bytes += big_endian ? std::string{0, c} : std::string{c, 0};
  return bytes;
}

TEST(Reading, AFileAsPeopleSaveItReadsLikeACleanOne) {
  const std::string clean(kClean);
  const std::vector<std::string> files{
      "\xEF\xBB\xBF{\"balls\":\r\n[{\"position\": [0.25, 0, 0]}]}\r\n",
      "\xFF\xFE" + as_utf16(clean, false),
      "\xFE\xFF" + as_utf16(clean, true),
      as_utf16(clean, false),
      "// caf\xE9\r{\"balls\": [{\"position\": [0.25, 0, 0,], /* ] */},],}",
      "```json\n" + clean + "\n```\n",
      R"({"Balls": [{"POSITION": [" 0.25 ", "+0", 0], "locked": "False", "radius": null}], "lab": "Sandbox"})",
      "{\xC2\xA0" + clean.substr(1)};
  for (const std::string& file : files) {
    EXPECT_EQ(text_of(draft_of(file).now->scene), text_of(draft_of(clean).now->scene)) << file;
    EXPECT_EQ(warnings_of(file), "");
  }
}

TEST(Reading, CommentMarksInsideTextStayText) {
  EXPECT_EQ(draft_of(R"({"description": "a // b /* c */ \" ,] # é"})").now->scene.description,
            "a // b /* c */ \" ,] # é");
}

TEST(Reading, AnErrorNamesItsPlaceAndCause) {
  EXPECT_TRUE(mentions(error_of(" \n"), {"empty"}));
  EXPECT_TRUE(mentions(error_of("{\n \"balls\": [\n  {\"position\": [0 0 0]}\n ]\n}"), {"line 3"}));
  EXPECT_TRUE(mentions(error_of("{\n\"balls\": ["), {"line 2", "ends too soon"}));
  EXPECT_TRUE(mentions(error_of("{\"balls\": " + std::string(100, '[')), {"nesting", "64"}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{"position": [0,25, 0, 0]}]})"),
                       {"/balls/0/position:", "3 numbers"}));
  EXPECT_TRUE(mentions(error_of(R"({"balls": [{}, {"position": [0, 0]}]})"),
                       {"/balls/1/position:", "found 2"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"balls": [{"radius": -1}]})"), {"/balls/0/radius:", "at least"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"balls": [{"radius": 1.5}]})"), {"/balls/0/radius:", "does not fit"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"balls": [{"mass": "NaN"}]})"), {"/balls/0/mass:", "a number"}));
  EXPECT_TRUE(mentions(error_of(R"({"time_step": 0})"), {"/time_step:"}));
  EXPECT_TRUE(mentions(error_of(R"({"seed": 1, "Seed": 2})"), {"/seed:", "twice"}));
  EXPECT_TRUE(mentions(error_of(R"({"version": 99})"), {"/version:", "newer"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"box": {"walls": "soft"}})"), {"/box/walls:", "solid, wrap or none"}));
  EXPECT_TRUE(
      mentions(error_of(R"({"forces": [{"strength": 1}]})"), {"/forces/0/type:", "gravity"}));
  EXPECT_TRUE(mentions(error_of(R"({"make": [{"count": 1.5, "type": "gas"}]})"),
                       {"/make/0/count:", "whole"}));
  EXPECT_TRUE(mentions(error_of(R"({"make": [{"type": "gas", "speed": [2, 1]}]})"),
                       {"/make/0/speed:", "backward"}));
  EXPECT_TRUE(mentions(error_of(R"({"make": [{"type": "gas", "count": 1e12}]})"),
                       {"/make/0/count:", "4,000,000"}));
  EXPECT_TRUE(mentions(
      error_of(R"({"make": [{"type": "gas", "count": 3e6}, {"type": "gas", "count": 3e6}]})"),
      {"/make/1/count:", "4,000,000"}));
  EXPECT_TRUE(mentions(error_of(R"({"start": {"balls": [{"radius": 9}]}})"),
                       {"/start", "/balls/0/radius"}));
  EXPECT_TRUE(mentions(error_of(R"({"solver": "events", "contact": {"friction": 1}})"),
                       {"/solver:", "friction"}));
  EXPECT_TRUE(mentions(error_of("[]"), {"an object"}));
}

TEST(Reading, AnUnknownFieldWarnsAndSurvivesASave) {
  const std::string file = R"({"balls": [{"velocty": [1, {"a": null}]}]})";
  EXPECT_TRUE(mentions(warnings_of(file), {"/balls/0/velocty", "\"velocity\""}));
  EXPECT_TRUE(mentions(text_of(draft_of(file).now->scene), {R"("velocty": [1,{"a":null}])"}));
}

TEST(Setting, OverridesAnyValueByItsPointer) {
  Warnings warnings;
  SceneFile file = read_scene(std::string(kClean), warnings);
  set_from_text(ref_of(file), "/balls/0/velocity/0", "-1", warnings);
  set_from_text(ref_of(file), "/box/walls", "wrap", warnings);
  set_from_text(ref_of(file), "/box", R"({"size": [1, 2, 3]})", warnings);
  set_from_text(ref_of(file), "/forces/-", R"({"type": "gravity"})", warnings);
  set_from_text(ref_of(file), "/forces/0/strength", "2", warnings);
  EXPECT_EQ(file.balls[0].velocity, Vec3(-1, 0, 0));
  EXPECT_EQ(period_of(file.box), Vec3(1, 2, 3));
  EXPECT_EQ(std::get<Gravity>(file.forces[0]).strength, 2);
  EXPECT_THROW(set_from_text(ref_of(file), "/balls/1/mass", "1", warnings), InputError);
  EXPECT_THROW(set_from_text(ref_of(file), "/sead", "1", warnings), InputError);
  EXPECT_THROW(set_from_text(ref_of(file), "/balls/0/mass", "0", warnings), InputError);
}

TEST(BuiltInScenes, LoadWithoutWarningsAndSaveToTheSameBytesTwice) {
  for (const std::string_view name : built_in_scene_names()) {
    const FilePath scenes = FilePath(CAROM_SOURCE) / "scenes";
    const FilePath of_lab = scenes / "labs" / (std::string(name) + ".json");
    EXPECT_EQ(
        warnings_of(read_file(exists(of_lab) ? of_lab : scenes / "lessons" / of_lab.filename())),
        "")
        << name;
    Draft draft = draft_of(std::string(name));
    draft.now = std::make_shared<const Frame>(run(*draft.now, 1.3));
    const std::string saved = scene_text(view_of(to_file(draft)));
    EXPECT_EQ(scene_text(view_of(to_file(draft_of(saved)))), saved) << name;
  }
}

TEST(GeneratedFiles, AreFresh) {
  EXPECT_TRUE(read_file(CAROM_SOURCE "/scenes/scene.schema.json") == scene_schema(lab_vocabulary()))
      << "run docs/regenerate.sh";
  EXPECT_TRUE(read_file(CAROM_SOURCE "/docs/scene-fields.md") == field_reference(lab_vocabulary()))
      << "run docs/regenerate.sh";
}

}  // namespace

}  // namespace carom
