#include <fmt/format.h>

#include "core/view/mobile_graph.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

/// The fourth row is always 0, 0, 0, 1, and is left out.
void matrix(const Ui& ui, const std::string& title, const Mat4& m) {
  text(title, ui.palette.accent);
  const float left = ImGui::GetCursorPosX();
  const float column = ImGui::GetContentRegionAvail().x / 4;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.px(1)});
  for (int cell = 0; cell < 12; ++cell) {
    const double value = std::round(m[cell % 4][cell / 4] * 1000) / 1000 + 0.0;
    const std::string digits = fmt::format("{}{:.3f}", value < 0 ? "−" : "", std::abs(value));
    if (cell % 4 > 0) ImGui::SameLine();
    ImGui::SetCursorPosX(
        std::round(left + column * static_cast<float>(cell % 4 + 1) - width_of(digits) - ui.px(8)));
    text(digits, value == 0 ? ui.palette.dim : ui.palette.text);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

/// Shows the local matrices from the root down, and returns their product in words.
std::string chain(const Ui& ui, int plate) {
  const std::string above = plate == 0 ? "" : chain(ui, parent_of(plate)) + " · ";
  matrix(ui,
         plate == 0 ? "M0, in the world"
                    : fmt::format("M{}, in the frame of plate {}", plate, parent_of(plate)),
         local_pose(*ui.scene().mobile, plate));
  return fmt::format("{}M{}", above, plate);
}

}  // namespace

void plate_inspector(Ui& ui) {
  const int plate = ui.scene().mobile->selected;
  bold_text(ui, fmt::format("Plate {}", plate));
  note(ui, "Each matrix is translate · turn · scale, above a last row of 0, 0, 0, 1.");
  const std::string product = chain(ui, plate);
  if (plate > 0) matrix(ui, "Pose = " + product, world_pose(*ui.scene().mobile, plate));
}

}  // namespace carom
