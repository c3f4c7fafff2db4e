#pragma once

#include "core/scene/queries.hpp"

// These throw InputError for a scene that is too large to share.

namespace carom {

/// An address that opens the scene in the page served at `base`.
std::string link_to(const SceneFile& file, std::string_view base);

/// The web page with the scene and its assets in it. Throws RunError if this build lacks the page.
std::string page_of(const SceneFile& file);
/// The same, from a given page, whose own scene is replaced.
std::string page_of(const SceneFile& file, std::string page);

}  // namespace carom
