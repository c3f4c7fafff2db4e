#pragma once

#include "core/scene/queries.hpp"

// These throw InputError for a scene that is too large to share.

namespace carom {

/// An address that opens the scene in the page served at `base`.
std::string link_to(const SceneFile& file, std::string_view base);

/// The web page with some scenes and their assets in it. It opens on the first. It is made from
/// `page`, whose own scenes are replaced. Throws RunError if that is empty, as in a build without
/// one.
std::string page_of(const std::vector<SceneFile>& files, std::string page);

/// The same as a SCORM 1.2 package, which reports its score. They must all be lessons.
std::string scorm_package_of(const std::vector<SceneFile>& files, std::string page);

}  // namespace carom
