#include <chrono>
#include <thread>

#include "app/loading.hpp"
#include "app/loop.hpp"
#include "app/verbs.hpp"
#include "app/window.hpp"
#include "core/io/scene_files.hpp"
#include "core/workbench/lab.hpp"

namespace carom {
namespace {

/// Keeps a display that does not wait for its refresh from taking a whole core.
constexpr double kShortestFrame = 1.0 / 125;  // s

void open_first_scene(const Options& options, Workbench& bench, Preferences& preferences) {
  const std::string source = options.scenes.empty() ? std::string(bench.tabs()[0].lab->scene)
                                                    : scene_meant_by(options.scenes[0]);
  if (names_assignment(source))
    return within(source_name(source), [&] {
      bench.open_part(std::make_shared<const Assignment>(load_assignment_with(source, options)), 0);
    });
  const bool is_file = !is_built_in(source) && source != "-";
  const bool is_as_saved =
      is_file && options.sets.empty() && options.withs.empty() && options.from.empty();
  Warnings warnings;
  bench.open(load_draft(source, options, warnings),
             is_as_saved ? std::optional<FilePath>(source) : std::nullopt);
  if (is_file) preferences.remember(source);
  bench.warn(warnings);
}

void run_until_quit(Window& window, Loop& loop) {
  Shell& shell = loop.shell();
  shell.use_clipboard(window.clipboard());
  while (!shell.has_quit()) {
    std::this_thread::sleep_for(
        std::chrono::duration<double>(loop.last_turn() + kShortestFrame - steady_seconds()));
    for (const InputEvent& event : window.poll(loop.is_idle() ? Loop::kIdleWait : 0))
      shell.feed(event);
    if (window.take_close_request()) shell.ask_to_quit();
    if (window.take_damage()) loop.wake();
    if (loop.turn(window.surface(), window.scale(), !window.is_minimised()))
      window.present(shell.title(), shell.cursor());
    window.fill_screen(shell.is_presenting());
  }
}

}  // namespace

int open_workbench(const Options& options) {
  Preferences preferences = load_preferences(config_folder());
  Workbench bench(all_labs(), {Runner::Mode::Threaded, preferences.timeline_bytes()});
  bench.student =
      options.student.empty() ? stored_student(config_folder()) : passing_student(options.student);
  bench.users_language = system_language();
  open_first_scene(options, bench, preferences);
  Recovery recovery(config_folder());
  Window window(options.scale);
  Console::close_if_unshared();
  Loop loop(bench, preferences, recovery);
  if (options.scenes.empty()) loop.shell().welcome();
  run_until_quit(window, loop);
  return 0;
}

}  // namespace carom
