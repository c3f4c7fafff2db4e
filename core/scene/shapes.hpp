#pragma once

#include <variant>

#include "core/scene/parts.hpp"

namespace carom {

struct Polyhedron;
struct Solid;

struct BoxShape {
  double width = 0.5;
  double height = 0.5;
  double depth = 0.5;
  UnknownFields unknown;
};

struct TetrahedronShape {
  double height = 0.5;
  UnknownFields unknown;
};

struct ConeShape {
  double radius = 0.25;
  double height = 0.5;
  int tessellation = 16;
  bool base = false;
  UnknownFields unknown;
};

struct SphereShape {
  double radius = 0.25;
  int tessellation = 16;
  UnknownFields unknown;
};

struct TorusShape {
  double radius = 0.2;
  double tube = 0.07;
  int tessellation = 32;
  UnknownFields unknown;
};

struct DumbbellShape {
  double length = 0.4;
  double radius = 0.12;
  double bar = 0.04;
  int tessellation = 24;
  UnknownFields unknown;
};

struct MeshShape {
  Asset<Polyhedron> file;
  double size = 0.5;
  UnknownFields unknown;
};

using Shape = std::variant<BoxShape, TetrahedronShape, ConeShape, SphereShape, TorusShape,
                           DumbbellShape, MeshShape>;

}  // namespace carom
