#pragma once

#include <functional>
#include <map>

#include "core/base/random.hpp"
#include "core/check/comparison.hpp"
#include "core/check/drift.hpp"
#include "core/check/mistakes.hpp"
#include "core/io/trajectory_reader.hpp"
#include "core/sim/frame.hpp"

namespace carom {

/// A few roundings in single precision, as a share of the numbers' size.
inline constexpr double kFloatNoise = 3e-7;
inline constexpr double kMaxUnjudged = 0.03;

inline Path state_of(const Scene& scene, std::size_t object) {
  return {object_at(scene, object).position,
          !is_dynamic(scene, object) ? Vec3(0) : object_at(scene, object).velocity};
}

inline bool is_sane(const TrajectoryRow& row) {
  return squared(row.position) + squared(row.velocity) < 1e36;
}

/// Judges a trajectory one interval at a time. The motion of many balls is chaotic, so the
/// reference starts again from the trajectory's own state at each sample.
class Judge {
 public:
  /// The start's `assignment` gives the tolerance and duration. `read` may throw InputError.
  Judge(std::string name, const Scene& start, const std::function<std::string()>& read);

  /// Judges one more interval. Returns the share that is done, which is 1 once there is a verdict.
  double step();
  const Comparison& comparison() const { return comparison_; }

 private:
  /// The reference's run over one interval.
  struct Trial {
    Scene from;
    double seconds = 0;
    Frame to;
    std::vector<double> doubts;  ///< how far rounding alone moves each object

    /// How long a wrong velocity is given to show as a distance.
    double horizon() const;
  };

  void check_first_sample();
  void judge_interval();
  Scene shaken_by_rounding(Scene scene, Random& random, bool counts_printing) const;
  void add_doubts(Trial& trial, int runs, bool counts_printing) const;
  double miss_of(const Trial& trial, std::size_t slot) const;
  double velocity_miss(const Trial& trial, std::size_t slot) const;
  bool check_row(Trial& trial, std::size_t slot, bool& has_looked_again);
  void check_drift(const Trial& trial);
  void check_energy(const Trial& trial);
  void note_difference(const Trial& trial, std::size_t slot, const std::string& what);
  void conclude();
  const TrajectoryRow& row(std::size_t slot) const {
    return comparison_.submission.samples[next_].rows[slot];
  }
  double tolerance() const { return comparison_.start.assignment.tolerance; }

  Comparison comparison_;
  Scene state_;  ///< at the sample that the reference last started from
  std::size_t next_ = 0;
  bool is_done_ = false;
  double unjudged_seconds_ = 0;
  std::vector<std::array<Drift, 2>> drifts_;  ///< of each object's position and velocity
  std::vector<bool> is_linked_;               ///< by object number
  double energy_drift_ = 0;
  double energy_scale_ = 0;
  std::map<ObjectRef, Impact> last_impacts_;
  std::vector<Evidence> evidence_;
};

}  // namespace carom
