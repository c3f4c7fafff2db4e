#pragma once

#include "core/check/reference.hpp"
#include "core/check/submission.hpp"
#include "core/check/tolerances.hpp"

namespace carom {

/// The reference's run over one interval, beside the sample at its end.
class Trial {
 public:
  /// What the reference says of one row.
  struct Expectation {
    KinematicState state;
    bool has_impact = false;
    /// If it lies on something, or only hops on it as a stepping program's objects do: the normals
    /// there, and the greatest friction. Its motion along them depends on where the steps fall, and
    /// the rest does not.
    std::vector<Vec3> supports;
    double friction = 0;
    bool is_struck = false;  ///< by more than such a hop
    /// A program that steps applies a force before a bounce that belongs after it, or the reverse.
    /// That changes the velocity by at most this.
    double step_error = 0;
    /// A program that holds the acceleration fixed through each step lags behind a field that
    /// changes. Its velocity gains this on the reference's in the interval, and that in all its
    /// flight at most.
    Vec3 lag;
    double most_lag = 0;
    bool is_linked = false;
    /// Its links shake it too fast for the samples to follow, so its velocity says nothing.
    bool vibrates = false;
  };

  Trial(const Submission& submission, const Sample& sample, Scene from, Frame to);

  const Submission& submission() const { return submission_; }
  const Sample& sample() const { return sample_; }
  const Scene& from() const { return from_; }
  const Frame& to() const { return to_; }
  std::size_t size() const { return expected_.size(); }
  std::size_t object(std::size_t slot) const { return submission_.objects[slot]; }
  const Expectation& expected(std::size_t slot) const { return expected_[slot]; }
  /// As near to the sample as the joints allow, so that one which is steadily a little loose does
  /// not count as a drift.
  const KinematicState& found(std::size_t slot) const { return found_[object(slot)]; }
  Scene found_scene() const {
    return held_ ? *held_ : with_sample(to_.scene, submission_, sample_);
  }
  /// How far the sample is from that, in metres.
  double looseness(std::size_t slot) const;
  /// By which an angle counts as a distance; 0 if its turning is not judged.
  double turning_radius(std::size_t slot) const;

  double seconds() const { return sample_.time - from_.time; }
  double tolerance() const { return tolerance_of(from_); }
  /// The longest step that a right program may take.
  double longest_step() const;
  /// How long a wrong velocity is given to show as a distance.
  double horizon() const;

  Vec3 position_miss(std::size_t slot) const;
  /// Without the part that the step's phase decides.
  Vec3 velocity_miss(std::size_t slot) const;
  /// The speed of the last hop that a program's steps can make.
  double hop_speed() const;
  /// The part of a miss that lies along all of an object's supports.
  Vec3 along_supports(std::size_t slot, Vec3 miss) const;
  /// At its turning radius, as are the next.
  Vec3 turn_miss(std::size_t slot) const;
  Vec3 spin_miss(std::size_t slot) const;
  /// How far apart two states of one object are, in metres.
  double distance_between(std::size_t slot, const KinematicState& a, const KinematicState& b) const;
  /// What rounding, the clock and the step can add to a miss.
  double allowance(std::size_t slot) const;
  double limit(std::size_t slot) const { return tolerance() + allowance(slot); }

 private:
  void note_impacts(const std::vector<Vec3>& forces);
  void pass_impacts_through_joints();
  void note_supports();
  void note_lags(const std::vector<Vec3>& forces);
  Vec3 judged_part(std::size_t slot, Vec3 velocity) const;

  const Submission& submission_;
  const Sample& sample_;
  Scene from_;
  Frame to_;
  std::vector<Expectation> expected_;
  States found_;
  std::optional<Scene> held_;  ///< if there are joints
};

}  // namespace carom
