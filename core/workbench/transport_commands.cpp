#include "core/view/mobile_graph.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

constexpr std::array kSpeeds{0.001, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 10.0};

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

/// Time passes at its usual rate, and a lab that opens stopped waits for Start again.
void play_as_at_first(Workbench& bench) {
  bench.tab().running = bench.tab().running && bench.tab().lab->opens_running;
  bench.tab().speed = Tab().speed;
  bench.tab().step_per_frame = Tab().step_per_frame;
}

void reset_scene(Workbench& bench) {
  if (bench.shows_lesson()) {
    bench.document().reset();
    bench.tab().running = bench.tab().running && !bench.scene().look.stopped;
    bench.tab().speed = Tab().speed;
    return;
  }
  bench.start_afresh([&bench] {
    if (bench.document().has_unsaved_edits())
      bench.inform("The scene is as it was opened or saved. Undo brings your edits back.");
    bench.document().reset();
    bench.document().selection = {};
    play_as_at_first(bench);
  });
}

void restore_defaults(Workbench& bench) {
  bench.load_built_in(bench.tab().lab->scene, "Lab's defaults",
                      [&bench] { play_as_at_first(bench); });
}

bool has_objects_to_collide(const Workbench& bench) {
  return !is_mobile_alone(bench.scene());
}

void go_slower(Workbench& bench) {
  const auto next = std::ranges::lower_bound(kSpeeds, bench.tab().speed);
  if (next != kSpeeds.begin()) bench.tab().speed = *(next - 1);
}

void go_faster(Workbench& bench) {
  const auto next = std::ranges::upper_bound(kSpeeds, bench.tab().speed);
  if (next != kSpeeds.end()) bench.tab().speed = *next;
}

}  // namespace

std::vector<Command> transport_commands() {
  const auto is_running = [](const Workbench& bench) { return bench.tab().running; };
  return {
      {"start",
       "Start",
       "Let time pass.",
       {},
       [](Workbench& bench) { bench.start(); },
       false,
       [](const Workbench& bench) { return !bench.tab().running && bench.may_run(); }},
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
       [](Workbench& bench) {
         bench.tab().running ? void(bench.tab().running = false) : bench.start();
       }},
      {"step",
       "Step",
       "Stop, and advance exactly one time step.",
       {{keys::function(6)}},
       step_once,
       true,
       [](const Workbench& bench) { return !bench.hides_results(); }},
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
       true,
       has_objects_to_collide},
      {"previous-impact",
       "Previous collision",
       "Go back to just after the collision before.",
       {with_shift(keys::function(10))},
       previous_impact,
       true,
       has_objects_to_collide},
      {"restart",
       "Restart",
       "Return to the start, keeping your edits.",
       {{keys::function(7)}},
       [](Workbench& bench) { bench.document().restart(); }},
      {"reset",
       "Reset",
       "Return to the scene as it was opened or last saved. Undo brings your edits back.",
       {{keys::function(8)}},
       reset_scene},
      {"defaults",
       "Lab's defaults",
       "Load the lab's own scene, with all its defaults. Undo brings yours back.",
       {with_shift(keys::function(8))},
       restore_defaults},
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

}  // namespace carom
