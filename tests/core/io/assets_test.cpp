#include <fmt/format.h>

#include "core/geometry/solid.hpp"
#include "core/io/picture_files.hpp"
#include "core/io/scene_files.hpp"
#include "core/view/artist.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

class Assets : public testing::Test {
 protected:
  Draft open(const std::string& json) {
    write_file(folder.path() / "scene.json", json);
    return open_draft(load_scene((folder.path() / "scene.json").string(), warnings), warnings);
  }
  Draft open_with_picture(const std::string& name) {
    return open(fmt::format(R"({{"mobile": {{"plates": [{{"picture": "{}"}}]}}}})", name));
  }
  Draft open_with_mesh(const std::string& obj) {
    write_file(folder.path() / "m.obj", obj);
    return open(
        R"({"bodies": [{"shape": {"type": "mesh", "file": "m.obj", "size": 1}, "spheres": 20}]})");
  }
  void write_picture(const std::string& name, const Picture& picture) const {
    AtomicFile file(folder.path() / name);
    file.write(png_bytes(picture));
    file.commit();
  }
  std::string saved_below(const Draft& draft) const {
    std::filesystem::create_directory(folder.path() / "below");
    save_scene(to_file(draft), folder.path() / "below" / "copy.json");
    return read_file(folder.path() / "below" / "copy.json");
  }

  ScratchFolder folder;
  Warnings warnings;
};

TEST_F(Assets, APictureIsFoundAndSavedRelativeToTheSceneFile) {
  write_picture("p.png", Picture(6, 3));
  const Draft draft = open_with_picture("p.png");
  EXPECT_EQ(draft.now->scene.mobile->plates[0].picture.contents->width, 6);
  EXPECT_TRUE(mentions(saved_below(draft), {R"("picture": "../p.png")"}));
}

TEST_F(Assets, AMissingCorruptOrOversizedPictureWarnsAndKeepsItsPath) {
  write_picture("huge.png", Picture(16385, 1));
  write_file(folder.path() / "cut.png", read_file(folder.path() / "huge.png").substr(0, 20));
  for (const auto& [name, cause] :
       {std::pair("gone.png", "cannot be read"), {"cut.png", "PNG"}, {"huge.png", "16,384"}}) {
    warnings.clear();
    const Draft draft = open_with_picture(name);
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(mentions(message_of(warnings[0]), {"/mobile/plates/0/picture", cause}));
    EXPECT_EQ(draft.now->scene.mobile->plates[0].picture.contents, nullptr);
    EXPECT_TRUE(mentions(saved_below(draft), {name}));
  }
}

TEST_F(Assets, AnOpenMeshWarnsOfWhatWasAssumed) {
  open_with_mesh("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(
      mentions(message_of(warnings[0]), {"/bodies/0/shape/file", "is open, with 1 hole", "mass"}));
}

TEST_F(Assets, AMeshIsScaledCentredAndTurnedOutward) {
  const std::string corners = "v 5 5 5\r\nv 7 5 5\r\nv 5 7 5\r\nv 5 5 7\r\n";
  for (const char* faces :
       {"f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"}) {
    const Body body = open_with_mesh(corners + faces).now->scene.bodies[0];
    EXPECT_NEAR(body.solid->mass.volume, 1.0 / 6, 1e-7);
    EXPECT_TRUE(near(body.solid->bounds.high, Vec3(0.75), 0.1));
    EXPECT_FALSE(body.solid->tree.empty());
  }
}

TEST_F(Assets, ABadMeshIsRefused) {
  for (const char* obj :
       {"", "hello", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "v 0 0 0\nf 1 2 9\n"})
    EXPECT_THROW(open_with_mesh(obj), InputError) << obj;
}

TEST(MeshFiles, AreDrawnAnewOnceTheirContentsChange) {
  const ScratchFolder folder;
  write_file(
      folder.path() / "scene.json",
      R"({"box": {"walls": "none"}, "bodies": [{"shape": {"type": "mesh", "file": "a.obj"}, "spheres": 1}]})");
  Artist artist;
  const auto corners_drawn = [&](const std::string& mesh) {
    write_file(folder.path() / "a.obj", mesh);
    Warnings warnings;
    const SharedFrame frame =
        open_draft(load_scene((folder.path() / "scene.json").string(), warnings), warnings).now;
    return artist.draw(*frame, {frame->scene.camera}).opaque.batches.at(0).mesh->size();
  };
  const std::string open =
      "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 1 1 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";
  EXPECT_EQ(corners_drawn(open + "f 2 3 4\n"), 12);
  EXPECT_EQ(corners_drawn(open + "f 2 3 5\nf 3 4 5\nf 4 2 5\n"), 18);
}

}  // namespace

}  // namespace carom
