#include <sstream>

#include "core/base/words.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

using Names = std::vector<std::string>;

/// Fails for each line under some folders of the source that `is_banned` picks.
void expect_no_line(
    const Names& folders,
    const std::function<bool(const std::string& file, const std::string& line)>& is_banned) {
  for (const std::string& folder : folders) {
    int files = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(FilePath(CAROM_SOURCE) / folder)) {
      if (!entry.path().extension().string().ends_with("pp")) continue;
      ++files;
      const std::string file = entry.path().lexically_relative(CAROM_SOURCE).generic_string();
      std::istringstream lines(read_file(entry.path()));
      for (std::string line; std::getline(lines, line);)
        EXPECT_FALSE(is_banned(file, line)) << file << ": " << line;
    }
    EXPECT_GT(files, 0) << folder;
  }
}

bool includes_any(const std::string& line, const Names& prefixes) {
  return line.starts_with("#include") &&
         std::ranges::any_of(prefixes, [&](const std::string& prefix) {
           return line.substr(10).starts_with(prefix);
         });
}

void expect_no_include(const Names& folders, const Names& banned) {
  expect_no_line(folders, [&](const std::string& /*file*/, const std::string& line) {
    return includes_any(line, banned);
  });
}

void expect_no_text(const Names& folders, const Names& banned) {
  expect_no_line(folders, [&](const std::string& /*file*/, const std::string& line) {
    return std::ranges::any_of(
        banned, [&](const std::string& text) { return line.find(text) != std::string::npos; });
  });
}

Names engine_modules() {
  return {"core/base", "core/geometry", "core/reflect", "core/scene", "core/sim"};
}

TEST(Modules, AFolderOfTheCoreIncludesOnlyThoseBeforeIt) {
  Names modules = engine_modules();
  modules.insert(modules.end(), {"core/view", "core/io", "core/lesson", "core/export", "core/check",
                                 "core/workbench", "core/labs"});
  for (const FilePath& entry : list_folder(CAROM_SOURCE "/core").entries)
    EXPECT_TRUE(!is_folder(entry) ||
                std::ranges::count(modules, "core/" + entry.filename().string()) == 1)
        << entry;
  for (auto module = modules.begin(); module != modules.end(); ++module)
    expect_no_include({*module}, {module + 1, modules.end()});
}

TEST(Modules, TheSolversMethodsKnowNothingOfEachOther) {
  const Names methods{"core/sim/methods/events", "core/sim/methods/flight",
                      "core/sim/methods/smooth", "core/sim/methods/particles",
                      "core/sim/methods/stepped"};
  for (const std::string& method : methods) {
    Names banned = methods;
    std::erase(banned, method);
    banned.insert(banned.end(), {"core/sim/steps", "core/sim/methods/choice"});
    expect_no_include({method}, banned);
  }
  expect_no_include({"core/sim/world", "core/sim/contact", "core/sim/dynamics", "core/sim/joints"},
                    {"core/sim/methods", "core/sim/steps"});
}

TEST(Modules, EachLibraryStaysInItsModule) {
  expect_no_include({"core"},
                    {"render/", "ui/", "app/", "imgui", "glad", "GL/gl.h", "GLFW", "GLES", "EGL"});
  expect_no_include({"render"}, {"ui/", "app/", "imgui", "GLFW", "EGL"});
  expect_no_include({"ui"}, {"render/", "app/", "glad", "GL", "EGL"});
  expect_no_include({"app"}, {"imgui", "glad", "GL/"});
}

TEST(Modules, TheEngineHasNoFilesPicturesThreadsOrClocks) {
  expect_no_include(engine_modules(), {"filesystem", "fstream", "iostream", "cstdio", "thread",
                                       "future", "chrono", "png", "jpeg", "gif_lib", "tiny"});
}

TEST(Modules, TheSystemIsReachedOnlyThroughThePlatform) {
  expect_no_include({"core", "render", "ui"}, {"unistd", "sys/", "fcntl", "spawn", "csignal",
                                               "windows", "tbb", "oneapi", "fstream"});
  expect_no_text({"core", "render", "ui"},
                 {"_clock::", "fopen", "tmpfile", "std::system(", "= std::filesystem;"});
  expect_no_line({"core", "render", "ui"}, [](const std::string& file, const std::string& line) {
    return (line.find("std::filesystem::") != std::string::npos && file != "core/io/files.hpp") ||
           (line.find("getenv") != std::string::npos && file != "core/base/simd.hpp");
  });
}

// "forces", "springs", "collisions" and "mobile" also name parts of a scene or a summary.
TEST(Modules, NoGenericModuleNamesALab) {
  Names banned{"/labs/",    "lab == \"", "lab != \"",  "name == \"mobile\"",
               "tab_of(\"", "show(\"",   "\"viewer\"", "\"sandbox\""};
  for (const Lab& lab : all_labs()) {
    const std::string name(lab.about.name);
    const std::string label(lab.about.label);
    banned.insert(banned.end(), {label + " lab", name + " lab", name + "_lab", name + "_panel",
                                 label + "Modes", "lab-" + name});
  }
  expect_no_line({"core", "render", "ui", "app"},
                 [&](const std::string& file, const std::string& line) {
                   return file.find("/labs/") == std::string::npos &&
                          std::ranges::any_of(banned, [&](const std::string& text) {
                            return line.find(text) != std::string::npos;
                          });
                 });
}

TEST(Modules, TheCoreCallsNoMathsThatRoundsDifferentlyElsewhere) {
  Names banned;
  for (const std::string name :
       {"sin", "cos", "tan", "asin", "acos", "atan", "exp(", "exp2", "expm1", "log(", "log1",
        "log2", "pow(", "cbrt", "hypot", "erf", "tgamma", "lgamma"})
    banned.push_back("std::" + name);
  expect_no_text({"core"}, banned);
}

}  // namespace
}  // namespace carom
