#pragma once

#include <string>
#include <vector>

namespace carom {

struct ZipEntry {
  std::string name;
  std::string bytes;
};

/// An archive of them, which is the same whenever it is made.
std::string zip_bytes(const std::vector<ZipEntry>& entries);

}  // namespace carom
