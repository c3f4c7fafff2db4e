#include <tiny_obj_loader.h>

#include "core/base/words.hpp"
#include "core/geometry/inertia.hpp"
#include "core/io/assets.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxTriangles = 1'000'000;

[[noreturn]] void refuse(const std::string& cause, const std::string& remedy,
                         Problem kind = Problem::Value) {
  throw InputError({}, kind, cause, remedy);
}

std::vector<std::uint32_t> corners_of(const tinyobj::ObjReader& reader) {
  const std::size_t vertices = reader.GetAttrib().vertices.size() / 3;
  std::vector<std::uint32_t> corners;
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    for (const tinyobj::index_t& corner : shape.mesh.indices) {
      if (corner.vertex_index < 0 || static_cast<std::size_t>(corner.vertex_index) >= vertices)
        refuse("a face names a vertex that is not there", "export the mesh again");
      corners.push_back(corner.vertex_index);
    }
  }
  if (corners.empty() || corners.size() % 3 != 0)
    refuse("holds no faces", "export a closed mesh as Wavefront OBJ");
  if (corners.size() > 3 * kMaxTriangles)
    refuse("has more than the limit of 1,000,000 triangles", "simplify it", Problem::Limit);
  return corners;
}

/// Only the vertices that faces use, scaled about their middle.
Polyhedron surface_from(const std::vector<tinyobj::real_t>& numbers,
                        std::vector<std::uint32_t> corners) {
  Polyhedron surface{.finish = Finish::Creased};
  std::vector<std::uint32_t> places(numbers.size() / 3, ~0U);
  Bounds bounds;
  for (std::uint32_t& corner : corners) {
    if (places[corner] == ~0U) {
      const tinyobj::real_t* xyz = &numbers[std::size_t{3} * corner];
      places[corner] = static_cast<std::uint32_t>(surface.vertices.size());
      bounds.include(surface.vertices.emplace_back(xyz[0], xyz[1], xyz[2]));
    }
    corner = places[corner];
  }
  for (Vec3& vertex : surface.vertices)
    vertex = (vertex - bounds.enclosing_sphere().centre) / largest(bounds.size());
  for (std::size_t i = 0; i < corners.size(); i += 3)
    surface.faces.add(std::span(corners).subspan(i, 3));
  return surface;
}

}  // namespace

Polyhedron read_mesh(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(text, ""))
    refuse("is not an OBJ mesh (" + printable(trimmed(reader.Error()), 120) + ")",
           "export it again");
  std::vector<std::uint32_t> corners = corners_of(reader);
  Polyhedron surface = surface_from(reader.GetAttrib().vertices, corners);
  const MassProperties mass = mass_properties(triangles_of(surface));
  const Vec3& moments = mass.inertia.inverse_moments;
  if (!(std::abs(mass.volume) > 1e-7 && smallest(moments) > 0 && largest(moments) < 1e12))
    refuse("encloses no volume", "close its holes and make its faces point outward");
  if (mass.volume > 0) return surface;
  std::ranges::reverse(corners);
  return surface_from(reader.GetAttrib().vertices, corners);
}

}  // namespace carom
