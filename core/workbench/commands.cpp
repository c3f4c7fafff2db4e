#include <fmt/core.h>

#include <algorithm>

#include "core/scene/ids.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

constexpr std::array kSpeeds{0.001, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0};

std::vector<Command> file_commands() {
  return {
      {"new", "New", "Begin an empty scene in this lab.", {with_ctrl('n')}, posting(Request::New)},
      {"open", "Open…", "Open a scene file in its lab.", {with_ctrl('o')}, posting(Request::Open)},
      {"gallery",
       "Gallery…",
       "Browse the built-in scenes.",
       {with_ctrl('b')},
       posting(Request::Gallery)},
      {"export",
       "Export…",
       "Write a trajectory, a picture, a film or a table.",
       {with_ctrl('e')},
       posting(Request::Export)},
      {"compare",
       "Compare…",
       "Check another program's trajectory against this scene, and play it as ghosts.",
       {},
       posting(Request::Compare)},
      {"save",
       "Save",
       "Save the moment on screen, together with its start.",
       {with_ctrl('s')},
       posting(Request::Save)},
      {"save-as",
       "Save as…",
       "Save under another name.",
       {with_ctrl('s', true)},
       posting(Request::SaveAs)},
      {"save-start",
       "Save start as…",
       "Save the start alone, recipes and all, to hand to a class.",
       {},
       posting(Request::SaveStartAs)},
      {"quit", "Quit", "Close Carom.", {with_ctrl('q')}, posting(Request::Quit)},
  };
}

std::vector<Command> edit_commands() {
  return {
      {"undo",
       "Undo",
       "Take back the last edit. A physical one returns to its moment.",
       {with_ctrl('z')},
       [](Workbench& bench) { bench.document().undo(); },
       true,
       [](const Workbench& bench) { return bench.document().undo_label().has_value(); }},
      {"redo",
       "Redo",
       "Make an undone edit again.",
       {with_ctrl('y'), with_ctrl('z', true)},
       [](Workbench& bench) { bench.document().redo(); },
       true,
       [](const Workbench& bench) { return bench.document().redo_label().has_value(); }},
      {"make-start",
       "Make this the start",
       "Restart will return to the moment on screen.",
       {},
       [](Workbench& bench) { bench.document().make_this_the_start(); }},
  };
}

void step_once(Workbench& bench) {
  bench.tab().running = false;
  bench.document().step(bench.scene().time_step);
}

void go_back_to(Workbench& bench, double time) {
  bench.tab().running = false;
  bench.document().seek(time);
}

/// With none before it, goes to the beginning.
void previous_impact(Workbench& bench) {
  double time = -kInfinity;
  for (const Impact& impact : bench.document().frame().impacts)
    if (impact.time < bench.scene().time) time = impact.time;
  go_back_to(bench, time);
}

void next_impact(Workbench& bench) {
  bench.tab().running = false;
  bench.document().step_to_impact();
}

void go_slower(Workbench& bench) {
  const auto* next = std::ranges::lower_bound(kSpeeds, bench.tab().speed);
  if (next != kSpeeds.begin()) bench.tab().speed = *(next - 1);
}

void go_faster(Workbench& bench) {
  const auto* next = std::ranges::upper_bound(kSpeeds, bench.tab().speed);
  if (next != kSpeeds.end()) bench.tab().speed = *next;
}

