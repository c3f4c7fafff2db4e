#include "core/scene/descriptions/descriptions.hpp"

namespace carom {

Choice describe(Table<GasRecipe>& table) {
  table.add(&GasRecipe::count,
            {"count", "Count", "", "How many balls.", Effect::Initial, {0, kMostBalls}});
  table.add(&GasRecipe::radius,
            {"radius", "Radius", "m", "One radius, or the range to draw them from.",
             Effect::Initial, kLength});
  table.add(&GasRecipe::mass, {"mass", "Mass", "kg", "Of each ball, unless a density is given.",
                               Effect::Initial, kMass});
  table.add(&GasRecipe::density,
            {"density", "Density", "kg/m³", "Gives each ball a mass by its volume.",
             Effect::Initial, kMass, Style::Plain, true});
  table.add(&GasRecipe::speed,
            {"speed", "Speed", "m/s", "One speed, or the range to draw them from.", Effect::Initial,
             kStrength});
  table.add(&GasRecipe::color,
            {"color", "One colour", "", "Of every ball. Without it each gets its own.",
             Effect::Initial, kFraction, Style::Swatch, true});
  return {"gas", "Gas",
          "Balls scattered through the box without overlap; on a face-centred cubic lattice when "
          "dense."};
}

}  // namespace carom
