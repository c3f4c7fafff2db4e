#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "core/sim/frame.hpp"

namespace carom {

class Simulation;
using SharedFrame = std::shared_ptr<const Frame>;

/// Owns a simulation and turns requests for time into frames: at once, or on a thread of its own,
/// so that a heavy scene slows simulated time and never the window.
class Runner {
 public:
  enum class Mode : bool { Inline, Threaded };

  Runner(Mode mode, SharedFrame first);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// The newest frame.
  SharedFrame frame() const;
  /// Whether a request is still being served.
  bool is_busy() const;

  /// Drops the simulation and starts another from this frame.
  void start_from(SharedFrame first);
  /// Takes a recent frame with only its looks changed, and leaves the solver alone.
  void restyle(SharedFrame styled);

  /// Goes on to a scene time, however long that takes.
  void run_to(double time);
  /// Goes on by some seconds past whatever was asked before, however long that takes.
  void step(double seconds);
  /// The same, but a threaded runner that cannot keep up drops the rest.
  void play(double seconds);

 private:
  /// What has been asked and not yet taken up.
  struct Orders {
    SharedFrame first;
    SharedFrame styled;
    double due = 0;     ///< the scene time that must be reached
    double wished = 0;  ///< seconds to add if there is time
    bool pending = false;
  };

  void dispatch(std::unique_lock<std::mutex>& lock);
  void serve(std::unique_lock<std::mutex>& lock);
  /// If the run cannot go on, gives back the frame that is shown, with the reason.
  SharedFrame simulate(const Orders& orders, const Frame& shown);
  Frame carry_out(const Orders& orders);

  Mode mode_;
  mutable std::mutex mutex_;  ///< guards the members from here to `stopping_`
  std::condition_variable wake_;
  SharedFrame frame_;
  Orders orders_;
  bool serving_ = false;
  bool stopping_ = false;
  std::unique_ptr<Simulation> simulation_;  ///< these two belong to whoever is serving
  double clock_ = 0;
  std::thread thread_;
};

}  // namespace carom
