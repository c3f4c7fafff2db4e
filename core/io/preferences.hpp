#pragma once

#include "core/io/files.hpp"
#include "core/reflect/field.hpp"

namespace carom {

enum class QualityChoice : std::uint8_t { Automatic, Fast, Best };

enum class SidebarPage : std::uint8_t { Lab, Objects, Explain, Lesson };

/// Which panels are open, and how large, in points.
struct Layout {
  static constexpr Range kSidebarWidths{260, 640};
  static constexpr Range kHeights{60, 2000};

  bool shows_sidebar = true;
  SidebarPage page = SidebarPage::Lab;
  bool shows_ledger = false;
  bool shows_plots = false;
  float sidebar_width = 312;
  float outliner_height = 270;  ///< of whatever is above the inspector
  float plot_height = 216;

  bool explains() const { return page == SidebarPage::Explain; }
  bool operator==(const Layout&) const = default;
};

/// What the window remembers from one run to the next.
struct Preferences {
  static constexpr Range kZoom{0.5, 3};
  static constexpr Range kTimelineMegabytes{16, 16'384};

  bool has_been_welcomed = false;
  bool light_theme = false;
  double zoom = 1;  ///< of text and controls, on top of the screen's own scale
  QualityChoice quality = QualityChoice::Automatic;
  double timeline_megabytes = 256;  ///< for each scene's snapshots
  /// Where the web page is served; at first, by `./run.sh --web`.
  std::string link_base = "http://localhost:8000/";
  Layout layout;
  std::vector<FilePath> recent_files;  ///< the newest first

  void remember(const FilePath& file);
  std::size_t timeline_bytes() const;
  bool operator==(const Preferences&) const = default;
};

/// A missing or damaged file gives the defaults, and a failed write is passed over: preferences
/// are never worth an error.
Preferences load_preferences(const FilePath& folder);
void save_preferences(const Preferences& preferences, const FilePath& folder);

}  // namespace carom
