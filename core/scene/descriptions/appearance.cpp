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
          {"closed", "Six", "Coloured walls, without those that would block the view."},
          {"glass", "Glass", "Translucent walls with a picture of a solar flare."},
          {"studio", "Studio",
           "Plain walls and a ruled floor. The handout look draws five coloured ones."}};
}

std::vector<Choice> choices_of(StructureView /*tag*/) {
  return {{"both", "Both", "Balls, links and skin."},
          {"skeleton", "Skeleton", "Balls and links only."},
          {"skin", "Skin", "Skin only, where there is any."}};
}

std::vector<Choice> choices_of(PlateView /*tag*/) {
  return {{"lit", "Both", "The picture times N·L."},
          {"picture", "Picture", "The picture with no lighting."},
          {"lighting", "Lighting", "N·L alone, as grey."},
          {"normals", "Normals", "N in the plate's frame, as the colour (N + 1) / 2."}};
}

std::vector<Choice> choices_of(Shading /*tag*/) {
  return {{"pixel", "Per pixel", "Light is computed at every pixel."},
          {"gouraud", "Gouraud", "Light is computed at corners and blended across each triangle."}};
}

std::vector<Choice> choices_of(Coloring /*tag*/) {
  return {
      {"own", "Own", "Each object's own colour."},
      {"speed", "Speed", "From blue at rest to red for the fastest."},
      {"stress", "Stress", "Links, cloths and soft solids by strain: blue pressed, red pulled."}};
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
                              "The angle from the spot light's axis to its edge.",
                              Effect::Look,
                              {1, 75},
                              Style::Slider});
  table.add(&Lighting::shadows,
            {"shadows", "Shadows", "", "Whether objects cast shadows.", Effect::Look});
}

std::vector<Choice> choices_of(RestFrame /*tag*/) {
  return {{"box", "The box", "The laboratory's frame."},
          {"centre", "Centre of mass", "The frame in which the total momentum is zero."},
          {"object", "Observer", "The frame that moves with one object, without turning."},
          {"body", "Turning observer", "The frame that moves and turns with one object."},
          {"turning", "Turning frame", "The frame that turns steadily about the origin."}};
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
  table.add(&Look::sky,
            {"sky", "Sky", "", "Surround the scene with a sphere of stars.", Effect::Look});
  table.add(&Look::wireframe,
            {"wireframe", "Wireframe", "", "Outline the triangles of bodies.", Effect::Look});
  table.add(&Look::normals,
            {"normals", "Normals", "", "Show the normals that bodies and skins are shaded with.",
             Effect::Look});
  table.add(&Look::contacts,
            {"contacts", "Contacts", "",
             "Mark resting contacts in green and recent impacts in yellow.", Effect::Look});
  table.add(&Look::velocities,
            {"velocities", "Velocity", "", "An arrow for each object's velocity.", Effect::Look});
  table.add(
      &Look::accelerations,
      added_field({"accelerations", "Acceleration", "",
                   "An arrow for each object's acceleration between impacts.", Effect::Look}));
  table.add(&Look::forces,
            {"forces", "Applied force", "",
             "An arrow for the sum of the forces on each object, contacts aside.", Effect::Look});
  table.add(&Look::free_body, added_field({"free_body", "Free-body diagram", "",
                                           "A labelled arrow for each force on up to four objects: "
                                           "those selected, or all there are.",
                                           Effect::Look}));
  table.add(
      &Look::trails,
      {"trails", "Trails", "",
       "Where objects have been. Among more than 200, only the selected ones, or else the first.",
       Effect::Look});
  table.add(&Look::trail_seconds,
            added_field({"trail_seconds",
                         "Trail length",
                         "s",
                         "How far back trails reach, and the strobe, for up to 100 flashes.",
                         Effect::Look,
                         {1e-9, 1e18}}));
  table.add(&Look::strobe,
            added_field({"strobe",
                         "Strobe",
                         "s",
                         "Show objects where they were at each multiple of this time. Among more "
                         "than 20, only the selected ones, or else the first.",
                         Effect::Look,
                         {1e-9, 1e18}}));
  table.add(&Look::coils, added_field({"coils", "Links as coils", "",
                                       "Draw links as coils. If some are at most half as stiff as "
                                       "the stiffest, only those become coils.",
                                       Effect::Look}));
  table.add(&Look::framed,
            added_field({"framed", "Fill the view", "",
                         "Fits the world box to the view, whatever its shape.", Effect::Look}));
  table.add(&Look::grid,
            added_field({"grid", "Grid and axes", "",
                         "Rule the floor, and show its spacing and the axes.", Effect::Look}));
  table.add(&Look::coloring, {"coloring", "Colour by", "", "What colours objects.", Effect::Look});
  table.add(&Look::sphere_level,
            {"sphere_level",
             "Sphere level",
             "",
             "Show this level of each compound body's hierarchy: 0 is the root, 8 the leaves.",
             Effect::Look,
             {0, 8},
             Style::Slider});
  table.add(&Look::structures,
            {"structures", "Structures", "", "What is drawn of linked structures.", Effect::Look});
  table.add(&Look::follow, {"follow", "Follow", "",
                            "Move the camera, when it must, to keep the objects in view. A file "
                            "with no walls and no camera opens with this on.",
                            Effect::Look});
  table.add(&Look::plates,
            {"plates", "Plates", "", "What the mobile's plates show.", Effect::Look});
  table.add(&Look::free_look,
            {"free_look", "Free look", "",
             "Let the camera move round the mobile. Otherwise the eye is fixed.", Effect::Look});
  table.add(&Look::centre_of_mass,
            added_field({"centre_of_mass", "Centre of mass", "",
                         "Mark the centre of mass of everything that can move.", Effect::Look}));
  table.add(&Look::frame,
            added_field(
                {"frame", "Seen from", "",
                 "What the camera moves with, and what trails and velocity arrows are relative to.",
                 Effect::Look}));
  table.add(&Look::observer,
            added_field({"observer", "Observer", "",
                         "The name of the object that the camera moves with.", Effect::Look}));
  table.add(&Look::frame_spin,
            added_field({"frame_spin", "Frame's spin", "°/s",
                         "How fast a turning frame turns about x, y and z.", Effect::Look},
                        3));
  table.add(
      &Look::stopped,
      added_field({"stopped",
                   "Stopped",
                   "",
                   "Whether the window opens it with time stopped, as it was when it was saved.",
                   Effect::Look,
                   {},
                   Style::Bookkeeping},
                  3));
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
                           "The angle of view from top to bottom. In a view that is taller than it "
                           "is wide, it is from side to side.",
                           Effect::Look,
                           {1, 170},
                           Style::Slider});
  table.add(&Camera::orthographic, {"orthographic",
                                    "Orthographic",
                                    "",
                                    "Draw without perspective, at the scale of the target.",
                                    Effect::Look,
                                    {},
                                    Style::Plain,
                                    true});
}

}  // namespace carom
