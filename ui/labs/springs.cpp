#include "core/labs/springs/springs.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "ui/labs/lab_panels.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/form.hpp"

namespace carom {
namespace {

void link_counts(const Ui& ui) {
  const Scene& scene = ui.scene();
  const auto stressed = std::ranges::count_if(scene.links, [&](const Link& link) {
    return stress_of(link, length_of(link, scene), scene.springs) > 0;
  });
  readout(ui, counted(scene.links.size(), "link"),
          fmt::format("{} stressed, {} snapped", with_commas(stressed),
                      with_commas(snapped_links(scene))),
          "A link is stressed between the two thresholds, and reddens as it nears the second.");
}

void link_section(Ui& ui) {
  if (!section(ui, "Links")) return;
  link_counts(ui);
  command_row(ui, {"sturdy", "brittle"});
  for (const char* pointer :
       {"/springs/stressed", "/springs/snap", "/springs/stiffness", "/springs/return_factor"})
    field(ui, pointer);
  if (const auto own = std::ranges::count_if(
          ui.scene().links,
          [](const Link& link) { return link.stiffness || link.snap || link.stressed; });
      own > 0)
    note(ui, fmt::format("{} {} own stiffness or thresholds. Select a link to see them.",
                         counted(own, "link"), own == 1 ? "has its" : "have their"));
  if (const std::optional<std::size_t> drag = first_of<Drag>(ui.scene().forces))
    field(ui, child_pointer("/forces", *drag) + "/strength", "Drag");
  field(ui, "/platform/friction");
}

void arrow_section(Ui& ui) {
  if (!section(ui, "Arrows move")) return;
  command_faces(ui, {{"pick-eye", "Eye"}, {"pick-light", "Light"}});
  command_faces(ui, {{"pick-head", "Head"}, {"pick-velocity", "Head velocity"}});
  command_faces(ui, {{"move-left", "←"},
                     {"move-right", "→"},
                     {"move-forward", "↑"},
                     {"move-back", "↓"},
                     {"move-up", "PgUp"},
                     {"move-down", "PgDn"}});
}

void more_section(Ui& ui) {
  if (!section(ui, "More keys", false)) return;
  command_row(ui, {"lab-pause", "advance"});
  command_row(ui, {"advance-step"});
  command_row(ui, {"look-up", "look-down"});
  command_row(ui, {"look-left", "look-right"});
  readout(ui, "Variable", variable_text(ui.bench), "What + and − scale.");
  command_faces(ui, {{"previous-variable", "Previous"}, {"next-variable", "Next"}});
  command_faces(ui, {{"lower", "Lower"}, {"raise", "Raise"}});
}

}  // namespace

void springs_panel(Ui& ui) {
  command_row(ui, {"scene-beads", "scene-truss", "scene-top"});
  command_row(ui, {"scene-cloth", "scene-lattice", "scene-bridge"});
  ImGui::Separator();
  command_row(ui, {"lock-head", "lock-tail"});
  command_row(ui, {"gravity", "spin", "halt"});
  command_button(ui, "next-view", ui.px(72), "View");
  ImGui::SameLine();
  bare_field(ui, "/look/structures");
  arrow_section(ui);
  link_section(ui);
  more_section(ui);
  if (section(ui, "Sizes", false)) fields_of(ui, "/make");
  if (section(ui, "Drawing", false)) {
    for (const char* pointer : {"/look/follow", "/look/normals"}) field(ui, pointer);
  }
}

}  // namespace carom
