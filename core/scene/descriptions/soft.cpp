#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

constexpr Range kModulus{1e-9, 1e15};

FieldInfo when_stated(FieldInfo info) {
  info.sparse = true;
  return info;
}

FieldInfo deformation_list(std::string_view name, std::string_view label, std::string_view unit,
                           std::string_view help, Range range = {}) {
  constexpr std::size_t kMostNumbersPerVertex = 20;
  return {name,
          label,
          unit,
          help,
          Effect::Initial,
          range,
          Style::Plain,
          true,
          kMostNumbersPerVertex * kMaxSoftVertices};
}

template <class Kind>
void add_soft_body(Table<Kind>& table) {
  table.add(&Kind::poisson,
            {"poisson",
             "Poisson's ratio",
             "",
             "How much it narrows as it stretches. Near 0.5 a solid keeps its volume.",
             Effect::Physics,
             {0, 0.499},
             Style::Slider});
  table.add(&Kind::damping,
            {"damping",
             "Damping",
             "s",
             "Its viscosity over its stiffness. A vibration of ω rad/s, up to about 80, has the "
             "damping ratio damping · ω / 2.",
             Effect::Physics,
             {0, 10}});
  table.add(&Kind::position,
            {"position", "Position", "m", "That of its centre of mass.", Effect::Initial, kPlace});
  table.add(&Kind::rotation,
            {"rotation", "Rotation", "°", "It is turned about the fixed x axis, then y and then z.",
             Effect::Initial});
  table.add(&Kind::velocity,
            {"velocity", "Velocity", "m/s", "That of its centre of mass.", Effect::Initial});
  table.add(&Kind::material, kMaterialField);
  table.add(
      &Kind::self_contact,
      when_stated({"self_contact", "Self-contact", "",
                   "Whether it collides with itself. Letting it pass through itself is quicker."}));
  table.add(&Kind::color, {"color", "Colour", "", "Red, green and blue.", Effect::Look, kFraction,
                           Style::Swatch});
  table.add(&Kind::checked, when_stated({"checked", "Checked", "",
                                         "Whether it has a pattern of squares.", Effect::Look}));
  table.add(&Kind::picture,
            when_stated({"picture",
                         "Picture",
                         "",
                         "A PNG or JPEG to print on it, relative to the scene's file.",
                         Effect::Look,
                         {},
                         Style::PictureFile}));
  table.add(&Kind::pins,
            when_stated({.name = "pins",
                         .label = "Pins",
                         .help = "Each ties some vertices to the world or to an object.",
                         .max_items = kMaxPins}));
  table.add(&Kind::pull, when_stated({.name = "pull",
                                      .label = "Pull",
                                      .help = "Where the mouse is pulling it.",
                                      .style = Style::Bookkeeping}));
  table.add(&Kind::deformation,
            when_stated({.name = "deformation",
                         .label = "Deformation",
                         .help = "Its shape and motion, once it has left its shape at rest.",
                         .effect = Effect::Initial,
                         .style = Style::Bookkeeping}));
}

}  // namespace

void describe(Table<Pin>& table) {
  table.add(
      &Pin::within,
      when_stated({"within", "Corners", "m",
                   "Two opposite corners of a box. It holds every vertex that starts in there.",
                   Effect::Physics, kPlace}));
  table.add(
      &Pin::at,
      when_stated({"at", "At", "m",
                   "A point in the soft body's own frame, at rest. It holds the nearest vertex.",
                   Effect::Physics, kPlace}));
  table.add(&Pin::to, {.name = "to",
                       .label = "To",
                       .help = "The name of an object; null for the world.",
                       .style = Style::Bookkeeping});
}

void describe(Table<Pull>& table) {
  table.add(
      &Pull::vertex,
      {"vertex", "Vertex", "", "The vertex that is held.", Effect::Physics, {0, kMaxSoftVertices}});
  table.add(&Pull::to, {"to", "To", "m", "The point toward which that vertex is pulled.",
                        Effect::Physics, kPlace});
  table.add(&Pull::lag,
            {"lag", "Lag", "s", "How far it trails behind.", Effect::Physics, {1e-6, 1e6}});
}

