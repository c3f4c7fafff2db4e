#include "ui/labs/lab_panels.hpp"

#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {

void lab_panel(Ui& ui) {
  ImGui::PushID(static_cast<int>(ui.bench.tab().lab->id));
  constexpr std::array kPanels{viewer_panel,  collisions_panel, forces_panel,
                               springs_panel, mobile_panel,     sandbox_panel};  // by LabId
  kPanels.at(static_cast<std::size_t>(ui.bench.tab().lab->id))(ui);
  ImGui::PopID();
}

void light_fields(Ui& ui) {
  bare_field(ui, "/lighting/mode");
  const LightMode mode = ui.scene().lighting.mode;
  if (mode == LightMode::Directional) field(ui, "/lighting/direction");
  if (mode == LightMode::Point || mode == LightMode::Spot) field(ui, "/lighting/position");
  if (mode == LightMode::Spot) field(ui, "/lighting/target");
  if (mode == LightMode::Spot) field(ui, "/lighting/cone");
  if (mode != LightMode::Ambient) field(ui, "/lighting/intensity");
  field(ui, "/lighting/ambient");
}

void add_body_buttons(Ui& ui) {
  command_faces(ui, {{"add-box", "Box"}, {"add-tetrahedron", "Tetrahedron"}, {"add-cone", "Cone"}});
  command_faces(ui, {{"add-sphere", "Sphere"},
                     {"add-torus", "Torus"},
                     {"add-dumbbell", "Dumbbell"},
                     {"add-mesh", "Mesh"}});
}

void handout_look_fields(Ui& ui) {
  field(ui, "/look/handout");
  if (ui.scene().look.handout)
    field(ui, "/look/wall_tessellation");
  else
    field(ui, "/lighting/shadows");
}

void camera_section(Ui& ui) {
  if (section(ui, "Camera", false)) camera_fields(ui);
}

void momentum_readout(const Ui& ui) {
  readout(ui, "Momentum",
          shown_vector(ui.bench.document().frame().measures.momentum, 1) + " kg·m/s",
          "Of everything together. Walls, locks and forces change it; collisions by the impulse "
          "rule do not.");
}

}  // namespace carom
