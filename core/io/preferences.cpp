#include "core/io/preferences.hpp"

#include <nlohmann/json.hpp>

namespace carom {
namespace {

constexpr std::string_view kFileName = "preferences.json";
constexpr std::size_t kMostRecentFiles = 10;

}  // namespace

void Preferences::remember(const FilePath& file) {
  std::error_code ignored;
  const FilePath whole = std::filesystem::absolute(file, ignored).lexically_normal();
  std::erase(recent_files, whole);
  recent_files.insert(recent_files.begin(), whole);
  if (recent_files.size() > kMostRecentFiles) recent_files.pop_back();
}

Preferences load_preferences(const FilePath& folder) {
  if (folder.empty()) return {};
  try {
    const auto json = nlohmann::json::parse(read_file(folder / kFileName));
    const auto recent = json.value("recent_files", std::vector<std::string>());
    return {json.value("theme", "") == "light", {recent.begin(), recent.end()}};
  } catch (const std::exception&) {
    return {};
  }
}

void save_preferences(const Preferences& preferences, const FilePath& folder) {
  if (folder.empty()) return;
  const nlohmann::json json = {
      {"theme", preferences.light_theme ? "light" : "dark"},
      {"recent_files",
       std::vector<std::string>(preferences.recent_files.begin(), preferences.recent_files.end())}};
  try {
    std::filesystem::create_directories(folder);
    write_file(folder / kFileName,
               json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace carom