void describe(Table<Deformation>& table) {
  table.add(
      &Deformation::first_position,
      {"first_position", "First position", "m",
       "Where it was at rest, which is where its pins' boxes find it.", Effect::Initial, kPlace});
  table.add(&Deformation::first_rotation, {"first_rotation", "First rotation", "°",
                                           "Its rotation when it was at rest.", Effect::Initial});
  table.add(&Deformation::vertices,
            deformation_list("vertices", "Vertices", "m",
                             "Each vertex's position, in the soft body's own frame.", kPlace));
  table.add(&Deformation::velocities,
            deformation_list(
                "velocities", "Velocities", "m/s",
                "Each vertex's velocity in that frame, which is added to the soft body's own."));
  table.add(
      &Deformation::creep,
      deformation_list("creep", "Creep", "", "The strains that its damping has caught up with."));
  table.add(&Deformation::torn,
            deformation_list("torn", "Torn", "",
                             "The numbers of the triangles that have torn away.", {0, 1e9}));
}

void describe(Table<Cloth>& table) {
  table.add(&Cloth::name, kNameField);
  table.add(&Cloth::size, {"size",
                           "Size",
                           "m",
                           "The size of a level rectangle, along x and z.",
                           Effect::Initial,
                           {1e-6, 1e6}});
  table.add(&Cloth::cells, {"cells",
                            "Cells",
                            "",
                            "How many cells it has each way. Each cell is two triangles.",
                            Effect::Initial,
                            {1, kMaxSoftVertices}});
  table.add(&Cloth::file,
            when_stated(
                {"file",
                 "File",
                 "",
                 "An OBJ mesh in metres, relative to the scene's file, in place of the rectangle.",
                 Effect::Initial,
                 {},
                 Style::MeshFile}));
  table.add(&Cloth::density, {"density",
                              "Density",
                              "kg/m²",
                              "Its mass for each square metre.",
                              Effect::Physics,
                              {1e-9, 1e9}});
  table.add(&Cloth::stiffness, {"stiffness", "Stiffness", "N/m",
                                "Young's modulus times its thickness.", Effect::Physics, kModulus});
  table.add(&Cloth::bending,
            {"bending",
             "Bending",
             "N·m",
             "The moment for each metre of width that curls it to a radius of a metre.",
             Effect::Physics,
             {0, 1e15}});
  table.add(&Cloth::thickness, {"thickness",
                                "Thickness",
                                "m",
                                "Other things keep half of this from its middle.",
                                Effect::Physics,
                                {0, 1e3}});
  table.add(&Cloth::prestrain, when_stated({"prestrain",
                                            "Prestrain",
                                            "",
                                            "It starts stretched by this share each way, beyond "
                                            "its size. Pinned all round, it is then a drum.",
                                            Effect::Initial,
                                            {0, 3}}));
  table.add(
      &Cloth::tear,
      when_stated(
          {"tear",
           "Tears at",
           "",
           "The strain at which a triangle tears away, such as 0.2. Without it, it never does.",
           Effect::Physics,
           {1e-6, 100}}));
  add_soft_body(table);
}

void describe(Table<SoftSolid>& table) {
  table.add(&SoftSolid::name, kNameField);
  table.add(
      &SoftSolid::shape,
      {"shape", "Shape", "", "Its shape at rest, centred on its centre of mass.", Effect::Initial});
  table.add(&SoftSolid::cell, {"cell",
                               "Cell",
                               "m",
                               "The size of an element. Without it, there are about 300.",
                               Effect::Initial,
                               {1e-9, 1e9}});
  table.add(&SoftSolid::density, {"density",
                                  "Density",
                                  "kg/m³",
                                  "Its mass for each unit of volume. That of water is 1,000.",
                                  Effect::Physics,
                                  {1e-9, 1e9}});
  table.add(&SoftSolid::young,
            {"young", "Young's modulus", "Pa",
             "Stress over strain, in a bar that is pulled a little.", Effect::Physics, kModulus});
  add_soft_body(table);
}

}  // namespace carom
