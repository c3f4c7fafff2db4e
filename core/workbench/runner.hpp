#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "core/workbench/timeline.hpp"

namespace carom {

class Player;

/// Owns a timeline's simulation and turns requests for time into frames: at once, or else on a
/// thread or in short slices, so that a heavy scene slows simulated time and never the window.
class Runner {
 public:
  enum class Mode : std::uint8_t {
    Inline,
    Threaded,
    Sliced,  ///< where there are no threads: it works only in `take_turn`
  };
  struct Settings {
    Mode mode = Mode::Inline;
    std::size_t snapshot_bytes = std::size_t{256} << 20U;
    /// Told the time reached, now and then, while it works. It may throw to stop the run.
    std::function<void(double)> on_progress;
    /// Whether it keeps frames from along a jump, for trails and plots.
    bool traces = true;
  };

  Runner(const Settings& settings, const Timeline& timeline, SharedFrame first);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// The newest frame.
  SharedFrame frame() const;
  /// Whether a request is still being served.
  bool is_busy() const;
  /// Spent simulating so far.
  double solver_seconds() const;
  /// Lets a sliced runner work for a few hundredths of a second. Returns whether it did.
  bool take_turn();

  /// Goes on from the first frame of a timeline's last segment.
  void start_from(const Timeline& timeline, SharedFrame first);
  /// Goes on from any frame of a timeline.
  void return_to(const Timeline& timeline, SharedFrame frame);
  /// Takes a recent frame with only its looks changed, and leaves the solver alone.
  void restyle(SharedFrame styled);

  /// Jumps are traced only where they go past this time.
  void trace_after(double time);
  /// The frames from along the jumps since the last call.
  std::vector<SharedFrame> take_passed();
  /// Goes to a scene time, back or forth, however long that takes.
  void seek(double time);
  /// Goes on by some seconds past whatever was asked before, however long that takes.
  void step(double seconds);
  /// The same, but unless it is inline, a runner that cannot keep up drops the rest.
  void play(double seconds);
  /// Goes on to just after the next impact. If none is near, the frame's warning says so.
  void step_to_impact();

 private:
  /// What has been asked and not yet taken up.
  struct Orders {
    Timeline timeline;
    SharedFrame first;
    SharedFrame styled;
    double due = 0;          ///< the scene time that must be reached
    double wished = 0;       ///< seconds to add if there is time
    int impacts = 0;         ///< to pass after that
    bool is_sought = false;  ///< `due` was set outright, not added to
    bool pending = false;
    double traced_after = kNever;
    double slice = 0;  ///< the seconds between the last two calls of `play`
  };

  void dispatch(std::unique_lock<std::mutex>& lock);
  void serve(std::unique_lock<std::mutex>& lock);
  /// Gives nothing while it is still on its way to a moment that is not past the one shown. If the
  /// run cannot go on, gives back the frame that is shown, with the reason.
  SharedFrame simulate(const Orders& orders, const Frame& shown);
  SharedFrame carry_out(const Orders& orders, const Frame& shown);
  bool go_to(double time, double deadline);
  bool trace(Interval jump, const Scene& scene, double deadline);
  double deadline_for(const Orders& orders) const;

  Mode mode_;
  bool traces_;
  std::function<void(double)> on_progress_;
  mutable std::mutex mutex_;  ///< guards the members from here to `stopping_`
  std::condition_variable wake_;
  SharedFrame frame_;
  Orders orders_;
  std::vector<SharedFrame> passed_;
  double solver_seconds_ = 0;
  double last_play_ = 0;  ///< on the steady clock
  bool serving_ = false;
  bool is_overtaken_ = false;  ///< by an edit, while serving
  bool stopping_ = false;
  std::unique_ptr<Player> player_;   ///< belongs to whoever is serving
  std::vector<SharedFrame> traced_;  ///< likewise, until they join `passed_`
  std::thread thread_;
};

}  // namespace carom
