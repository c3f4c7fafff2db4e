#include "ui/panels/transport.hpp"

#include <fmt/format.h>

#include "core/view/mobile_graph.hpp"
#include "ui/icons.hpp"
#include "ui/widgets/basic.hpp"
#include "ui/widgets/commands.hpp"
#include "ui/widgets/number.hpp"

namespace carom {
namespace {

constexpr FieldInfo kSpeed{"",           "Speed",
                           "×",          "Seconds of the scene for each second of yours.",
                           Effect::Look, {0.001, 1000}};
constexpr double kSecondsPerMeasure = 0.6;
// In points: a narrower bar drops its labels, and then its status and switches.
constexpr float kWideBar = 1100;
constexpr float kNarrowBar = 700;

void time_buttons(Ui& ui, bool is_wide) {
  const bool is_running = ui.bench.tab().running;
  is_wide ? command_tool(ui, "restart", icons::kRestart)
          : command_icon(ui, "restart", icons::kRestart);
  ImGui::SameLine();
  command_tool(ui, is_running ? "stop" : "start", is_running ? icons::kPause : icons::kPlay,
               ui.px(76), !is_running);
  ImGui::SameLine();
  is_wide ? command_tool(ui, "step", icons::kStep) : command_icon(ui, "step", icons::kStep);
  ImGui::SameLine();
  command_tool(ui, "reset", "");
}

void speed_control(Ui& ui, bool is_wide) {
  ImGui::BeginDisabled(ui.bench.tab().step_per_frame);
  if (is_wide) {
    text(ui.language.say("Playback"), ui.palette.dim);
    ImGui::SameLine();
    command_icon(ui, "slower", icons::kMinus);
    ImGui::SameLine(0, ui.px(2));
  }
  number_fields(ui, kSpeed, std::span(&ui.bench.tab().speed, 1), ui.px(62), false, "");
  if (is_wide) {
    ImGui::SameLine(0, ui.px(2));
    command_icon(ui, "faster", icons::kPlus);
  }
  ImGui::EndDisabled();
}

void panel_switches(Ui& ui) {
  if (!ui.is_presenting)
    command_tool(ui, "ledger", "", ui.px(64));
  else if (button(ui, "Caption", "Caption", ui.px(64), ui.shows_caption))
    ui.shows_caption = !ui.shows_caption;
  ImGui::SameLine();
  command_tool(ui, "plots", "", ui.px(64));
}

}  // namespace

void Transport::measure_speed(const Ui& ui) {
  const double seconds = ImGui::GetTime() - clock_mark_;
  const bool is_running = ui.bench.tab().running && ui.scene().time >= scene_mark_;
  if (is_running && seconds < kSecondsPerMeasure) return;
  speed_ = is_running ? std::optional((ui.scene().time - scene_mark_) / seconds) : std::nullopt;
  if (speed_ && !ui.bench.tab().step_per_frame && *speed_ > 0.94 * ui.bench.tab().speed)
    speed_ = ui.bench.tab().speed;  // frames come unevenly, and a seek jumps
  clock_mark_ = ImGui::GetTime();
  scene_mark_ = ui.scene().time;
}

void Transport::status(const Ui& ui) const {
  const Frame& frame = ui.bench.document().frame();
  const auto tell = [&](const std::string& words, ImU32 color, const std::string& help) {
    text(ui.language.translated(words), color);
    tooltip(ui, words, help);
  };
  const bool lags = speed_ > 0 && *speed_ < ui.bench.tab().speed && !ui.bench.tab().step_per_frame;
  const std::string achieved = lags ? shown_number(*speed_, 2) + "×" : "";
  if (frame.fault) return tell("Cannot go on", ui.palette.error, "Edit the scene, or restart.");
  if (frame.in_heaps > 0)
    return tell(
        lags ? "Approx. at " + achieved : "Approximate", ui.palette.warning,
        fmt::format("A heap of {} is being moved by a fast method, which solves its impacts "
                    "together and roughly. To forbid that, turn off Merge impacts under "
                    "Bounce and friction.",
                    counted(frame.in_heaps, "object")));
  if (soft_count(frame.scene) > 0)
    return tell(lags ? "Approx. at " + achieved : "Approximate", ui.palette.warning,
                "A cloth or a soft solid is a mesh of elements. More cells bring it nearer the "
                "true motion.");
  if (lags)
    return tell("Running at " + achieved, ui.palette.warning,
                "The scene is too heavy for the speed that was asked.");
  if (is_mobile_alone(frame.scene))
    return text(counted(plate_count(frame.scene.mobile->depth), "plate"), ui.palette.dim);
  if (ui.bench.shows_lesson()) return;
  if (frame.solver == SolverKind::Events)
    return tell("Exact motion", ui.palette.dim,
                "Time jumps from each collision to the next, with no steps.");
  tell("In time steps", ui.palette.dim,
       fmt::format(
           "Motion is computed in short steps, because {}. Each impact still has its true time.",
           frame.reason));
}

void Transport::show(Ui& ui, const Area& area) {
  measure_speed(ui);
  const bool is_wide = area.size.x >= ui.px(kWideBar);
  const bool has_status = area.size.x >= ui.px(kNarrowBar);
  begin_area("Transport", area, ui.palette.chrome, {ui.px(10), ui.px(9)});
  border(ui, Side::Top);
  time_buttons(ui, is_wide);
  if (!ui.is_phone) {
    ImGui::SameLine(0, ui.px(is_wide ? 18 : 6));
    speed_control(ui, is_wide);
  }
  ImGui::SameLine(0, ui.px(10));
  const float switches = static_cast<float>(area.size.x) -
                         (has_status ? ui.px(ui.language.code() == "en" ? 144 : 176) : 0);
  const float words = switches - (has_status ? ui.px(122) : 0);
  timeline_.show(ui, words - ui.px(88) - ImGui::GetCursorPosX());
  ImGui::SameLine();
  bold_text(ui, with_decimal_mark(std::abs(ui.scene().time) < 1000
                                      ? fmt::format("{:.3f} s", ui.scene().time)
                                      : shown_number(ui.scene().time) + " s",
                                  ui.language.decimal_mark()));
  if (has_status) {
    ImGui::SameLine(words);
    status(ui);
    ImGui::SameLine(switches);
    panel_switches(ui);
  }
  ImGui::End();
}

}  // namespace carom
