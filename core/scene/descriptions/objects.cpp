#include "core/scene/descriptions/descriptions.hpp"

namespace carom {
namespace {

template <class Kind>
void add_motion(Table<Kind>& table, bool rotation_is_sparse) {
  table.add(&Kind::position, {"position", "Position", "m",
                              "Of the centre of mass, in the box's frame.", Effect::Initial});
  table.add(&Kind::velocity,
            {"velocity", "Velocity", "m/s", "In the box's frame.", Effect::Initial});
  table.add(&Kind::rotation, {"rotation",
                              "Rotation",
                              "°",
                              "About the fixed x, then y, then z axis.",
                              Effect::Initial,
                              {},
                              Style::Plain,
                              rotation_is_sparse});
  table.add(&Kind::spin,
            {"spin", "Spin", "°/s", "Angular velocity, in the box's frame.", Effect::Initial});
}

template <class Kind>
void add_substance(Table<Kind>& table) {
  table.add(&Kind::mass,
            {"mass", "Mass", "kg", "Spread evenly through the solid.", Effect::Physics, kMass});
  table.add(&Kind::color, {"color", "Colour", "", "Red, green and blue.", Effect::Look, kFraction,
                           Style::Swatch});
}

}  // namespace

void describe(Table<Ball>& table) {
  add_motion(table, true);
  table.add(&Ball::radius,
            {"radius", "Radius", "m", "The size of the ball.", Effect::Physics, kLength});
  table.add(&Ball::locked,
            {"locked", "Locked", "", "A locked ball stands still, as if its mass were infinite."});
  add_substance(table);
}

}  // namespace carom
