#include "core/scene/descriptions/descriptions.hpp"

namespace carom {

std::vector<Choice> choices_of(LightMode /*tag*/) {
  return {{"ambient", "Ambient", "Even light from everywhere, so nothing is shaded."},
          {"directional", "Directional", "Parallel rays, as from the sun."},
          {"point", "Point", "A bulb that shines every way."},
          {"spot", "Spot", "A bulb that shines in a cone."}};
}

std::vector<Choice> choices_of(WallStyle /*tag*/) {
  return {{"open", "Five", "Coloured walls, without the one at −z."},
          {"closed", "Six", "Coloured walls, without those that would block the view."}};
}

std::vector<Choice> choices_of(Shading /*tag*/) {
  return {{"pixel", "Per pixel", "Light is computed at every pixel."},
          {"gouraud", "Gouraud", "Light is computed at corners and blended across each triangle."}};
}

void describe(Table<Lighting>& table) {
  table.add(&Lighting::mode, {"mode", "Mode", "", "The kind of light.", Effect::Look});
  table.add(&Lighting::ambient, {"ambient", "Ambient", "",
                                 "The light that reaches every surface; 1 shows its full colour.",
                                 Effect::Look, kFraction, Style::Slider});
  table.add(&Lighting::intensity,
            {"intensity",
             "Intensity",
             "",
             "What the light adds to a surface that faces it, at any distance.",
             Effect::Look,
             {0, 2},
             Style::Slider});
  table.add(&Lighting::direction,
            {"direction", "Direction", "", "The way directional light travels.", Effect::Look});
  table.add(&Lighting::position,
            {"position", "Position", "m", "Where the point or spot light is.", Effect::Look});
  table.add(&Lighting::target,
            {"target", "Aimed at", "m", "Where the spot light points.", Effect::Look});
  table.add(&Lighting::cone, {"cone",
                              "Cone",
                              "°",
                              "From the spot's axis to its edge.",
                              Effect::Look,
                              {1, 75},
                              Style::Slider});
  table.add(&Lighting::shadows,
            {"shadows", "Shadows", "", "Whether objects cast shadows.", Effect::Look});
}

void describe(Table<Look>& table) {
  table.add(
      &Look::handout,
      {"handout", "Handout look", "",
       "Draw as a fixed-function program would: meshes lit at their corners, no gamma, no shadows.",
       Effect::Look});
  table.add(&Look::wall_tessellation,
            {"wall_tessellation",
             "Wall squares",
             "",
             "Squares along each side of a wall, when light is computed at corners.",
             Effect::Look,
             {1, 128},
             Style::Slider});
  table.add(&Look::walls,
            {"walls", "Walls drawn", "", "How solid walls are drawn. All six are solid either way.",
             Effect::Look});
  table.add(&Look::shading,
            {"shading", "Shading", "", "Where light is computed on meshes.", Effect::Look});
}

void describe(Table<Camera>& table) {
  table.add(&Camera::eye,
            {"eye", "Eye", "m", "Where the camera is. An eye at the target frames the scene.",
             Effect::Look});
  table.add(&Camera::target,
            {"target", "Target", "m", "The point it looks at and orbits.", Effect::Look});
  table.add(&Camera::roll,
            {"roll", "Roll", "°", "Its tilt about the line of sight.", Effect::Look, {-360, 360}});
  table.add(&Camera::fov, {"fov",
                           "Field of view",
                           "°",
                           "From top to bottom; from side to side in a view taller than wide.",
                           Effect::Look,
                           {1, 170},
                           Style::Slider});
}

}  // namespace carom
