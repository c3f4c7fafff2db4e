#include "core/view/meshes.hpp"

namespace carom {
namespace {

/// The surface at(u, v) over the unit square, in quads that face along ∂u × ∂v.
template <class Surface>
Mesh tessellate(int columns, int rows, const Surface& at) {
  constexpr std::array<glm::ivec2, 6> kCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}};
  Mesh mesh;
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < columns; ++column)
      for (const glm::ivec2& corner : kCorners)
        mesh.push_back(at(Vec2(column + corner.x, row + corner.y) / Vec2(columns, rows)));
  return mesh;
}

}  // namespace

Mesh sphere_mesh(int slices, int stacks) {
  return tessellate(slices, stacks, [](const Vec2& uv) {
    const double ring = std::sin(kPi * uv.y);
    const Vec3 point(ring * std::cos(2 * kPi * uv.x), -std::cos(kPi * uv.y),
                     -ring * std::sin(2 * kPi * uv.x));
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

}  // namespace carom
