#include "core/io/preferences.hpp"

#include <nlohmann/json.hpp>

#include "core/io/platform.hpp"

namespace carom {
namespace {

constexpr std::string_view kFileName = "preferences.json";
constexpr std::size_t kMaxRecentFiles = 10;
/// A page has 2 GiB in all.
constexpr double kMostMegabytesInBrowser = 512;

/// Calls visit(name, value, range).
template <class All, class Visit>
void for_each_setting(All& preferences, const Visit& visit) {
  visit("has_been_welcomed", preferences.has_been_welcomed, Range{0, 1});
  visit("light_theme", preferences.light_theme, Range{0, 1});
  visit("zoom", preferences.zoom, Preferences::kZoom);
  visit("quality", preferences.quality, Range{0, 2});
  visit("timeline_megabytes", preferences.timeline_megabytes, Preferences::kTimelineMegabytes);
  auto& layout = preferences.layout;
  visit("shows_plots", layout.shows_plots, Range{0, 1});
  visit("shows_ledger", layout.shows_ledger, Range{0, 1});
  visit("sidebar_width", layout.sidebar_width, Layout::kSidebarWidths);
  visit("outliner_height", layout.outliner_height, Layout::kHeights);
  visit("plot_height", layout.plot_height, Layout::kHeights);
}

}  // namespace

std::size_t Preferences::timeline_bytes() const {
  const double most = is_in_browser() ? kMostMegabytesInBrowser : kTimelineMegabytes.max;
  return static_cast<std::size_t>(std::min(timeline_megabytes, most) * 1e6);
}

void Preferences::remember(const FilePath& file) {
  const FilePath whole = whole_path(file);
  std::erase(recent_files, whole);
  recent_files.insert(recent_files.begin(), whole);
  if (recent_files.size() > kMaxRecentFiles) recent_files.pop_back();
}

Preferences load_preferences(const FilePath& folder) {
  if (folder.empty()) return {};
  try {
    const auto json = nlohmann::json::parse(read_file(folder / kFileName));
    Preferences preferences{.has_been_welcomed = true};  // by a release that did not record it
    for_each_setting(preferences, [&](const char* name, auto& value, const Range& range) {
      using Value = std::remove_reference_t<decltype(value)>;
      const auto found = json.find(name);
      if (found == json.end() || !(found->is_number() || found->is_boolean())) return;
      value = static_cast<Value>(std::clamp(found->is_number() ? found->template get<double>()
                                            : *found == true   ? 1.0
                                                               : 0.0,
                                            range.min, range.max));
    });
    for (const std::string& file : json.value("recent_files", std::vector<std::string>()))
      preferences.recent_files.emplace_back(file);
    preferences.link_base = json.value("link_base", preferences.link_base);
    return preferences;
  } catch (const std::exception&) {
    return {};
  }
}

void save_preferences(const Preferences& preferences, const FilePath& folder) {
  if (folder.empty()) return;
  nlohmann::json json = {{"recent_files", nlohmann::json::array()},
                         {"link_base", preferences.link_base}};
  for (const FilePath& file : preferences.recent_files)
    json["recent_files"].push_back(file.string());
  for_each_setting(preferences, [&](const char* name, auto value, const Range& /*range*/) {
    json[name] = value;
  });
  try {
    make_folders(folder);
    write_file(folder / kFileName,
               json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace carom
