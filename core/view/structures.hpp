#pragma once

#include <map>

#include "core/view/draw_list.hpp"

namespace carom {

inline constexpr double kLinkRadius = 0.45;  ///< as drawn, in radii of the smaller ball
inline constexpr double kCoilRadius = 1.7;   ///< in radii of a link drawn as a rod

/// The link's own colour, mixed with red by its stress.
Color stress_color(const Link& link, const Scene& scene);

using SkinTriangle = std::array<ObjectRef, 3>;

/// For each skin, those of its triangles that have no snapped link for an edge.
std::vector<std::vector<SkinTriangle>> skin_triangles(const Scene& scene);

/// How the triangles round a ball count toward its normal.
enum class NormalWeights : std::uint8_t { Equal, ByArea };
using SkinNormals = std::map<ObjectRef, Vec3>;

/// For each skin, the unit normal at each ball that a whole triangle has as a corner.
std::vector<SkinNormals> skin_normals(const Scene& scene, NormalWeights weights);

/// Each skin's triangles where the balls are now, with normals averaged over the triangles round
/// each ball. Triangles with a snapped link for an edge are left out. Positions are measured from
/// `origin`.
std::vector<Mesh> skin_meshes(const Scene& scene, const Vec3& origin = {});

/// For each ball, whether the view is of skins alone and one of their triangles still covers it.
std::vector<bool> hidden_balls(const Scene& scene);

}  // namespace carom
