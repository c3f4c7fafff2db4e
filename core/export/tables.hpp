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
std::string curve_table_with(const BumpCurve& curve,
                             const std::function<double(double u)>& slope_at,
                             const std::function<Vec3(double slope)>& normal_of);
std::string normals_table_with(const std::vector<SkinNormals>& skins);

}  // namespace carom
