#include "ui/labs/lab_panels.hpp"

#include "ui/lab_view.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {

namespace {

/// For a lab with no panel of its own.
void command_panel(Ui& ui) {
  about_section(ui);
  for (const Command& command : ui.bench.tab().lab->commands) command_row(ui, {command.id});
}

constexpr auto kLabViews =
    std::to_array<LabView>({{"viewer", viewer_panel},
                            {"collisions", collisions_panel, nullptr, nullptr, true},
                            {"forces", forces_panel},
                            {"springs", springs_panel},
                            {"mobile", mobile_panel, curve_view, mobile_overlay},
                            {"sandbox", sandbox_panel}});

}  // namespace

LabView lab_view(const Ui& ui) {
  const std::string_view lab = ui.bench.tab().lab->about.name;
  const auto found = std::ranges::find(kLabViews, lab, &LabView::lab);
  return found != kLabViews.end() ? *found : LabView{lab, command_panel};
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

void about_section(Ui& ui) {
  const Scene& scene = ui.scene();
  if (!scene.title.empty()) bold_text(ui, scene.title);
  if (!scene.description.empty()) note(ui, scene.description);
}

void momentum_readout(const Ui& ui) {
  readout(ui, "Momentum", shown_vector(ui.bench.document().frame().totals.momentum, 1) + " kg·m/s",
          "The momentum of everything together. Walls, locks and forces change it, but collisions "
          "by the impulse rule do not.");
}

}  // namespace carom
