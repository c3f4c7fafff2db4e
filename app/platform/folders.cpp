#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "app/platform/system.hpp"
#include "core/base/diagnostic.hpp"
#include "core/io/files.hpp"
#include "core/io/platform.hpp"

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

void copy_path(const FilePath& from, const FilePath& to) {
  using std::filesystem::copy_options;
  std::error_code error;
  std::filesystem::copy(
      std::filesystem::weakly_canonical(from, error), to,
      copy_options::recursive | copy_options::skip_existing | copy_options::skip_symlinks, error);
  if (error)
    throw RunError(at_source(from.string()), Problem::System,
                   fmt::format("cannot be copied ({})", error.message()));
}

void make_executable(const FilePath& path) {
  using std::filesystem::perms;
  std::error_code ignored;
  std::filesystem::permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec,
                               std::filesystem::perm_options::add, ignored);
}

std::string random_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

AtomicFolder::AtomicFolder(FilePath path)
    : name_(std::move(path)),
      draft_(name_.parent_path() / fmt::format(".carom-{}.tmp", random_name())) {
  make_folders(draft_);
}

void AtomicFolder::commit() const {
  std::error_code error;
  std::filesystem::rename(draft_, name_, error);
  if (error)
    throw RunError(at_source(name_.string()), Problem::System,
                   fmt::format("cannot be written ({})", error.message()));
}

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const FilePath parent = std::filesystem::temp_directory_path(error);
  path_ = whole_path(parent / ("carom-" + random_name()));
  if (error || !std::filesystem::create_directory(path_, error))
    throw RunError({}, Problem::System,
                   fmt::format("no temporary folder can be made ({})", error.message()));
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all, error);
}

void remove_path(const FilePath& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
  report_change(path);
}

}  // namespace carom
