#include <algorithm>

#include "app/platform/system.hpp"
#include "core/io/files.hpp"

namespace carom {

bool path_exists(const FilePath& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool is_plain_file(const FilePath& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool is_folder(const FilePath& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

bool is_same_file(const FilePath& a, const FilePath& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

FolderListing list_folder(const FilePath& folder) {
  FolderListing listing;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error))
    listing.entries.push_back(at->path());
  std::ranges::sort(listing.entries);
  if (error) listing.failure = error.message();
  return listing;
}

void make_folders(const FilePath& folder) {
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
}

void remove_path(const FilePath& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
  report_change(path);
}

}  // namespace carom
