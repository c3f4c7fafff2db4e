#include "core/io/triangulation.hpp"

#ifdef __APPLE__
#include <OpenGL/glu.h>
#define GLAPIENTRY
#else
#include <GL/glu.h>
#endif

#include <deque>
#include <memory>

// GLU's tessellator draws nothing, and needs no OpenGL context.

namespace carom {
namespace {

class Tessellation {
 public:
  explicit Tessellation(Polyhedron& surface) : surface_(surface) {
    on(GLU_TESS_VERTEX_DATA, &take_corner);
    on(GLU_TESS_COMBINE_DATA, &combine);
    on(GLU_TESS_EDGE_FLAG, &ignore_edge);  // with this there are no fans or strips
  }

  void add(std::span<const std::uint32_t> polygon, const Vec3& normal) {
    gluTessNormal(tessellator_.get(), normal.x, normal.y, normal.z);
    gluTessBeginPolygon(tessellator_.get(), this);
    gluTessBeginContour(tessellator_.get());
    for (const std::uint32_t corner : polygon) {
      const Vec3& at = surface_.vertices[corner];
      gluTessVertex(tessellator_.get(), std::array{at.x, at.y, at.z}.data(),
                    &indices_.emplace_back(corner));
    }
    gluTessEndContour(tessellator_.get());
    gluTessEndPolygon(tessellator_.get());
    for (std::size_t i = 0; i + 2 < corners_.size(); i += 3)
      surface_.faces.add(std::span(corners_).subspan(i, 3));
  }

 private:
  template <class Callback>
  void on(GLenum event, Callback* callback) {
    gluTessCallback(tessellator_.get(), event, reinterpret_cast<void(GLAPIENTRY*)()>(callback));
  }

  static void GLAPIENTRY ignore_edge(GLboolean /*is_boundary*/) {}
  static void GLAPIENTRY take_corner(const std::uint32_t* index, Tessellation* self) {
    self->corners_.push_back(*index);
  }
  static void GLAPIENTRY combine(const GLdouble* at, void** /*neighbours*/,
                                 const GLfloat* /*weights*/, void** made, Tessellation* self) {
    *made = &self->indices_.emplace_back(self->surface_.vertices.size());
    self->surface_.vertices.emplace_back(at[0], at[1], at[2]);
  }

  Polyhedron& surface_;
  std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)> tessellator_{gluNewTess(),
                                                                        gluDeleteTess};
  std::deque<std::uint32_t> indices_;  ///< which the tessellator points to
  std::vector<std::uint32_t> corners_;
};

/// Along its shorter diagonal, if both halves face the way that it does.
bool add_quadrilateral(std::span<const std::uint32_t> quad, const Vec3& normal,
                       Polyhedron& surface) {
  const auto at = [&](std::uint32_t corner) { return surface.vertices[corner]; };
  using Halves = std::array<std::array<std::uint32_t, 3>, 2>;
  const Halves halves = squared(at(quad[0]) - at(quad[2])) < squared(at(quad[1]) - at(quad[3]))
                            ? Halves{{{quad[0], quad[1], quad[2]}, {quad[0], quad[2], quad[3]}}}
                            : Halves{{{quad[0], quad[1], quad[3]}, {quad[1], quad[2], quad[3]}}};
  for (const auto& [a, b, c] : halves)
    if (dot(cross(at(b) - at(a), at(c) - at(a)), normal) < 0) return false;
  for (const auto& half : halves) surface.faces.add(half);
  return true;
}

}  // namespace

void add_triangulated(std::span<const std::uint32_t> polygon, Polyhedron& surface) {
  if (polygon.size() == 3) return surface.faces.add(polygon);
  Vec3 normal;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    normal += cross(surface.vertices[polygon[i - 1]] - surface.vertices[polygon[0]],
                    surface.vertices[polygon[i]] - surface.vertices[polygon[0]]);
  if (squared(normal) > 0 && !(polygon.size() == 4 && add_quadrilateral(polygon, normal, surface)))
    Tessellation(surface).add(polygon, normalize(normal));
}

}  // namespace carom
