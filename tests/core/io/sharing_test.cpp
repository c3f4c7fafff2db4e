#include "core/export/sharing.hpp"

#include <fmt/format.h>

#include "core/io/bundle.hpp"
#include "core/io/scene_files.hpp"
#include "core/scene/described.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

const char* const kTetrahedron =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n#";

SceneFile with_mesh(const std::string& path) {
  Warnings none;
  return read_scene(R"({"bodies": [{"shape": {"type": "mesh", "file": ")" + path + "\"}}]}", none);
}

Bundle unpacked(const std::string& text) {
  Warnings none;
  return unpack(text, none);
}

std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Bundles, EveryBuiltInSceneComesBackWhole) {
  for (const std::string_view name : built_in_scene_names()) {
    const std::string text = pack(bundle_of(built_in_scene(name)));
    EXPECT_EQ(text_of(unpacked(text).file), text_of(built_in_scene(name))) << name;
    EXPECT_EQ(text.find_first_of("+/=<&% "), std::string::npos);
  }
}

// From Python: base64.urlsafe_b64encode(zlib.compress(b'{"title": "?>?>~"}')), unpadded.
TEST(Bundles, OneMadeElsewhereIsRead) {
  EXPECT_EQ(unpacked("eJyrVirJLMlJVbJSULK3s7erU6oFADZ2BXU").file.title, "?>?>~");
}

TEST(Bundles, AssetsOfOneNameStayApartAndTheirFoldersStayPrivate) {
  const ScratchFolder folder;
  for (const char* name : {"a", "b"}) {
    make_folders(folder.path() / name);
    write_file(folder.path() / name / "m.obj", std::string(kTetrahedron) + name);
  }
  write_file(folder.path() / "s.json",
             R"({"bodies": [{"shape": {"type": "mesh", "file": "a/m.obj"}},
    {"shape": {"type": "mesh", "file": "b/m.obj"}}, {"shape": {"type": "mesh", "file": "a/m.obj"}}]})");
  Warnings none;
  const Bundle bundle =
      unpacked(pack(bundle_of(load_scene((folder.path() / "s.json").string(), none))));
  std::string contents;
  for (const Body& body : bundle.file.bodies)
    contents += bundle.assets.at(std::get<MeshShape>(body.shape).file.path).back();
  EXPECT_EQ(contents, "aba");
  EXPECT_EQ(bundle.assets.size(), 2);
  EXPECT_EQ(text_of(bundle.file).find("carom-"), std::string::npos);
}

TEST(Bundles, ACutOrChangedOneIsRefused) {
  const std::string text = pack({with_mesh("m.obj"), {{"m.obj", kTetrahedron}}});
  for (std::size_t i = 0; i + 1 < text.size(); i += 37) {
    std::string changed = text;
    changed[i] = changed[i] == 'A' ? 'z' : 'A';
    if (text[i] == '.' || text[i + 1] == '.' || (i > 0 && text[i - 1] == '.')) continue;
    EXPECT_TRUE(mentions(refusal_of([&] { unpacked(changed); }), {"damaged"})) << i;
    EXPECT_TRUE(mentions(refusal_of([&] { unpacked(text.substr(0, i)); }), {"damaged"})) << i;
  }
}

TEST(Bundles, CarryOnlyMeshesAndPicturesThatTheSceneUses) {
  const ScratchFolder folder;
  write_file(folder.path() / "secret.png", "a password");
  write_file(folder.path() / "m.bat", kTetrahedron);
  const auto bundled = [&](const char* name) {
    return bundle_of(with_mesh((folder.path() / name).generic_string()));
  };
  EXPECT_TRUE(mentions(refusal_of([&] { bundled("secret.png"); }), {"secret.png"}));
  EXPECT_TRUE(bundled("m.bat").assets.contains("m.bat.obj"));
  for (const Bundle& bundle : {Bundle{with_mesh("m.bat"), {{"m.bat", kTetrahedron}}},
                               Bundle{{}, {{"m.obj", kTetrahedron}}}})
    EXPECT_TRUE(mentions(refusal_of([&] { unpacked(pack(bundle)); }), {"damaged"}));
}

TEST(Bundles, WhatABrowserWouldRefuseIsNotMade) {
  Warnings none;
  const SceneFile crowd = read_scene(R"({"make": [{"type": "gas", "count": 100001}]})", none);
  EXPECT_TRUE(mentions(refusal_of([&] { link_to(crowd, ""); }), {"100,000 balls"}));
  const SceneFile lost = with_mesh("lost.obj");
  EXPECT_TRUE(mentions(refusal_of([&] { link_to(lost, ""); }), {"lost.obj", "cannot be read"}));
}

TEST(SharedPages, KeepATitleAsTextAndReplaceTheirOwnScene) {
  const SceneFile file{{.title = "</title></script>&"}};
  const std::string gradebook = R"(<script id="gradebook" type="text/plain"></script>)";
  const std::string page =
      page_of({file, file},
              R"(<title>Old</title><script id="scene" type="text/plain">old</script>)" + gradebook);
  EXPECT_EQ(
      page,
      fmt::format(
          R"(<title>{0}; {0}</title><script id="scene" type="text/plain">{1} {1}</script>{2})",
          "&#60;/title&#62;&#60;/script&#62;&#38;", pack(bundle_of(file)), gradebook));
  EXPECT_THROW(page_of({file}, ""), RunError);
}

}  // namespace
}  // namespace carom
