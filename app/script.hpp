#pragma once

#include "app/options.hpp"
#include "app/progress.hpp"
#include "core/export/recording.hpp"
#include "core/io/platform.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

/// A run from the command line: a scene, some key presses and an end. Its clock is the run's, which
/// goes on while the scene is paused.
class Script {
 public:
  /// Throws InputError.
  explicit Script(const Options& options);

  double duration() const { return duration_; }
  /// Goes on to `seconds` into the run, pressing the keys due by then. Throws RunError.
  void advance_to(double seconds);
  /// Runs to the end, giving the recordings a sample at each interval, and finishes them.
  void record(std::span<const OpenRecording> recordings, double interval);
  /// Whether a key has quit the run early.
  bool has_quit() const { return has_quit_; }

  Workbench& bench() { return bench_; }
  const Frame& frame() const { return bench_.document().frame(); }
  double solver_seconds() const { return solver_seconds_; }
  /// What keys have asked of the window, and not been given.
  std::vector<Request> take_requests() { return std::exchange(requests_, {}); }

 private:
  struct Press {
    double time = 0;
    Key key;
    std::optional<bool> is_down;  ///< of one that is held for a time
  };

  /// One, or for a key that is held its two ends.
  static std::vector<Press> parse_presses(const std::string& text);
  void simulate_to(double seconds);
  void press(const Press& press);

  void report(double seconds);

  double duration_;
  std::optional<Interruptions> interruptions_;
  ProgressLine progress_;
  std::deque<Press> presses_;
  Workbench bench_;
  double run_mark_ = 0;    ///< the run's time at the last key
  double scene_mark_ = 0;  ///< and the scene's
  double solver_seconds_ = 0;
  std::optional<Diagnostic> warning_;  ///< the solver's last
  bool has_quit_ = false;
  std::vector<Request> requests_;
};

}  // namespace carom
