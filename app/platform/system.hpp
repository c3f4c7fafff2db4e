#pragma once

#include "core/io/files.hpp"

namespace carom {

// What the code that all systems share needs of each. Those that fail set errno.

enum class Opening : unsigned char {
  Read,
  Overwrite,
  Create,  ///< fails with EEXIST if something is there
};

/// As bytes. Null if it fails.
OpenFile open_stream(const FilePath& path, Opening opening);

bool is_writable(const FilePath& path);
/// Waits until what has been written is on the disk.
bool sync_to_disk(std::FILE* stream);
/// The same for a folder's list of names, where that needs asking for.
void sync_folder(const FilePath& folder);
/// Called once a file has been put in place or removed.
void report_change(const FilePath& path);
/// The folder that holds the running program.
FilePath program_folder();

}  // namespace carom
