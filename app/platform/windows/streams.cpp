#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include <array>

#include "app/platform/system.hpp"
#include "core/io/platform.hpp"

namespace carom {
namespace {

int open_descriptor(const FilePath& path, int flags, int sharing = _SH_DENYNO) {
  return _wsopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, sharing, _S_IREAD | _S_IWRITE);
}

OpenFile stream_of(int descriptor, const char* mode) {
  return {descriptor < 0 ? nullptr : _fdopen(descriptor, mode), std::fclose};
}

}  // namespace

OpenFile open_stream(const FilePath& path, Opening opening) {
  if (opening == Opening::Read) return stream_of(open_descriptor(path, _O_RDONLY), "rb");
  return stream_of(open_descriptor(path, _O_WRONLY | _O_CREAT |
                                             (opening == Opening::Create ? _O_EXCL : _O_TRUNC)),
                   "wb");
}

// The C library's tmpfile writes in the root of the drive, which few users may.
OpenFile scratch_file() {
  std::error_code ignored;
  std::array<wchar_t, MAX_PATH> name{};
  GetTempFileNameW(std::filesystem::temp_directory_path(ignored).c_str(), L"crm", 0, name.data());
  return stream_of(open_descriptor(name.data(), _O_RDWR | _O_TEMPORARY), "w+b");
}

long process_number() {
  return _getpid();
}

bool is_writable(const FilePath& path) {
  return _waccess(path.c_str(), W_OK) == 0;
}

bool sync_to_disk(std::FILE* stream) {
  return _commit(_fileno(stream)) == 0;
}

void sync_folder(const FilePath& /*folder*/) {}

FileLock::FileLock(const FilePath& path)
    : descriptor_(open_descriptor(path, _O_RDWR | _O_CREAT, _SH_DENYRW)),
      is_held_(descriptor_ >= 0) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) _close(descriptor_);
}

}  // namespace carom
