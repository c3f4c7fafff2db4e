#include "core/scene/described.hpp"
#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

FieldInfo size_field(std::string_view name, std::string_view label, std::string_view help) {
  return {name, label, "m", help, Effect::Physics, {1e-12, 1e12}};
}

template <class Kind>
void add_tessellation(Table<Kind>& table) {
  table.add(&Kind::tessellation, {"tessellation",
                                  "Tessellation",
                                  "",
                                  "The number of steps round its axis.",
                                  Effect::Physics,
                                  {3, kMaxTessellation}});
}

}  // namespace

Choice describe(Table<BoxShape>& table) {
  table.add(&BoxShape::width, size_field("width", "Width", "Along its x."));
  table.add(&BoxShape::height, size_field("height", "Height", "Along its y."));
  table.add(&BoxShape::depth, size_field("depth", "Depth", "Along its z."));
  return {"box", "Box", "A cuboid, of twelve triangles."};
}

Choice describe(Table<TetrahedronShape>& table) {
  table.add(&TetrahedronShape::height,
            size_field("height", "Height", "From its base to its apex."));
  return {"tetrahedron", "Tetrahedron", "Regular, with its apex toward +y and a corner toward +x."};
}

Choice describe(Table<ConeShape>& table) {
  table.add(&ConeShape::radius,
            size_field("radius", "Radius", "From its axis to each corner of its base."));
  table.add(&ConeShape::height, size_field("height", "Height", "From its base to its apex."));
  add_tessellation(table);
  table.add(&ConeShape::base,
            {"base", "Base", "", "Whether the base is drawn. It collides as a solid either way.",
             Effect::Look});
  return {"cone", "Cone",
          "A triangle for each step, with its apex toward +y and a corner toward +x."};
}

Choice describe(Table<SphereShape>& table) {
  table.add(&SphereShape::radius,
            size_field("radius", "Radius", "From its centre to each vertex."));
  add_tessellation(table);
  return {"sphere", "Sphere",
          "Rings of triangles, which are also what collides. For a true sphere, use a ball."};
}

Choice describe(Table<TorusShape>& table) {
  table.add(&TorusShape::radius,
            size_field("radius", "Radius", "From its axis to the middle of the tube."));
  table.add(&TorusShape::tube, size_field("tube", "Tube", "The radius of the tube."));
  add_tessellation(table);
  return {"torus", "Torus", "A ring round the y axis. It collides as spheres."};
}

Choice describe(Table<DumbbellShape>& table) {
  table.add(&DumbbellShape::length,
            size_field("length", "Length", "Between the centres of its ends."));
  table.add(&DumbbellShape::radius, size_field("radius", "Radius", "Of each end."));
  table.add(&DumbbellShape::bar, size_field("bar", "Bar", "The radius of the bar."));
  add_tessellation(table);
  return {"dumbbell", "Dumbbell", "Two round ends on a bar along y. It collides as spheres."};
}

Choice describe(Table<MeshShape>& table) {
  table.add(&MeshShape::file,
            {"file",
             "File",
             "",
             "A closed OBJ mesh, relative to the scene's file. Without one it is a cube.",
             Effect::Physics,
             {},
             Style::MeshFile});
  table.add(&MeshShape::size,
            size_field("size", "Size", "The mesh is scaled until its longest side is this."));
  return {"mesh", "Mesh", "Any closed surface from a file. It collides as spheres."};
}

template const Type& type_of<Shape>();

View view_of(const Shape& shape) {
  return {&type_of<Shape>(), &shape};
}

}  // namespace carom
