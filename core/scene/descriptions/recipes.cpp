#include "core/scene/descriptions/descriptions.hpp"

namespace carom {

namespace {

FieldInfo count_field(std::string_view name, std::string_view label, std::string_view help,
                      double least) {
  return {name, label, "", help, Effect::Initial, {least, kMaxBalls}};
}

FieldInfo length_field(std::string_view name, std::string_view label, std::string_view help) {
  return {name, label, "m", help, Effect::Initial, {1e-6, 1e6}};
}

template <class Kind>
void add_identity(Table<Kind>& table) {
  table.add(&Kind::name, kNameField);
  table.add(&Kind::charge, kChargeField);
  table.add(&Kind::material, kMaterialField);
  table.add(
      &Kind::first_id,
      id_field("first_id", "First id",
               "The first id for the objects that it makes, if the ids from there on are free."));
}

template <class Kind>
void add_structure(Table<Kind>& table, std::string_view origin_help) {
  table.add(&Kind::origin, {"origin", "Origin", "m", origin_help, Effect::Initial, {-1e9, 1e9}});
  table.add(&Kind::radius,
            length_field(
                "radius", "Ball radius",
                "The radius of each ball. Without it, that is in proportion to the other sizes."));
  table.add(&Kind::density, {"density", "Density", "kg/m³",
                             "Gives each ball a mass by its volume. Without it, 1, or enough to "
                             "keep the mass of balls that are shrunk.",
                             Effect::Initial, kMass});
  add_identity(table);
}

template <class Kind>
void add_truss(Table<Kind>& table) {
  table.add(&Kind::rings, count_field("rings", "Rings", "How many along its length.", 2));
  table.add(&Kind::sides,
            {"sides", "Sides", "", "The corners of each ring.", Effect::Initial, {3, 64}});
  table.add(&Kind::step, {"step",
                          "Step",
                          "m",
                          "From one ring to the next. Without it, small enough to fit the box.",
                          Effect::Initial,
                          {-1e5, 1e5}});
  table.add(&Kind::ring_radius,
            length_field("ring_radius", "Ring radius",
                         "From the axis to each corner. Without it, half a step."));
  add_structure(table,
                "The centre of the first ring. Without it, the whole is centred in the box.");
}

}  // namespace

Choice describe(Table<GasRecipe>& table) {
  table.add(&GasRecipe::count,
            {"count", "Count", "", "How many balls.", Effect::Initial, {0, kMaxBalls}});
  table.add(&GasRecipe::radius,
            {"radius", "Radius", "m", "One radius, or the range to draw them from.",
             Effect::Initial, kLength});
  table.add(&GasRecipe::mass,
            {"mass", "Mass", "kg", "The mass of each ball, unless a density is given.",
             Effect::Initial, kMass});
  table.add(&GasRecipe::density,
            {"density", "Density", "kg/m³", "Gives each ball a mass by its volume.",
             Effect::Initial, kMass, Style::Plain, true});
  table.add(&GasRecipe::speed,
            {"speed", "Speed", "m/s", "One speed, or the range to draw them from.", Effect::Initial,
             kStrength});
  table.add(&GasRecipe::color,
            {"color", "One colour", "", "The colour of every ball. Without it, each gets its own.",
             Effect::Initial, kFraction, Style::Swatch, true});
  table.add(&GasRecipe::size, {"size", "Region", "m",
                               "The size of the block of space to fill. Without it, the whole box.",
                               Effect::Initial, kLength, Style::Plain, true});
  table.add(&GasRecipe::centre, {"centre",
                                 "Centre",
                                 "m",
                                 "The centre of that block.",
                                 Effect::Initial,
                                 {-1e9, 1e9},
                                 Style::Plain,
                                 true});
  add_identity(table);
  return {"gas", "Gas",
          "Balls scattered through the box without overlap; on a face-centred cubic lattice when "
          "dense."};
}

Choice describe(Table<BodiesRecipe>& table) {
  table.add(&BodiesRecipe::count,
            {"count", "Count", "", "How many bodies.", Effect::Initial, {0, kMaxBodies}});
  table.add(&BodiesRecipe::size, length_field("size", "Size", "The height of each."));
  table.add(&BodiesRecipe::mass,
            {"mass", "Mass", "kg", "The mass of each.", Effect::Initial, kMass});
  table.add(&BodiesRecipe::speed,
            {"speed", "Speed", "m/s", "One speed, or the range to draw them from.", Effect::Initial,
             kStrength});
  table.add(&BodiesRecipe::tumbles,
            {"tumbles", "Tumbles", "", "Whether they can turn.", Effect::Initial});
  add_identity(table);
  return {"bodies", "Bodies", "Cubes, tetrahedra and cones in turn, scattered through the box."};
}

Choice describe(Table<BeadsRecipe>& table) {
  table.add(&BeadsRecipe::count, count_field("count", "Count", "How many balls.", 1));
  table.add(&BeadsRecipe::step,
            {"step",
             "Step",
             "m",
             "From one ball to the next. Without it, small enough to fit the box.",
             Effect::Initial,
             {-1e5, 1e5}});
  add_structure(table, "The head. Without it, the string is centred in the box.");
  return {"beads", "Beads", "A string of balls with its head locked."};
}

Choice describe(Table<TrussRecipe>& table) {
  add_truss(table);
  return {"truss", "Truss",
          "A braced tube of rings, with a head before the first and a tail after the last."};
}

Choice describe(Table<TopRecipe>& table) {
  add_truss(table);
  table.add(&TopRecipe::arm_rings,
            count_field("arm_rings", "Arm rings", "How many along each arm.", 1));
  return {"top", "Top", "A truss with an arm on each face at its middle."};
}

Choice describe(Table<ClothRecipe>& table) {
  table.add(&ClothRecipe::counts, count_field("counts", "Counts", "Balls along x and z.", 2));
  table.add(&ClothRecipe::spacing,
            length_field("spacing", "Spacing",
                         "Between neighbours. Without it, small enough to fit the box."));
  add_structure(table, "The first corner. Without it, the whole is centred in the box.");
  return {"cloth", "Spring cloth",
          "A level net of balls and links, locked at the two corners of its first row."};
}

Choice describe(Table<LatticeRecipe>& table) {
  table.add(&LatticeRecipe::counts, count_field("counts", "Counts", "Balls along x, y and z.", 2));
  table.add(&LatticeRecipe::spacing,
            length_field("spacing", "Spacing",
                         "Between neighbours. Without it, small enough to fit the box."));
  add_structure(table, "The first corner. Without it, the whole is centred in the box.");
  return {"lattice", "Lattice", "A block of balls linked along its axes and across each square."};
}

Choice describe(Table<BridgeRecipe>& table) {
  table.add(&BridgeRecipe::rings, count_field("rings", "Rings", "How many along its span.", 3));
  table.add(&BridgeRecipe::spacing,
            length_field(
                "spacing", "Spacing",
                "Between rings, and the side of each. Without it, small enough to fit the box."));
  add_structure(table,
                "The centre of the first ring. Without it, the whole is centred in the box.");
  table.add(&BridgeRecipe::load,
            {"load", "Load", "kg", "The mass of the heavy ball.", Effect::Initial, kMass});
  table.add(&BridgeRecipe::load_radius,
            length_field("load_radius", "Load radius",
                         "The size of the heavy ball. Without it, in proportion."));
  table.add(&BridgeRecipe::drop,
            {"drop",
             "Drop",
             "m",
             "How far above the deck the heavy ball starts. Without it, in proportion.",
             Effect::Initial,
             {0, 1e6}});
  return {"bridge", "Bridge",
          "A square truss along x, locked at both ends, with a heavy ball over its middle."};
}

template const Type& type_of<Recipe>();

}  // namespace carom
