#include <sstream>

#include "tests/support/scenes.hpp"

namespace carom {
namespace {

/// Calls check(file, included) for each #include under a folder of the source.
template <class Check>
void for_each_include(const std::string& folder, const Check& check) {
  int files = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(FilePath(CAROM_SOURCE) / folder)) {
    if (!entry.path().extension().string().ends_with("pp")) continue;
    ++files;
    std::istringstream lines(read_file(entry.path()));
    for (std::string line; std::getline(lines, line);)
      if (line.starts_with("#include")) check(entry.path(), line.substr(10));
  }
  EXPECT_GT(files, 0) << folder;
}

void expect_none_of(const std::string& folder, const std::vector<std::string>& banned) {
  for_each_include(folder, [&](const FilePath& file, const std::string& included) {
    for (const std::string& prefix : banned)
      EXPECT_FALSE(included.starts_with(prefix)) << file << " includes " << included;
  });
}

TEST(Rooms, AFolderOfTheCoreIncludesOnlyThoseBeforeIt) {
  std::vector<std::string> folders{"core/base",  "core/geometry",  "core/reflect", "core/scene",
                                   "core/sim",   "core/view",      "core/io",      "core/export",
                                   "core/check", "core/workbench", "core/labs"};
  while (!folders.empty()) {
    const std::string first = folders.front();
    folders.erase(folders.begin());
    expect_none_of(first, folders);
  }
}

TEST(Rooms, EachLibraryStaysInItsRoom) {
  expect_none_of("core", {"render/", "ui/", "app/", "imgui", "glad", "GL", "EGL"});
  expect_none_of("render", {"ui/", "app/", "imgui", "GLFW", "EGL"});
  expect_none_of("ui", {"render/", "app/", "glad", "GL", "EGL"});
  expect_none_of("app", {"imgui", "glad", "GL/"});
}

}  // namespace

}  // namespace carom
