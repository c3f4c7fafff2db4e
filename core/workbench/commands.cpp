#include <fmt/format.h>

#include <algorithm>

#include "core/scene/described.hpp"
#include "core/view/framing.hpp"
#include "core/view/mobile_graph.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/experiments.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

std::vector<Command> file_commands() {
  return {
      {"new", "New", "Begin an empty scene in this lab.", {with_ctrl('n')}, posting(Request::New)},
      {"open", "Open…", "Open a scene file in its lab.", {with_ctrl('o')}, posting(Request::Open)},
      {"recover",
       "Recover unsaved work…",
       "List the copies that were kept of scenes that were never saved.",
       {},
       posting(Request::Recover)},
      {"gallery",
       "Gallery…",
       "Browse the built-in scenes.",
       {with_ctrl('b')},
       posting(Request::Gallery)},
      {"export",
       "Export…",
       "Write a trajectory, a picture, a film or a table.",
       {with_ctrl('e')},
       posting(Request::Export),
       false,
       [](const Workbench& bench) { return !bench.hides_results(); }},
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
       "Save the start alone, to hand to a class.",
       {},
       posting(Request::SaveStartAs)},
      {"copy-link",
       "Copy link",
       "Copy an address that holds this scene, and opens it in a browser.",
       {},
       posting(Request::CopyLink)},
      {"save-page",
       "Save as web page…",
       "Write one file that runs this scene in a browser, even offline.",
       {},
       posting(Request::SavePage)},
      {"set-homework",
       "Set as homework…",
       "Write a page, a SCORM package, or a quiz for Moodle or Canvas.",
       {},
       posting(Request::SetHomework),
       false,
       [](const Workbench& bench) { return bench.scene().lesson && !bench.student.is_graded; }},
      {"make-assignment",
       "Make an assignment…",
       "Set this scene for students to program, and have Carom grade them.",
       {with_ctrl('m')},
       posting(Request::MakeAssignment),
       false,
       [](const Workbench& bench) { return !bench.student.is_graded; }},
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
       [](Workbench& bench) {
         Warnings warnings;
         bench.document().make_this_the_start(warnings, bench.edit_style());
         bench.warn(warnings);
       }},
  };
}

void toggle_handout_look(Workbench& bench) {
  bench.edit({.label = "Handout look",
              .edits = {Edit::set("/look/handout", !bench.scene().look.handout)},
              .purpose = Purpose::Viewing});
}

Command panel_command(std::string id, std::string label, std::string help, std::vector<Key> keys,
                      Request request, Command::Test enabled = {}) {
  return {
      std::move(id),      std::move(label),
      std::move(help),    std::move(keys),
      posting(request),   false,
      std::move(enabled), [request](const Workbench& bench) { return bench.is_showing(request); }};
}

bool has_energy(const Workbench& bench) {
  return !is_mobile_alone(bench.scene());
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
      panel_command("sidebar", "Sidebar",
                    "Show or hide the lab's controls and the list of objects.",
                    {with_ctrl('b', true)}, Request::Sidebar),
      panel_command("plots", "Graphs", "Show or hide the graphs.", {with_ctrl('j')}, Request::Plots,
                    has_energy),
      panel_command("ledger", "Energy", "Show or hide the energy, in figures.",
                    {with_ctrl('j', true)}, Request::Ledger, has_energy),
      panel_command("explain", "Explain",
                    "Show or hide the queue of collisions, the contacts and the forces.",
                    {with_ctrl('i')}, Request::Explain),
      panel_command("present", "Presentation",
                    "Fill the screen with the scene, its caption and the time controls.",
                    {{keys::function(11)}}, Request::Present),
      {"next-panel",
       "Next panel",
       "Give the keyboard to the next panel. There Tab and the arrows move, Space or Enter acts, "
       "and Esc gives it back.",
       {{keys::function(12)}, with_ctrl(keys::function(6))},
       posting(Request::NextPanel)},
      {"previous-panel",
       "Previous panel",
       "Give the keyboard to the panel before.",
       {with_shift(keys::function(12)), with_ctrl(keys::function(6), true)},
       posting(Request::PreviousPanel)},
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

/// The axis views have the digits from 7 on.
Command show_lab(const Choice& about, std::size_t tab) {
  const std::string_view lab = about.name;
  return {fmt::format("lab-{}", about.name),
          std::string(about.label),
          std::string(about.help),
          tab < 6 ? std::vector{with_ctrl(U'1' + static_cast<char32_t>(tab))} : std::vector<Key>(),
          [lab](Workbench& bench) { bench.show(lab); },
          false,
          {},
          [lab](const Workbench& bench) { return bench.tab().lab->about.name == lab; }};
}

}  // namespace

std::vector<Command> workbench_commands(const std::vector<Lab>& labs) {
  std::vector<Command> all;
  for (const std::vector<Command>& group :
       {transport_commands(), file_commands(), edit_commands(), clipboard_commands(),
        deleting_commands(), editing_commands(), joint_commands(), experiment_commands(),
        camera_commands(), view_commands(), placing_commands()})
    all.insert(all.end(), group.begin(), group.end());
  for (std::size_t i = 0; i < labs.size(); ++i) all.push_back(show_lab(labs[i].about, i));
  return all;
}

}  // namespace carom
