#include "core/check/grading/hand_ins.hpp"

#include <fmt/format.h>

#include <map>
#include <regex>

#include "core/base/diagnostic.hpp"

namespace carom {
namespace {

/// What a system or a download leaves beside people's files.
bool is_clutter(const FilePath& entry) {
  const std::string name = entry.filename().string();
  return name.starts_with('.') || name == "__MACOSX" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

/// Canvas numbers a file that is handed in again, as in main-2.c, and in the end gives it a UUID.
/// One that is not compiled keeps that name too, since it may be its own.
void restore_canvas_names(std::vector<HandIn::File>& files) {
  const std::regex numbered(
      R"((.+?)-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)(\.[^.]+)?)");
  std::vector<FilePath> plain;
  plain.reserve(files.size());
  for (const HandIn::File& file : files)
    plain.emplace_back(std::regex_replace(file.name.string(), numbered, "$1$2"));
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (plain[i] == files[i].name || std::ranges::count(plain, plain[i]) > 1) continue;
    if (const std::string ending = extension_of(plain[i]);
        ending != ".c" && ending != ".cpp" && ending != ".cc")
      files.push_back(files[i]);
    files[i].name = plain[i];
  }
}

/// Someone who zips a folder hands in a folder that holds only that.
FilePath innermost_folder(FilePath folder) {
  constexpr int kDeepest = 4;
  for (int depth = 0; depth < kDeepest; ++depth) {
    std::vector<FilePath> entries = list_folder(folder).entries;
    std::erase_if(entries, is_clutter);
    if (entries.size() != 1 || !is_folder(entries[0])) break;
    folder = entries[0];
  }
  return folder;
}

class HandInNames {
 public:
  HandIn read(const FilePath& entry) {
    const std::string name = entry.filename().string();
    std::smatch parts;
    HandIn hand_in;
    std::string own_name = name;
    if (std::regex_match(name, parts, moodle_)) {
      hand_in = {HandIn::Naming::Moodle, parts.str(1), parts.str(2)};
      own_name = parts.str(3);
    } else if (std::regex_match(name, parts, anonymous_canvas_)) {
      hand_in = {HandIn::Naming::AnonymousCanvas, "anon", parts.str(1)};
      own_name = parts.str(2);
    } else if (std::regex_match(name, parts, canvas_) &&
               !(is_folder(entry) && ++folders_of_user_[parts.str(2)] > 1)) {
      hand_in = {HandIn::Naming::Canvas, parts.str(1), parts.str(2)};
      own_name = parts.str(3);
    } else {
      hand_in.name = is_folder(entry) ? name : entry.stem().string();
    }
    if (is_folder(entry))
      hand_in.files = {{innermost_folder(entry)}};
    else
      hand_in.files = {{entry, own_name.empty() ? name : own_name}};
    return hand_in;
  }

 private:
  std::map<std::string, int> folders_of_user_;  ///< a second one is not Canvas's, whatever its name
  std::regex moodle_{R"((.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*))"};
  std::regex anonymous_canvas_{R"((?:LATE_)?anon_([A-Za-z0-9]{5})_\d+_(.+))"};
  std::regex canvas_{R"((.+?)(?:_(?:LATE|late))?_(\d+)_\d+_(.+))"};
};

}  // namespace

std::string HandIn::label() const {
  return number.empty() ? name : fmt::format("{} {}", name, number);
}

std::vector<HandIn> hand_ins_of(const FilePath& folder) {
  const FolderListing listing = list_folder(folder);
  if (!listing.failure.empty())
    throw InputError({}, Problem::System,
                     fmt::format("cannot be read as a folder ({})", listing.failure),
                     "unzip the download, and name its folder");
  HandInNames names;
  std::map<std::string, HandIn> by_label;
  for (const FilePath& entry : listing.entries) {
    if (is_clutter(entry)) continue;
    const HandIn found = names.read(entry);
    if (const auto [known, is_new] = by_label.emplace(found.label(), found); !is_new)
      known->second.files.insert(known->second.files.end(), found.files.begin(), found.files.end());
  }
  if (by_label.empty()) throw InputError({}, Problem::Value, "holds no submissions");
  std::vector<HandIn> hand_ins;
  hand_ins.reserve(by_label.size());
  for (auto& [label, hand_in] : by_label) {
    if (hand_in.naming == HandIn::Naming::Canvas ||
        hand_in.naming == HandIn::Naming::AnonymousCanvas)
      restore_canvas_names(hand_in.files);
    hand_ins.push_back(std::move(hand_in));
  }
  return hand_ins;
}

}  // namespace carom
