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

FilePath whole_path(const FilePath& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
}

FilePath resolved_path(const FilePath& path) {
  std::error_code error;
  const FilePath resolved = std::filesystem::weakly_canonical(path, error);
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

FileLock::FileLock(const FilePath& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      is_held_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) == 0) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace carom
