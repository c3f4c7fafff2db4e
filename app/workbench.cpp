#include <chrono>
#include <thread>

#include "app/loading.hpp"
#include "app/screen.hpp"
#include "app/verbs.hpp"
#include "app/window.hpp"
#include "core/io/scene_files.hpp"
#include "core/workbench/lab.hpp"
#include "core/workbench/recovery.hpp"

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
  const std::string source =
      options.scenes.empty() ? std::string(bench.tabs()[0].lab->scene) : options.scenes[0];
  const bool is_file = !is_built_in(source) && source != "-";
  const bool is_as_saved = is_file && options.sets.empty() && options.from.empty();
  Warnings warnings;
  bench.open(load_draft(source, options, warnings),
             is_as_saved ? std::optional<FilePath>(source) : std::nullopt);
  if (is_file) preferences.remember(source);
  bench.warn(warnings);
}

/// Runs the window, drawing only while something may have changed.
class Loop {
 public:
  Loop(const Options& options, Workbench& bench, Preferences& preferences, Recovery& recovery)
      : bench_(bench),
        preferences_(preferences),
        window_(options.scale),
        shell_(bench, preferences, Shell::Output::OpenGl) {
    shell_.use_clipboard(window_.clipboard());
    shell_.use_studio(screen_.studio());
    shell_.use_recovery(recovery);
  }

  /// Returns false once the user has quit.
  bool turn() {
    const bool is_idle = last_frame_ - last_activity_ > kAlertTime;
    std::this_thread::sleep_until(last_frame_ + kShortestFrame);
    for (const InputEvent& event : window_.poll(is_idle ? kIdleWait : 0)) shell_.feed(event);
    if (window_.take_close_request()) shell_.ask_to_quit();
    const Clock::time_point now = Clock::now();
    const double seconds =
        std::chrono::duration<double>(now - std::exchange(last_frame_, now)).count();
    if (shell_.has_input_waiting() || bench_.tab().running || bench_.document().is_busy() ||
        window_.take_damage())
      last_activity_ = now;
    const Surface surface = window_.surface();
    shell_.frame(surface.size, window_.scale(), seconds);
    shell_.tick(is_idle ? 0 : std::min(seconds, kLongestTick));
    window_.fill_screen(shell_.is_presenting());
    const std::size_t fingerprint = shell_.fingerprint();
    const bool is_changing = std::exchange(fingerprint_, fingerprint) != fingerprint ||
                             now - last_activity_ < kAlertTime;
    if (is_changing || !is_polished_) draw(surface, is_polished_ = !is_changing);
    if (saved_ != preferences_ && (is_idle || shell_.has_quit() || now - last_save_ > kAlertTime)) {
      save_preferences(saved_ = preferences_, config_folder());
      last_save_ = now;
    }
    return !shell_.has_quit();
  }

 private:
  /// A picture that is going to stay on screen is worth the best quality.
  void draw(const Surface& surface, bool stays) {
    if (window_.is_minimised()) return;
    const std::array qualities{stays ? Quality() : interactive_quality(), kFastQuality,
                               Quality()};  // by Fidelity
    if (surface.size.x > 0 && surface.size.y > 0)
      screen_.draw(bench_.document().frame(), shell_,
                   qualities[static_cast<std::size_t>(preferences_.quality)], surface);
    window_.present(shell_.title(), shell_.cursor());
  }

  Workbench& bench_;
  const Preferences& preferences_;
  Preferences saved_ = load_preferences(config_folder());
  Window window_;
  Screen screen_;
  Shell shell_;
  Clock::time_point last_frame_ = Clock::now();
  Clock::time_point last_activity_ = last_frame_;
  Clock::time_point last_save_;
  std::size_t fingerprint_ = 0;
  bool is_polished_ = false;
};

}  // namespace

int open_workbench(const Options& options) {
  Preferences preferences = load_preferences(config_folder());
  Workbench bench(all_labs(), {Runner::Mode::Threaded,
                               static_cast<std::size_t>(preferences.timeline_megabytes * 1e6)});
  open_first_scene(options, bench, preferences);
  Recovery recovery(config_folder());
  for (Loop loop(options, bench, preferences, recovery); loop.turn();) continue;
  return 0;
}

}  // namespace carom
