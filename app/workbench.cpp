#include <chrono>
#include <thread>

#include "app/loading.hpp"
#include "app/screen.hpp"
#include "app/verbs.hpp"
#include "app/window.hpp"
#include "core/io/scene_files.hpp"
#include "core/labs/labs.hpp"

namespace carom {
namespace {

using Clock = std::chrono::steady_clock;

/// A longer pause between frames is not made up for, so nothing leaps after a stall.
constexpr double kLongestTick = 0.1;
/// Keeps a display that does not wait for its refresh from taking a whole core.
constexpr std::chrono::microseconds kShortestFrame{1'000'000 / 125};
/// Frames keep coming this long after the last input, for tooltips; then only now and again.
constexpr std::chrono::milliseconds kAlertTime{800};
constexpr double kIdleWait = 0.5;

void open_first_scene(const Options& options, Workbench& bench, Preferences& preferences) {
  const std::string source = options.scenes.empty() ? "viewer" : options.scenes[0];
  const bool is_file = !is_built_in(source) && source != "-";
  const bool is_as_saved = is_file && options.sets.empty() && options.from.empty();
  Warnings warnings;
  bench.open(load_draft(source, options, warnings),
             is_as_saved ? std::optional<FilePath>(source) : std::nullopt);
  if (is_file) preferences.remember(source);
  for (std::string& warning : warnings) bench.notify(Notice::Level::Warning, std::move(warning));
}

void loop(Window& window, Shell& shell, Workbench& bench, const Preferences& preferences) {
  Preferences saved = load_preferences(config_folder());
  Screen screen(interactive_quality());
  Clock::time_point last_frame = Clock::now();
  Clock::time_point last_activity = last_frame;
  while (!shell.has_quit()) {
    const bool is_idle = last_frame - last_activity > kAlertTime;
    std::this_thread::sleep_until(last_frame + kShortestFrame);
    for (const InputEvent& event : window.poll(is_idle ? kIdleWait : 0)) shell.feed(event);
    if (window.take_close_request()) bench.post(Request::Quit);
    const Clock::time_point now = Clock::now();
    const double seconds =
        std::chrono::duration<double>(now - std::exchange(last_frame, now)).count();
    if (shell.has_input_waiting() || bench.tab().running || bench.document().is_busy())
      last_activity = now;

    const Surface surface = window.surface();
    shell.frame(surface.size, window.scale(), seconds);
    bench.tick(is_idle ? 0 : std::min(seconds, kLongestTick));
    if (surface.size.x > 0 && surface.size.y > 0)
      screen.draw(bench.document().frame(), shell, surface);
    window.present(shell.title(), shell.cursor());
    if (saved.light_theme != preferences.light_theme ||
        saved.recent_files != preferences.recent_files)
      save_preferences(saved = preferences, config_folder());
  }
}

}  // namespace

int open_workbench(const Options& options) {
  Preferences preferences = load_preferences(config_folder());
  Workbench bench(all_labs(), Runner::Mode::Threaded);
  open_first_scene(options, bench, preferences);
  Window window(options.scale);
  Shell shell(bench, preferences, Shell::Output::OpenGl);
  shell.use_clipboard(window.clipboard());
  loop(window, shell, bench, preferences);
  return 0;
}

}  // namespace carom
