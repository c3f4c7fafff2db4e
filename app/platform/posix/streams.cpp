// A browser has these too, over files in memory.

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/platform/system.hpp"
#include "core/io/platform.hpp"

namespace carom {

OpenFile open_stream(const FilePath& path, Opening opening) {
  const char* mode = opening == Opening::Read ? "rb" : opening == Opening::Create ? "wbx" : "wb";
  return {std::fopen(path.c_str(), mode), std::fclose};
}

OpenFile scratch_file() {
  return {std::tmpfile(), std::fclose};
}

// Links are kept where they can be, but ".." leads up from where a link points.
FilePath whole_path(const FilePath& path) {
  std::error_code ignored;
  FilePath whole;
  for (const FilePath& step : std::filesystem::absolute(path.empty() ? "." : path, ignored))
    whole = ((step == ".." && std::filesystem::is_symlink(
                                  whole.has_filename() ? whole : whole.parent_path(), ignored)
                  ? resolved_path(whole)
                  : whole) /
             step)
                .lexically_normal();
  return whole;
}

FilePath resolved_path(const FilePath& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  FilePath target = path;
  for (int link = 0; link < kMostLinks && std::filesystem::is_symlink(target, error) &&
                     !std::filesystem::exists(target, error);
       ++link)
    target = target.parent_path() / std::filesystem::read_symlink(target, error);
  const FilePath resolved = std::filesystem::weakly_canonical(target, error);
  return error ? path : resolved;
}

long process_number() {
  return getpid();
}

bool is_writable(const FilePath& path) {
  return access(path.c_str(), W_OK) == 0;
}

bool sync_to_disk(std::FILE* stream) {
  return fsync(fileno(stream)) == 0;
}

// Some file systems cannot, and the file is in place either way.
void sync_folder(const FilePath& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

FileLock::FileLock(const FilePath& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      is_held_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace carom
