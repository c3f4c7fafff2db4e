#pragma once

#include <functional>

#include "core/check/comparison.hpp"
#include "core/check/drift.hpp"
#include "core/check/energy_check.hpp"

namespace carom {

/// Judges a trajectory one interval at a time. The motion of many balls is chaotic, so the
/// reference starts again from the trajectory's own state at each sample.
class Judge {
 public:
  /// The start's `assignment` gives the tolerance and duration. `read` may throw InputError.
  Judge(std::string name, const Scene& start, const std::function<std::string()>& read);

  /// Leaves out the samples after the start's duration.
  void stop_at_duration();
  /// Saves that time, if only the verdict is wanted.
  void name_no_mistake() { names_mistake_ = false; }
  /// Judges one more interval. Returns the share that is done, which is 1 once there is a verdict.
  double step();
  const Comparison& comparison() const& { return comparison_; }
  Comparison comparison() && { return std::move(comparison_); }

 private:
  /// How much of the file could not be decided.
  struct Undecided {
    double seconds = 0;  ///< as a mean over the objects
    std::size_t rows = 0;
    int whole_intervals = 0;             ///< or most of one
    std::size_t rows_after_impacts = 0;  ///< decided or not
    bool hides_misses = false;  ///< its rounding is coarser than the tolerance, and was needed
  };

  void begin();
  void try_summed_clock();
  void check_first_sample();
  void judge_interval();
  RowVerdict judge_row(const Trial& trial, std::size_t slot, MissCheck& misses);
  void count(const Trial& trial, std::span<const RowVerdict> verdicts);
  void restart(const Trial& trial, std::span<const RowVerdict> verdicts);
  void note_difference(const Trial& trial, const Fault& fault);
  std::string reason_to_doubt() const;
  void conclude();

  Comparison comparison_;
  std::optional<Comparison> by_written_clock_;  ///< while the summed one is being tried
  Scene state_;   ///< at the sample that the reference last started from
  Scene origin_;  ///< the last state that came from outside the reference
  std::size_t next_ = 0;
  bool is_done_ = false;
  bool names_mistake_ = true;
  Undecided undecided_;
  DriftCheck drift_;
  EnergyCheck energy_;
  std::vector<std::optional<Impact>> last_impacts_;  ///< by slot
};

}  // namespace carom
