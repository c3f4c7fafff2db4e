#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <sstream>

#include "core/base/words.hpp"
#include "core/geometry/inertia.hpp"
#include "core/io/assets.hpp"
#include "core/io/delimited.hpp"
#include "core/io/mesh_repair.hpp"
#include "core/io/triangulation.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxTriangles = 1'000'000;
constexpr std::size_t kMaxCorners = 10'000;
/// Vertices are rounded to this many parts of the longest side, so that the last bits of a parser
/// and of a far offset change nothing.
constexpr double kGridParts = 1U << 30U;

[[noreturn]] void refuse(const std::string& cause, const std::string& remedy,
                         Problem kind = Problem::Value) {
  throw InputError({}, kind, cause, remedy);
}

/// The vertices and polygons as a file has them.
struct ObjFile {
  std::vector<Vec3> vertices;
  IndexLists faces;
  std::size_t triangles = 0;
  std::size_t most_corners = 0;

  static void add_vertex(void* file, double x, double y, double z, double /*weight*/) {
    static_cast<ObjFile*>(file)->vertices.emplace_back(x, y, z);
  }

  /// Indices count from 1, or back from the latest vertex.
  static void add_face(void* file, tinyobj::index_t* indices, int count) {
    ObjFile& self = *static_cast<ObjFile*>(file);
    if (count < 3) return;
    std::vector<std::uint32_t> corners;
    for (const tinyobj::index_t& index : std::span(indices, count))
      corners.push_back(static_cast<std::uint32_t>(
          index.vertex_index + (index.vertex_index < 0 ? std::ssize(self.vertices) : -1)));
    self.faces.add(corners);
    self.triangles += corners.size() - 2;
    self.most_corners = std::max(self.most_corners, corners.size());
  }
};

ObjFile parse_obj(std::string bytes) {
  std::istringstream text(plain_text(std::move(bytes)));
  tinyobj::callback_t callbacks;
  callbacks.vertex_cb = ObjFile::add_vertex;
  callbacks.index_cb = ObjFile::add_face;
  ObjFile file;
  tinyobj::LoadObjWithCallback(text, callbacks, &file);
  if (file.triangles == 0) refuse("holds no faces", "export a mesh as Wavefront OBJ");
  if (file.triangles > kMaxTriangles || file.most_corners > kMaxCorners)
    refuse(fmt::format("has more than the limit of {} triangles, or of {} corners to a face",
                       with_commas(kMaxTriangles), with_commas(kMaxCorners)),
           "simplify it", Problem::Limit);
  return file;
}

struct ScaledSurface {
  Polyhedron surface;  ///< about its middle, with a longest side of 1
  double size = 0;     ///< of that side in the file
};

/// Only the vertices that faces use.
ScaledSurface surface_from(const ObjFile& file) {
  Polyhedron surface{.finish = Finish::Creased};
  std::vector<std::uint32_t> places(file.vertices.size(), ~0U);
  Bounds bounds;
  for (std::uint32_t face = 0; face < file.faces.size(); ++face)
    for (const std::uint32_t corner : file.faces[face]) {
      if (corner >= places.size())
        refuse("a face names a vertex that is not there", "export the mesh again");
      if (places[corner] != ~0U) continue;
      if (!std::isfinite(squared(file.vertices[corner])))
        refuse("has a vertex that is not finite", "export the mesh again");
      places[corner] = static_cast<std::uint32_t>(surface.vertices.size());
      bounds.include(surface.vertices.emplace_back(file.vertices[corner]));
    }
  for (Vec3& vertex : surface.vertices)
    vertex = round((vertex - bounds.enclosing_sphere().centre) /
                   std::max(largest(bounds.size()), 1e-300) * kGridParts) /
                 kGridParts +
             0.0;
  for (std::uint32_t face = 0; face < file.faces.size(); ++face) {
    std::vector<std::uint32_t> polygon;
    for (const std::uint32_t corner : file.faces[face]) polygon.push_back(places[corner]);
    add_triangulated(polygon, surface);
  }
  return {std::move(surface), largest(bounds.size())};
}

}  // namespace

MeshFile read_mesh(std::string bytes) {
  MeshFile mesh{surface_from(parse_obj(std::move(bytes))).surface};
  unify_winding(mesh.surface);
  mesh.holes = close_holes(mesh.surface);
  turn_outward(mesh.surface);
  const MassProperties mass = mass_properties(triangles_of(mesh.surface));
  const Vec3& moments = mass.inertia.inverse_moments;
  if (!(mass.volume > 1e-7 && smallest(moments) > 0 && largest(moments) < 1e12))
    refuse("encloses no volume", "give it some thickness");
  return mesh;
}

SoftPlan read_sheet(std::string bytes) {
  ScaledSurface file = surface_from(parse_obj(std::move(bytes)));
  unify_winding(file.surface);
  SoftPlan plan = sheet_plan(file.surface);
  if (plan.triangles.empty()) refuse("has no area", "export the mesh again");
  for (Vec3& vertex : plan.vertices) vertex *= file.size;
  return plan;
}

}  // namespace carom
