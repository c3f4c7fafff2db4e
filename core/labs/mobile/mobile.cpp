#include "core/labs/mobile/mobile.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/base/random.hpp"
#include "core/base/words.hpp"
#include "core/labs/shared_commands.hpp"
#include "core/scene/described.hpp"
#include "core/view/mobile_graph.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

constexpr double kTurnStep = 5;  // degrees
constexpr int kLongestStreak = 9;
constexpr Interval kSpinSpeeds{20, 90};  // degrees a second

const Mobile& mobile_of(const Workbench& bench) {
  return *bench.scene().mobile;
}
std::string selected_pointer(const Workbench& bench, std::string_view field) {
  return fmt::format("/mobile/plates/{}/{}", mobile_of(bench).selected, field);
}

void change_depth(Workbench& bench, int change) {
  const Mobile& mobile = mobile_of(bench);
  const int depth = mobile.depth + change;
  if (depth < 1 || depth > Mobile::kMaxDepth) return;
  Change edits{change > 0 ? "Add row" : "Remove row", {Edit::set("/mobile/depth", depth)}};
  for (std::size_t plate = mobile.plates.size();
       change < 0 && static_cast<int>(plate) > plate_count(depth);)
    edits.edits.push_back(Edit::remove(child_pointer("/mobile/plates", --plate)));
  bench.edit(std::move(edits));
}

/// `direction` is 1 for anticlockwise from above.
void turn(Workbench& bench, int direction) {
  const Mobile& mobile = mobile_of(bench);
  auto modes = bench.modes<MobileModes>();
  const bool is_repeat = modes.turned_plate == mobile.selected && modes.streak * direction > 0;
  modes.streak =
      std::clamp((is_repeat ? modes.streak : 0) + direction, -kLongestStreak, kLongestStreak);
  modes.turned_plate = mobile.selected;
  bench.tab().modes = modes;
  // A spinning plate has left its starting angle behind, so each is turned from its own.
  const std::string angle = selected_pointer(bench, "angle");
  const std::optional<View> at_start = find_value(view_of(bench.document().draft().start), angle);
  const double change = kTurnStep * modes.streak;
  bench.edit({"Turn plate",
              {Edit::set(angle, (at_start ? at_start->number() : 0) + change)},
              {Edit::set(angle, mobile.plates[mobile.selected].angle + change)}});
}

void start_spin(Workbench& bench) {
  const Scene& scene = bench.scene();
  Random random(scene.seed, scene.draws);
  const double old = scene.mobile->plates[scene.mobile->selected].spin;
  double spin = old;
  while (spin == old) {
    spin = std::round(random.uniform(kSpinSpeeds));
    if (random.uniform() < 0.5) spin = -spin;
  }
  bench.edit({"Spin plate",
              {Edit::set(selected_pointer(bench, "spin"), spin)},
              {Edit::set("/draws", scene.draws + 1)}});
}

void step_sideways(Workbench& bench, int way) {
  const auto modes = bench.modes<MobileModes>();
  if (modes.is_on_curve) return select_point(bench, std::clamp(modes.point + way, 0, 8));
  const int plate = mobile_of(bench).selected;
  const int first_in_row = static_cast<int>(std::bit_floor(plate + 1U)) - 1;
  select_plate(bench, std::clamp(plate + way, first_in_row, 2 * first_in_row));
}

void step_upright(Workbench& bench, int way) {
  const Mobile& mobile = mobile_of(bench);
  const auto modes = bench.modes<MobileModes>();
  if (!modes.is_on_curve)
    return select_plate(bench, way > 0 ? parent_of(mobile.selected)
                                       : within_depth(2 * mobile.selected + 1, mobile.depth));
  const double height =
      std::clamp(mobile.bump[modes.point] + way, -Mobile::kMaxBump, Mobile::kMaxBump);
  if (height != mobile.bump[modes.point])
    bench.edit(
        {"Move control point", {Edit::set(child_pointer("/mobile/bump", modes.point), height)}});
}

void switch_focus(Workbench& bench) {
  auto modes = bench.modes<MobileModes>();
  modes.is_on_curve = !modes.is_on_curve;
  bench.tab().modes = modes;
}

Command curve(const std::string& label, std::string help, std::vector<Key> keys,
              const BumpCurve& heights) {
  return {"curve-" + lower_case(label), label, std::move(help), std::move(keys),
          [=](Workbench& bench) {
            if (mobile_of(bench).bump != heights)
              bench.edit({label + " curve", {Edit::set("/mobile/bump", heights)}});
          }};
}

