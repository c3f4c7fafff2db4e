// Lists a scene's normal modes, and plays the one that is chosen.

#include <fmt/format.h>

#include "core/sim/analysis/normal_modes.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/widgets/basic.hpp"

namespace carom {
namespace {

constexpr Vec2 kModePicture{480, 340};  // points
/// Modes are played at their own pace, if that is within these bounds.
constexpr Interval kShownFrequency{0.25, 1.5};  // Hz

std::string mode_text(const NormalMode& mode, std::size_t index) {
  if (mode.frequency < 0)
    return fmt::format("{}.  Unstable, grows at {} /s", index + 1,
                       shown_number(-2 * kPi * mode.frequency));
  return fmt::format("{}.  {} Hz, period {} s", index + 1, shown_number(mode.frequency, 5),
                     shown_number(1 / mode.frequency));
}

void play_mode(Ui& ui, const Scene& rest, const NormalMode& mode) {
  const Vec2 size = kModePicture * static_cast<double>(ui.scale);
  if (!ui.studio.paint) return ImGui::Dummy(imgui::vec(size));
  const double pace = std::clamp(mode.frequency, kShownFrequency.low, kShownFrequency.high);
  Frame frame{displaced(rest, mode, std::sin(2 * kPi * pace * ImGui::GetTime()))};
  Look& look = frame.scene.look;
  look.free_body = look.forces = look.accelerations = look.velocities = false;
  unsigned& texture = ui.thumbnails["/mode"];
  texture = ui.studio.keep(ui.studio.paint(frame, {.camera = ui.bench.document().camera,
                                                   .size = size,
                                                   .pixels_per_point = ui.scale,
                                                   .background = ui.palette.stage,
                                                   .style = ui.bench.tab().lab->style,
                                                   .is_annotated = false}),
                           texture);
  ImGui::Image(imgui::texture(texture), imgui::vec(size));
  ui.is_working = true;
}

bool list_modes(Ui& ui, const ModeSearch& search, std::size_t& chosen) {
  const std::vector<NormalMode>& modes = search.modes();
  if (!modes.empty()) {
    imgui::begin_child("Modes", {ui.px(270), ui.px(static_cast<float>(kModePicture.y))});
    for (std::size_t i = 0; i < modes.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (list_row(ui, mode_text(modes[i], i), i == chosen, 0,
                   ImGuiSelectableFlags_DontClosePopups))
        chosen = i;
      ImGui::PopID();
    }
    ImGui::EndChild();
    ImGui::SameLine();
    play_mode(ui, search.rest(), modes[chosen]);
  }
  note(ui, modes.empty() ? "Nothing swings about its resting state."
                         : "These are small swings about the resting state, without damping. Each "
                           "is shown at a pace that is easy to follow.");
  if (search.free_motions() > 0)
    note(ui, fmt::format("It also has {}, such as a ball's spin, that nothing brings back.",
                         counted(search.free_motions(), "free motion")));
  return dialog_buttons(ui, {"Close"}).has_value();
}

}  // namespace

Dialog modes_dialog(const Workbench& bench) {
  return progress_dialog("Finding normal modes", [scene = bench.scene(),
                                                  search = std::shared_ptr<ModeSearch>()](
                                                     Ui& ui) mutable {
    if (!search) search = std::make_shared<ModeSearch>(scene);
    const double share = search->advance();
    if (share >= 1)
      ui.dialogs.open({"Normal modes", 800, [search, chosen = std::size_t{0}](Ui& shown) mutable {
                         return list_modes(shown, *search, chosen);
                       }});
    return share;
  });
}

}  // namespace carom
