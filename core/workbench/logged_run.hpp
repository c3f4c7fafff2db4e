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

  /// With what has been set since it was last asked for. If the scene cannot take that, it is
  /// forgotten, and this throws InputError.
  const Frame& frame();
  /// The same for the objects alone.
  void sample(ObjectMotions& motions);
  double time() const { return time_; }
  double first_time() const { return origin_.now->scene.time; }
  /// With the objects and joints that there are now, but in an earlier state.
  const Scene& cast() { return unedited().cast(); }
  const Scene& start() const { return origin_.start; }
  Warnings take_warnings() { return std::exchange(warnings_, {}); }

  /// Throws InputError or RunError.
  void go_to(double time, const Poll& poll);
  /// Throws InputError.
  void set(LogEntry entry);

  /// The moment that was loaded, with the whole log.
  Draft history() const;
  /// This moment, with the entries that are still to come.
  Draft present();

 private:
  std::size_t entries_before(double time) const;
  std::size_t entries_until(double time) const;
  std::span<const LogEntry> entries_at(double time) const;
  void play_to(double time, const Poll& poll);
  const Simulation& unedited();
  template <class Apply>
  void apply_checked(double time, const Apply& apply);

  Draft origin_;
  std::vector<LogEntry> log_;  ///< since the origin
  std::size_t checked_ = 0;    ///< any entries after so many are new, and have yet to be tried
  double time_;
  Player player_;                   ///< which has made just the entries from before its own time
  SharedFrame now_;                 ///< if it has been asked for
  std::optional<Diagnostic> told_;  ///< the solver's last warning
  Warnings warnings_;
};

}  // namespace carom
