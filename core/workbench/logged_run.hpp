#pragma once

#include "core/workbench/player.hpp"

namespace carom {

/// A run that a script controls. What it sets goes in a log, with which the scene alone gives the
/// same bits. A call that throws leaves it at the moment it was at.
class LoggedRun {
 public:
  static constexpr double kLatestTime = 1e12;

  /// Is told the scene's time now and then, and may throw.
  using Poll = std::function<void(double time)>;

  LoggedRun(Draft origin, Warnings warnings);

  /// Makes what has been set since it was last asked for. If the scene cannot take that, it is
  /// forgotten, and this throws InputError.
  const Frame& frame();
  double time() const { return now_->scene.time; }
  double first_time() const { return origin_.now->scene.time; }
  /// With the objects that there are now, but perhaps without what has just been set.
  const Scene& cast() const { return now_->scene; }
  const Scene& start() const { return origin_.start; }
  Warnings take_warnings() { return std::exchange(warnings_, {}); }

  /// Throws InputError or RunError.
  void go_to(double time, const Poll& poll);
  /// Throws InputError.
  void set(LogEntry entry, const Poll& poll);

  /// The moment that was loaded, with the whole log.
  Draft history() const;
  /// This moment, with the entries that are still to come.
  Draft present();

 private:
  std::size_t entries_before(double time) const;
  std::size_t entries_until(double time) const;

  Draft origin_;
  std::vector<LogEntry> log_;  ///< since the origin
  std::size_t made_ = 0;       ///< any entries after so many have yet to be made at this moment
  Player player_;
  double player_start_;
  SharedFrame now_;
  SharedFrame unedited_;  ///< this moment before any of its entries, if that is known
  Warnings warnings_;
};

}  // namespace carom
