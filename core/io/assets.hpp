#pragma once

#include <functional>

#include "core/base/diagnostic.hpp"
#include "core/geometry/polyhedron.hpp"
#include "core/io/files.hpp"
#include "core/scene/queries.hpp"

// The pictures and meshes that a scene refers to. In memory their paths are whole; in a file they
// are relative to its folder, so that the two can be moved together.

namespace carom {

/// Replaces each path, in the scene and its start, with what `change` makes of it.
void change_paths(SceneFile& file, const std::function<FilePath(std::string)>& change);
void make_paths_whole(SceneFile& file, const FilePath& folder);
void make_paths_relative(SceneFile& file, const FilePath& folder);

/// Reads those that have not been read yet. A bad picture gives a warning, and keeps its path;
/// a bad mesh throws InputError.
void load_assets(Scene& scene, Warnings& warnings);

struct MeshFile {
  Polyhedron surface;     ///< closed, about the origin, with a longest side of 1
  std::size_t holes = 0;  ///< that were closed
};

/// From an OBJ file, with its winding mended. Throws InputError.
MeshFile read_mesh(std::string bytes);
/// The same for a cloth, which keeps its size and its holes.
SoftPlan read_sheet(std::string bytes);

}  // namespace carom
