#include "ui/dialogs/file_browser.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "core/base/words.hpp"
#include "ui/dialogs/file_format.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/text_field.hpp"

namespace carom {
namespace {

class FileBrowser {
 public:
  explicit FileBrowser(FileQuery query)
      : query_(std::move(query)), name_(query_.suggestion.filename().string()) {
    go_to(query_.suggestion.has_parent_path() ? query_.suggestion.parent_path() : ".");
  }

  bool operator()(Ui& ui) {
    folder_line(ui);
    const bool is_double_clicked = listing(ui);
    name_line(ui);
    const std::optional<std::size_t> pressed =
        dialog_buttons(ui, {"Cancel", to_replace_ == name_ ? "Replace"
                                      : query_.saves       ? "Save"
                                                           : "Open"});
    if (pressed == 0U) return true;
    return (pressed || is_double_clicked) && choose();
  }

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
  };

  void go_to(const FilePath& folder) {
    folder_ = whole_path(folder);
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    entries_.clear();
    const FolderListing listing = list_folder(folder_);
    for (const FilePath& path : listing.entries) {
      const Entry entry{!is_folder(path), path.filename().string()};
      const bool is_wanted =
          !entry.is_file || std::ranges::count(query_.extensions, extension_of(path)) > 0;
      if (is_wanted && !entry.name.starts_with('.')) entries_.push_back(entry);
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
      return std::pair(entry.is_file, lower_case(entry.name));
    });
    problem_ = listing.failure.empty() ? "" : "This folder cannot be read: " + listing.failure;
    to_replace_.reset();
  }

  void folder_line(const Ui& ui) {
    if (icon_button(ui, icons::kParentFolder, "Parent folder", "Go up one level."))
      go_to(folder_.parent_path());
    ImGui::SameLine();
    if (icon_button(ui, icons::kHome, "Home folder", "Go to your home folder."))
      go_to(home_folder());
    ImGui::SameLine();
    text(printable(folder_.string(), 300), ui.palette.dim);
  }

  /// Returns whether a file was double-clicked.
  bool listing(const Ui& ui) {
    std::optional<Entry> clicked;
    ImGui::BeginChild(
        "Entries",
        {0, std::clamp(ImGui::GetIO().DisplaySize.y - ui.px(240), ui.px(40), ui.px(280))}, 1);
    for (const Entry& entry : entries_) {
      text(entry.is_file ? icons::kFile : icons::kFolder,
           entry.is_file ? ui.palette.dim : ui.palette.accent);
      ImGui::SameLine(ui.px(32));
      if (list_row(ui, printable(entry.name, 255), entry.name == name_, 0,
                   entry.is_file ? ImGuiSelectableFlags_AllowDoubleClick : 0))
        clicked = entry;
    }
    if (entries_.empty()) note(ui, "Nothing to list here.");
    ImGui::EndChild();
    if (!clicked) return false;
    if (!clicked->is_file) go_to(folder_ / clicked->name);
    const bool is_second_click =
        clicked->is_file && std::exchange(name_, clicked->name) == clicked->name;
    return is_second_click && ImGui::IsMouseDoubleClicked(0);
  }

  void name_line(Ui& ui) {
    ImGui::AlignTextToFramePadding();
    text("Name", ui.palette.text);
    ImGui::SameLine();
    if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus_, false)) focus_next_field(ui);
    live_text_field("File name", name_, ImGui::GetContentRegionAvail().x,
                    ImGuiInputTextFlags_AutoSelectAll);
    tooltip(ui, "Name", "A file or folder here, or a whole path.");
    if (query_.saves) format_row(ui, query_.extensions, name_);
    if (to_replace_ == name_)
      text("That file exists already. Replace it?", ui.palette.warning);
    else
      text(problem_, ui.palette.error);
  }

  /// Acts on the name typed or picked. Returns whether that ends the dialog.
  bool choose() {
    wants_focus_ = true;
    FilePath path = name_.starts_with("~/") ? home_folder() / name_.substr(2) : folder_ / name_;
    if (is_folder(path)) {
      go_to(path);
      name_.clear();
      return false;
    }
    problem_ = query_.saves ? format_problem(query_.extensions, name_) : "";
    if (!problem_.empty()) return false;
    const bool lacks_extension = std::ranges::count(query_.extensions, extension_of(path)) == 0;
    if (lacks_extension && (query_.saves || !path_exists(path))) path += query_.extensions[0];
    if (!path_exists(query_.saves ? path.parent_path() : path)) {
      problem_ = query_.saves ? "There is no such folder." : "There is no such file.";
      return false;
    }
    if (query_.saves && path_exists(path) && std::exchange(to_replace_, name_) != name_)
      return false;
    query_.on_chosen(whole_path(path));
    return true;
  }

  FileQuery query_;
  FilePath folder_;
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  std::optional<std::string> to_replace_;  ///< the name that the user has been warned about
  bool wants_focus_ = true;
};

}  // namespace

Dialog file_browser(FileQuery query) {
  std::string title = query.title;
  return {std::move(title), 560, FileBrowser(std::move(query))};
}

}  // namespace carom