template <class Action>
Command::Action with(Action action, int amount) {
  return [=](Workbench& bench) { action(bench, amount); };
}

/// Gives the keyboard to the upper viewport.
void focus_on_plate(Workbench& bench, int plate) {
  auto modes = bench.modes<MobileModes>();
  modes.is_on_curve = false;
  if (plate != mobile_of(bench).selected) modes.streak = 0;
  bench.tab().modes = modes;
}

/// Whether the selected plate's row, as it has turned, runs from right to left on screen.
bool is_row_reversed(const Workbench& bench) {
  const Mobile& mobile = mobile_of(bench);
  if (mobile.selected == 0) return false;
  const bool is_last = std::has_single_bit(mobile.selected + 2U);
  const int first = mobile.selected - (is_last ? 1 : 0);
  const Camera camera =
      camera_in_use(bench.scene(), bench.document().camera, bench.tab().view_size);
  return dot(Vec3(world_pose(mobile, first + 1)[3] - world_pose(mobile, first)[3]),
             basis_of(camera).right) < 0;
}

std::string mobile_modes(const Workbench& bench) {
  const auto now = bench.modes<MobileModes>();
  if (!bench.scene().mobile) return "";
  return now.is_on_curve
             ? fmt::format("Arrows move: point P{}", now.point)
             : fmt::format("Arrows select: plate {}{}", mobile_of(bench).selected,
                           is_row_reversed(bench)
                               ? ". Its row has turned round, so Right goes left on screen"
                               : "");
}

}  // namespace

void select_point(Workbench& bench, int point) {
  auto modes = bench.modes<MobileModes>();
  modes.is_on_curve = true;
  modes.point = point;
  bench.tab().modes = modes;
}

Lab mobile_lab() {
  Lab lab{.about = {"mobile", "Mobile", "A scene graph of bump-mapped plates."},
          .scene = "mobile",
          .commands =
              {
                  {"focus",
                   "Switch viewport",
                   "Send the arrows to the mobile or to the curve.",
                   {{keys::kTab}},
                   switch_focus},
                  {"left",
                   "Left",
                   "Select the plate or control point to the left.",
                   {{keys::kLeft}},
                   with(step_sideways, -1),
                   true},
                  {"right",
                   "Right",
                   "Select the next one to the right.",
                   {{keys::kRight}},
                   with(step_sideways, 1),
                   true},
                  {"up",
                   "Up",
                   "Select the parent plate, or raise the control point.",
                   {{keys::kUp}},
                   with(step_upright, 1),
                   true},
                  {"down",
                   "Down",
                   "Select the left child, or lower the control point.",
                   {{keys::kDown}},
                   with(step_upright, -1),
                   true},
                  {"add-row",
                   "Add row",
                   "Hang another row of plates, up to four.",
                   {{'+'}},
                   with(change_depth, 1),
                   true},
                  {"remove-row",
                   "Remove row",
                   "Take away the lowest row.",
                   {{'-'}},
                   with(change_depth, -1),
                   true},
                  {"clockwise",
                   "Clockwise",
                   "Turn the plate clockwise from above: 5°, then more on each repeat.",
                   {{'r'}},
                   with(turn, -1),
                   true},
                  {"anticlockwise",
                   "Anticlockwise",
                   "The same, the other way.",
                   {{'R'}},
                   with(turn, 1),
                   true},
                  {"spin",
                   "Spin",
                   "Set the plate turning at a new random speed.",
                   {{'C'}, {'c'}},
                   start_spin},
                  pause_command({{'P'}, {'p'}}),
                  curve("Flat", "Set every control point to 0.", {{keys::kEsc}}, {}),
                  curve("Ramp", "A slope of 0.5 all the way.", {},
                        {-20, -15, -10, -5, 0, 5, 10, 15, 20}),
                  curve("Hill", "One rounded hill.", {}, {-16, 0, 10, 16, 18, 16, 10, 0, -16}),
                  curve("Wave", "Two smooth waves.", {}, {0, 10, 14, 10, 0, -10, -14, -10, 0}),
                  curve("Pleats", "Steep folds, uneven so that light tells them apart.", {},
                        {-10, 12, 6, -16, 8, 2, -18, 6, 0}),
              },
          .modes = mobile_modes,
          .furnish = [](Scene& scene) { scene.mobile.emplace(); },
          .on_select_plate = focus_on_plate};
  for (Command& command : lab.commands)
    command.enabled = [](const Workbench& bench) { return bench.scene().mobile.has_value(); };
  return lab;
}

}  // namespace carom
