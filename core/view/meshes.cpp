#include "core/view/meshes.hpp"

#include "core/base/math.hpp"

namespace carom {
namespace {

/// The cosine of the angle between faces past which they are not shaded as one curved surface.
constexpr double kCreaseCosine = 0.766;
/// Faces whose cosine is above this are one flat face but for rounding, with no edge between.
constexpr double kCoplanarCosine = 1 - 1e-6;

/// The surface at(u, v) over the unit square, in quads that face along ∂u × ∂v.
template <class SurfaceId>
Mesh tessellate(int columns, int rows, const SurfaceId& at) {
  constexpr std::array<glm::ivec2, 6> kCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
  Mesh mesh;
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      for (const glm::ivec2& corner : kCorners)
        mesh.push_back(at(Vec2(column + corner.x, row + corner.y) / Vec2(columns, rows)));
  return mesh;
}

/// The normal at each corner of each face.
class VertexNormals {
 public:
  explicit VertexNormals(const Polyhedron& surface)
      : surface_(surface), faces_at_(surface.faces.inverted(surface.vertices.size())) {
    for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
      normals_.push_back(unit_or(surface.face_vector(face), Vec3(0, 1, 0)));
  }

  Vec3 at(std::uint32_t face, std::uint32_t vertex) const {
    const bool is_apex =
        surface_.finish == Finish::Pointed && vertex + 1 == surface_.vertices.size();
    // An apex has no normal of its own. A very short one counts for next to nothing when normals
    // are blended across a triangle, so the cone is shaded by its rim's alone, and shows no facets.
    if (is_apex) return 1e-3 * normals_[face];
    if (surface_.finish == Finish::Flat) return normals_[face];
    Vec3 sum;
    for (const std::uint32_t other : faces_at_[vertex])
      if (blend(face, other)) sum += normals_[other];
    return unit_or(sum, normals_[face]);
  }

 private:
  bool blend(std::uint32_t face, std::uint32_t other) const {
    if (surface_.finish == Finish::Pointed) return (face == 0) == (other == 0);
    return surface_.finish == Finish::Smooth ||
           dot(normals_[face], normals_[other]) > kCreaseCosine;
  }

  const Polyhedron& surface_;
  IndexLists faces_at_;
  std::vector<Vec3> normals_;
};

}  // namespace

Mesh sphere_mesh(int slices, int stacks) {
  return tessellate(slices, stacks, [](const Vec2& uv) {
    const double ring = math::sin(kPi * uv.y);
    const Vec3 point(ring * math::cos(2 * kPi * uv.x), -math::cos(kPi * uv.y),
                     -ring * math::sin(2 * kPi * uv.x));
    return Vertex{point, point, uv};
  });
}

Mesh square_mesh(int squares) {
  return tessellate(squares, squares, [](const Vec2& uv) {
    return Vertex{Vec3(uv - 0.5, 0), {0, 0, 1}, uv};
  });
}

glm::mat4 placement(const Mat3& axes, const Vec3& origin) {
  Mat4 model(axes);
  model[3] = {origin, 1};
  return model;
}

Mesh tube_mesh(int sides) {
  return tessellate(sides, 1, [](const Vec2& uv) {
    const Vec3 out(math::cos(2 * kPi * uv.x), math::sin(2 * kPi * uv.x), 0);
    return Vertex{out + Vec3(0, 0, uv.y), out, uv};
  });
}

Mesh coil_mesh() {
  constexpr int kTurns = 9;
  constexpr double kWidth = 0.02;
  return tessellate(16 * kTurns, 1, [](const Vec2& uv) {
    const Vec3 out(math::cos(2 * kPi * kTurns * uv.x), math::sin(2 * kPi * kTurns * uv.x), 0);
    return Vertex{out + Vec3(0, 0, glm::mix(uv.x, uv.y, kWidth)), out, uv};
  });
}

std::vector<SurfaceEdge> edges_of(const Solid& solid) {
  const Polyhedron& surface = solid.surface;
  const IndexLists& faces_at = solid.faces_at;
  const std::vector<Vec3>& normals = solid.normals;
  const double crease = surface.finish == Finish::Flat     ? kCoplanarCosine
                        : surface.finish == Finish::Smooth ? -1
                                                           : kCreaseCosine;
  std::vector<SurfaceEdge> edges;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    for (const std::uint32_t from : surface.faces[face]) {
      const std::uint32_t to = next_corner(surface.faces[face], from);
      for (const std::uint32_t other : faces_at[from])
        if (other > face && std::ranges::binary_search(faces_at[to], other))
          edges.push_back({{surface.vertices[from], surface.vertices[to]},
                           {normals[face], normals[other]},
                           dot(normals[face], normals[other]) < crease});
    }
  }
  return edges;
}

Mesh mesh_of(const Polyhedron& surface, std::uint32_t first_face) {
  const VertexNormals normals(surface);
  Mesh mesh;
  for (std::uint32_t face = first_face; face < surface.faces.size(); ++face) {
    const std::span<const std::uint32_t> corners = surface.faces[face];
    for (std::size_t i = 2; i < corners.size(); ++i)
      for (const std::uint32_t vertex : {corners[0], corners[i - 1], corners[i]})
        mesh.push_back({surface.vertices[vertex], normals.at(face, vertex), {}});
  }
  return mesh;
}

}  // namespace carom