std::vector<Command> transport_commands() {
  const auto is_running = [](const Workbench& bench) { return bench.tab().running; };
  return {
      {"start",
       "Start",
       "Let time pass.",
       {},
       [](Workbench& bench) { bench.tab().running = true; },
       false,
       std::not_fn(is_running)},
      {"stop",
       "Stop",
       "Freeze time.",
       {},
       [](Workbench& bench) { bench.tab().running = false; },
       false,
       is_running},
      {"pause",
       "Start or stop",
       "Let time pass, or freeze it.",
       {{keys::function(5)}},
       [](Workbench& bench) { bench.tab().running = !bench.tab().running; }},
      {"step",
       "Step",
       "Stop, and advance exactly one time step.",
       {{keys::function(6)}},
       step_once,
       true},
      {"step-back",
       "Step back",
       "Stop, and go back one time step.",
       {with_shift(keys::function(6))},
       [](Workbench& bench) { go_back_to(bench, bench.scene().time - bench.scene().time_step); },
       true},
      {"next-impact",
       "Next collision",
       "Stop just after the next collision.",
       {{keys::function(10)}},
       next_impact,
       true},
      {"previous-impact",
       "Previous collision",
       "Go back to just after the collision before.",
       {with_shift(keys::function(10))},
       previous_impact,
       true},
      {"restart",
       "Restart",
       "Return to the start, keeping your edits.",
       {{keys::function(7)}},
       [](Workbench& bench) { bench.document().restart(); }},
      {"reset",
       "Reset",
       "Restore the lab's own scene and all its defaults. Undo brings yours back.",
       {{keys::function(8)}},
       [](Workbench& bench) { bench.load_built_in(bench.tab().lab->scene, "Reset"); }},
      {"slower",
       "Slower",
       "Let less of the scene's time pass each second.",
       {{keys::function(3)}},
       go_slower,
       true},
      {"faster",
       "Faster",
       "Let more of the scene's time pass each second.",
       {{keys::function(4)}},
       go_faster,
       true},
      {"step-per-frame",
       "One step per frame",
       "Advance one time step for each picture drawn, whatever the clock says.",
       {},
       [](Workbench& bench) { bench.tab().step_per_frame = !bench.tab().step_per_frame; },
       false,
       {},
       [](const Workbench& bench) { return bench.tab().step_per_frame; }},
  };
}

void toggle_handout_look(Workbench& bench) {
  bench.edit({"Handout look", {Edit::set("/look/handout", !bench.scene().look.handout)}});
}

std::vector<Command> view_commands() {
  return {
      {"handout-look",
       "Handout look",
       "Draw as a fixed-function program would.",
       {{keys::function(2)}},
       toggle_handout_look,
       false,
       {},
       [](const Workbench& bench) { return bench.scene().look.handout; }},
      {"palette",
       "Find a command…",
       "Type a few letters of any command or built-in scene.",
       {with_ctrl('p'), with_ctrl('k')},
       posting(Request::Palette)},
      {"plots", "Plots", "Show or hide the plots.", {with_ctrl('j')}, posting(Request::Plots)},
      {"explain",
       "Explain",
       "Show or hide the queue of collisions, the contacts and the forces.",
       {with_ctrl('i')},
       posting(Request::Explain)},
      {"present",
       "Presentation",
       "Fill the screen with the scene and the transport.",
       {{keys::function(11)}},
       posting(Request::Present)},
      {"enlarge",
       "Larger text",
       "Enlarge the text and controls.",
       {with_ctrl('+'), with_ctrl('=')},
       posting(Request::Enlarge)},
      {"shrink",
       "Smaller text",
       "Shrink the text and controls.",
       {with_ctrl('-')},
       posting(Request::Shrink)},
      {"usual-size",
       "Usual text size",
       "Return the text and controls to their usual size.",
       {with_ctrl('0')},
       posting(Request::UsualSize)},
      {"preferences",
       "Preferences…",
       "Set the theme, size, quality and the timeline's memory.",
       {with_ctrl(',')},
       posting(Request::Preferences)},
      {"theme",
       "Switch theme",
       "Change between the dark and light themes.",
       {},
       posting(Request::ToggleTheme)},
      {"help",
       "Keys",
       "List the keys and mouse gestures.",
       {{keys::function(1)}},
       posting(Request::Help)},
      {"about", "About Carom", "Show the version.", {}, posting(Request::About)},
  };
}

Command show_lab(LabId lab, char32_t digit) {
  const Choice& about = description_of(lab);
  return {fmt::format("lab-{}", about.name),
          std::string(about.label),
          std::string(about.help),
          {with_ctrl(digit)},
          [lab](Workbench& bench) { bench.show(lab); },
          false,
          {},
          [lab](const Workbench& bench) { return bench.tab().lab->id == lab; }};
}

}  // namespace

const Choice& description_of(LabId lab) {
  return find_field(*view_of(Scene()).type, "lab")->type->choices[static_cast<std::size_t>(lab)];
}

std::vector<Command> workbench_commands(const std::vector<Lab>& labs) {
  std::vector<Command> all;
  for (const std::vector<Command>& group :
       {transport_commands(), file_commands(), edit_commands(), editing_commands(),
        camera_commands(), view_commands(), placing_commands()})
    all.insert(all.end(), group.begin(), group.end());
  for (const Lab& lab : labs) all.push_back(show_lab(lab.id, U'1' + static_cast<char32_t>(lab.id)));
  return all;
}

}  // namespace carom
