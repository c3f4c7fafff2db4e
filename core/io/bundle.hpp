#pragma once

#include <map>

#include "core/base/diagnostic.hpp"
#include "core/scene/queries.hpp"

// A scene with its meshes and pictures, as the text that a link or a shared page carries. Each part
// is compressed by zlib and written in unpadded base64url, with dots between: the scene's JSON, and
// then each asset's name and its bytes. Everything here throws InputError.

namespace carom {

struct Bundle {
  SceneFile file;  ///< whose paths are the names of the assets
  std::map<std::string, std::string> assets;
};

/// Reads the files that the scene names.
Bundle bundle_of(SceneFile file);
std::string encode_part(const std::string& bytes);
std::string pack(const Bundle& bundle);
/// Trusts nothing: the scene is within the limits of sharing, and names all its assets and no
/// others.
Bundle unpack(std::string_view text, Warnings& warnings);

}  // namespace carom
