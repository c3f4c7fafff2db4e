#pragma once

#include "core/sim/simulation.hpp"
#include "core/workbench/timeline.hpp"

namespace carom {

/// Finds any moment of a timeline, to the bit, by going on from the nearest snapshot before it and
/// making the edits again.
class Player {
 public:
  /// Snapshots are thinned out to fit in `budget` bytes.
  explicit Player(std::size_t budget) : budget_(budget) {}

  /// Changes to another timeline, keeping the snapshots that it shares with the old one. `first`,
  /// if there is one, is the first frame of its last segment.
  void follow(const Timeline& timeline, const SharedFrame& first);
  /// Every moment takes its colours, lights and so on from this frame.
  void restyle(const SharedFrame& styled);

  /// Goes toward `time`, back or forth, for about `work` microseconds. Returns whether it is there.
  /// Throws RunError if the run cannot go on, and can still go back after that.
  bool go_to(double time, std::size_t work);
  /// Takes up the last snapshot before `time`, unless the simulation in hand is nearer.
  void rewind_toward(double time);
  /// Makes entries of a log at the time that it is paused at. It is then just past that time.
  /// Throws InputError.
  void apply_entries(std::span<const LogEntry> entries, Warnings& warnings);
  /// Forgets all that it knows of later times.
  void forget_after(double time);
  /// Makes the time reached so far one that can be shown, and returns it.
  double pause();
  /// The time of the next impact or edit, if one is found within `seconds` and that much work.
  std::optional<double> next_impact(double seconds, std::size_t work) const;

  double time() const { return clock_; }
  /// Roughly, and paused or not.
  double reached() const { return simulation_ ? simulation_->time() : clock_; }
  Frame frame() const { return simulation_->sample(clock_); }
  const Simulation& simulation() const { return *simulation_; }
  std::size_t snapshot_bytes() const;

 private:
  struct Snapshot {
    std::size_t segment = 0;
    double time = 0;
    std::uint64_t work = 0;  ///< spent since the snapshot before it
    std::shared_ptr<const Simulation> simulation;
  };

  std::size_t segment_at(double time) const;
  double end_of_segment() const {
    return segment_ + 1 < segments_.size() ? segments_[segment_ + 1]->time : kNever;
  }
  void begin_segment(std::size_t segment, const SharedFrame& first);
  void keep_snapshot();

  std::size_t budget_;
  std::vector<Timeline> segments_;
  std::vector<Snapshot> snapshots_;  ///< in order
  SharedFrame looks_;
  std::optional<Simulation> simulation_;
  std::size_t segment_ = 0;
  double clock_ = 0;  ///< everything until then is committed, and nothing after it if `is_paused_`
  double goal_ = 0;   ///< that it was last going toward
  bool is_paused_ = true;
  std::uint64_t work_ = 0;  ///< since the last snapshot
};

}  // namespace carom
