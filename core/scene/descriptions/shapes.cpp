#include "core/scene/described.hpp"
#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

FieldInfo size_field(std::string_view name, std::string_view label, std::string_view help) {
  return {name, label, "m", help, Effect::Physics, {1e-12, 1e12}};
}

constexpr FieldInfo kSmoothField = added_field(
    {"smooth", "Smooth", "", "Whether it is the true round shape, and not its facets."});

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
  table.add(&BoxShape::width, size_field("width", "Width", "Its size along its own x axis."));
  table.add(&BoxShape::height, size_field("height", "Height", "Its size along its own y axis."));
  table.add(&BoxShape::depth, size_field("depth", "Depth", "Its size along its own z axis."));
  return {"box", "Box", "A cuboid, of twelve triangles."};
}

Choice describe(Table<TetrahedronShape>& table) {
  table.add(&TetrahedronShape::height,
            size_field("height", "Height", "The distance from its base to its apex."));
  return {"tetrahedron", "Tetrahedron", "Regular, with its apex toward +y and a corner toward +x."};
}

Choice describe(Table<ConeShape>& table) {
  table.add(
      &ConeShape::radius,
      size_field("radius", "Radius", "The distance from its axis to each corner of its base."));
  table.add(&ConeShape::height,
            size_field("height", "Height", "The distance from its base to its apex."));
  add_tessellation(table);
  table.add(&ConeShape::smooth, kSmoothField);
  table.add(&ConeShape::base,
            {"base", "Base", "", "Whether the base is drawn. It collides as a solid either way.",
             Effect::Look});
  return {"cone", "Cone",
          "A triangle for each step, with its apex toward +y and a corner toward +x."};
}

Choice describe(Table<SphereShape>& table) {
  table.add(&SphereShape::radius,
            size_field("radius", "Radius", "The distance from its centre to each vertex."));
  add_tessellation(table);
  table.add(&SphereShape::smooth, kSmoothField);
  return {"sphere", "Sphere",
          "Rings of triangles, which are also what collides unless it is smooth."};
}

Choice describe(Table<TorusShape>& table) {
  table.add(
      &TorusShape::radius,
      size_field("radius", "Radius", "The distance from its axis to the middle of the tube."));
  table.add(&TorusShape::tube, size_field("tube", "Tube", "The radius of the tube."));
  add_tessellation(table);
  return {"torus", "Torus",
          "A ring round the y axis. With 16 steps or more it collides as the smooth ring."};
}

Choice describe(Table<DumbbellShape>& table) {
  table.add(&DumbbellShape::length,
            size_field("length", "Length", "The distance between the centres of its ends."));
  table.add(&DumbbellShape::radius, size_field("radius", "Radius", "The radius of each end."));
  table.add(&DumbbellShape::bar, size_field("bar", "Bar", "The radius of the bar."));
  add_tessellation(table);
  return {
      "dumbbell", "Dumbbell",
      "Two round ends on a bar along y. With 16 steps or more it collides as the smooth shape."};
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
  return {"mesh", "Mesh", "Any closed surface from a file, hollows included."};
}

Choice describe(Table<CylinderShape>& table) {
  table.add(&CylinderShape::radius,
            size_field("radius", "Radius", "The distance from its axis to its outside."));
  table.add(&CylinderShape::height,
            size_field("height", "Height", "Its size along its own y axis."));
  table.add(&CylinderShape::bore, {"bore",
                                   "Bore",
                                   "m",
                                   "The radius of a hole along its axis, which makes it a tube.",
                                   Effect::Physics,
                                   {0, 1e12}});
  return {"cylinder", "Cylinder", "A smooth cylinder, disc, tube or hoop, about the y axis."};
}

Choice describe(Table<CapsuleShape>& table) {
  table.add(&CapsuleShape::radius,
            size_field("radius", "Radius", "The radius of its middle and its caps."));
  table.add(&CapsuleShape::height,
            size_field("height", "Height", "The distance between the centres of its caps."));
  return {"capsule", "Capsule", "A smooth cylinder along y, with round ends."};
}

Choice describe(Table<RockShape>& table) {
  table.add(&RockShape::radius, size_field("radius", "Radius", "Roughly its longest way across."));
  table.add(&RockShape::seed,
            {"seed", "Seed", "", "Each seed gives another shape.", Effect::Physics, {0, 1e9}});
  return {"rock", "Rock", "An irregular convex lump."};
}

void describe(Table<CompoundPart>& table) {
  table.add(&CompoundPart::shape, {"shape", "Shape", "", "Any shape but a compound."});
  table.add(&CompoundPart::position, {"position", "Position", "m",
                                      "The position of its centre of mass among the other parts."});
  table.add(&CompoundPart::rotation,
            {"rotation", "Rotation", "°",
             "It is turned about the compound's x axis, then y and then z."});
  table.add(&CompoundPart::density, {"density",
                                     "Density",
                                     "",
                                     "Its density relative to the other parts. The body's mass is "
                                     "shared among them in proportion.",
                                     Effect::Physics,
                                     {1e-9, 1e9}});
}

Choice describe(Table<CompoundShape>& table) {
  table.add(&CompoundShape::parts,
            {.name = "parts",
             .label = "Parts",
             .help = "The shapes that it is made of. Where they overlap, the mass counts twice.",
             .max_items = CompoundShape::kMaxParts});
  return {"compound", "Compound",
          "Several shapes as one rigid body, centred on their centre of mass."};
}

template const Type& type_of<Shape>();

View view_of(const Shape& shape) {
  return {&type_of<Shape>(), &shape};
}

}  // namespace carom
