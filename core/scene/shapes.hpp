#pragma once

#include <optional>
#include <variant>

#include "core/base/diagnostic.hpp"
#include "core/geometry/polyhedron.hpp"
#include "core/geometry/smooth_solids.hpp"
#include "core/scene/limits.hpp"

namespace carom {

// Each shape gives the plan of its solid, and may find a `conflict` in its fields.

/// A smooth shape is drawn in at least this many steps round its axis.
inline constexpr int kSmoothSteps = 48;
/// A ring or a dumbbell with fewer steps than this is plainly made of facets, and collides as them.
inline constexpr int kFewestSmoothSteps = 16;

struct BoxShape {
  double width = 0.5;
  double height = 0.5;
  double depth = 0.5;
  UnknownFields unknown;

  SolidPlan plan() const { return {box_surface({width, height, depth})}; }
};

struct TetrahedronShape {
  double height = 0.5;
  UnknownFields unknown;

  SolidPlan plan() const { return {tetrahedron_surface(height)}; }
};

struct ConeShape {
  double radius = 0.25;
  double height = 0.5;
  int tessellation = 16;
  bool base = false;
  bool smooth = false;
  UnknownFields unknown;

  SolidPlan plan() const {
    return smooth ? smooth_cone(radius, height, std::max(tessellation, kSmoothSteps))
                  : SolidPlan{cone_surface(radius, height, tessellation)};
  }
};

struct SphereShape {
  double radius = 0.25;
  int tessellation = 16;
  bool smooth = false;
  UnknownFields unknown;

  SolidPlan plan() const {
    return smooth ? smooth_sphere(radius, std::max(tessellation, kSmoothSteps))
                  : SolidPlan{sphere_surface(radius, tessellation)};
  }
};

struct TorusShape {
  double radius = 0.2;
  double tube = 0.07;
  int tessellation = 32;
  UnknownFields unknown;

  Polyhedron surface() const { return torus_surface(radius, tube, tessellation); }
  SolidPlan plan() const {
    return tessellation < kFewestSmoothSteps ? faceted(surface())
                                             : smooth_torus(radius, tube, tessellation);
  }
  std::optional<Diagnostic> conflict() const {
    if (tube < radius) return std::nullopt;
    return Diagnostic{at_pointer("/tube"), Problem::Conflict, "the tube would fill the hole",
                      "make it less than the radius"};
  }
};

struct DumbbellShape {
  double length = 0.4;
  double radius = 0.12;
  double bar = 0.04;
  int tessellation = 24;
  UnknownFields unknown;

  Polyhedron surface() const { return dumbbell_surface(length, radius, bar, tessellation); }
  SolidPlan plan() const {
    return tessellation < kFewestSmoothSteps ? faceted(surface())
                                             : smooth_dumbbell(length, radius, bar, tessellation);
  }
  std::optional<Diagnostic> conflict() const {
    if (bar >= radius)
      return Diagnostic{at_pointer("/bar"), Problem::Conflict, "the bar is as thick as the ends",
                        "make it less than the radius"};
    if (length >= 2 * radius) return std::nullopt;
    return Diagnostic{at_pointer("/length"), Problem::Conflict, "the ends would overlap",
                      "make it at least twice the radius"};
  }
};

struct MeshShape {
  Asset<Polyhedron> file;
  double size = 0.5;
  UnknownFields unknown;

  SolidPlan plan() const { return faceted(surface()); }
  Polyhedron surface() const {
    Polyhedron scaled = file.contents ? *file.contents : box_surface(Vec3(1));
    for (Vec3& vertex : scaled.vertices) vertex *= size;
    return scaled;
  }
};

struct CylinderShape {
  double radius = 0.25;
  double height = 0.5;
  double bore = 0;
  UnknownFields unknown;

  SolidPlan plan() const { return smooth_cylinder(radius, height, bore, kSmoothSteps); }
  std::optional<Diagnostic> conflict() const {
    if (bore < radius) return std::nullopt;
    return Diagnostic{at_pointer("/bore"), Problem::Conflict, "the bore would leave no wall",
                      "make it less than the radius"};
  }
};

struct CapsuleShape {
  double radius = 0.15;
  double height = 0.3;
  UnknownFields unknown;

  SolidPlan plan() const { return smooth_capsule(radius, height, kSmoothSteps); }
};

struct RockShape {
  double radius = 0.25;
  int seed = 1;
  UnknownFields unknown;

  SolidPlan plan() const { return {rock_surface(radius, seed)}; }
};

/// The simple shapes, and some more.
template <class... More>
using ShapeAnd =
    std::variant<BoxShape, TetrahedronShape, ConeShape, SphereShape, TorusShape, DumbbellShape,
                 MeshShape, CylinderShape, CapsuleShape, RockShape, More...>;

struct CompoundPart {
  ShapeAnd<> shape;
  Vec3 position;
  Vec3 rotation;
  double density = 1;
  UnknownFields unknown;
};

struct CompoundShape {
  static constexpr std::size_t kMaxParts = 256;

  /// A hammer.
  SharedList<CompoundPart> parts{{CylinderShape{0.03, 0.4}},
                                 {BoxShape{0.24, 0.1, 0.1}, {0, 0.25, 0}}};
  UnknownFields unknown;

  SolidPlan plan() const;
  std::optional<Diagnostic> conflict() const;
};

using Shape = ShapeAnd<CompoundShape>;

/// Of a shape of either list.
template <class AnyShape>
std::optional<Diagnostic> conflict_in(const AnyShape& shape) {
  return std::visit(
      [](const auto& kind) -> std::optional<Diagnostic> {
        if constexpr (requires { kind.conflict(); }) return kind.conflict();
        return std::nullopt;
      },
      shape);
}

/// The pointers, from a shape's own, of the meshes in it, with each mesh.
std::vector<std::pair<std::string, const MeshShape*>> meshes_in(const Shape& shape);

}  // namespace carom
