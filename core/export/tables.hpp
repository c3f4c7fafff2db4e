#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/view/structures.hpp"

namespace carom {

// One moment as CSV. The first two throw InputError if the scene has no mobile.
std::string plates_table(const Scene& scene);
std::string curve_table(const Scene& scene);
std::string links_table(const Scene& scene);
std::string normals_table(const Scene& scene);

// The same from other values than the scene's.
std::string plates_table_with(const Mobile& mobile, const std::function<Mat4(int plate)>& world_of);
std::string normals_table_with(const std::vector<SkinNormals>& skins);

/// Someone's text as a CSV field that a spreadsheet shows as it is, never as a formula.
std::string csv_text(std::string_view text);

}  // namespace carom
