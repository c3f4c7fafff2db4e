#pragma once

#include <optional>
#include <variant>

#include "core/base/diagnostic.hpp"
#include "core/geometry/polyhedron.hpp"
#include "core/scene/parts.hpp"

namespace carom {

// Each shape gives its surface and whether that is convex, and may find a `conflict` in its fields.

struct Solid;

struct BoxShape {
  double width = 0.5;
  double height = 0.5;
  double depth = 0.5;
  UnknownFields unknown;

  static constexpr bool kIsConvex = true;
  Polyhedron surface() const { return box_surface({width, height, depth}); }
};

struct TetrahedronShape {
  double height = 0.5;
  UnknownFields unknown;

  static constexpr bool kIsConvex = true;
  Polyhedron surface() const { return tetrahedron_surface(height); }
};

struct ConeShape {
  double radius = 0.25;
  double height = 0.5;
  int tessellation = 16;
  bool base = false;
  UnknownFields unknown;

  static constexpr bool kIsConvex = true;
  Polyhedron surface() const { return cone_surface(radius, height, tessellation); }
};

struct SphereShape {
  double radius = 0.25;
  int tessellation = 16;
  UnknownFields unknown;

  static constexpr bool kIsConvex = true;
  Polyhedron surface() const { return sphere_surface(radius, tessellation); }
};

struct TorusShape {
  double radius = 0.2;
  double tube = 0.07;
  int tessellation = 32;
  UnknownFields unknown;

  static constexpr bool kIsConvex = false;
  Polyhedron surface() const { return torus_surface(radius, tube, tessellation); }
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

  static constexpr bool kIsConvex = false;
  Polyhedron surface() const { return dumbbell_surface(length, radius, bar, tessellation); }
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

  static constexpr bool kIsConvex = false;
  Polyhedron surface() const {
    Polyhedron scaled = file.contents ? *file.contents : box_surface(Vec3(1));
    for (Vec3& vertex : scaled.vertices) vertex *= size;
    return scaled;
  }
};

using Shape = std::variant<BoxShape, TetrahedronShape, ConeShape, SphereShape, TorusShape,
                           DumbbellShape, MeshShape>;

}  // namespace carom
