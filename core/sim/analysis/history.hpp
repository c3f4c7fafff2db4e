#pragma once

#include "core/scene/fragment.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/sim/frame.hpp"

namespace carom {

struct ObjectState {
  ObjectRef id = kNoObject;
  Vec3 position;
  Vec3 velocity;
  Vec3 spin;
  double kinetic = 0;
  Vec3 rotation;
};

/// What plots and trails keep of one frame.
struct Moment {
  double time = 0;
  Totals totals;
  Tally tally;
  double energy_error = 0;
  double translation = 0;            ///< the kinetic energy without that of spin
  std::vector<ObjectState> objects;  ///< in order of id
  ObjectState centre;                ///< of mass
  std::vector<double> values;        ///< of the formulas that the history follows

  const ObjectState* find(ObjectRef id) const;
};

/// Where an object is at `share` of the way between two states that are `seconds` apart: on the
/// cubic that has their velocities, unless those show that it was knocked about in between.
Vec3 position_between(const ObjectState& from, const ObjectState& to, double seconds, double share);

/// The frames of a run that have been shown, in little memory. Older ones are thinned out.
class History {
 public:
  /// In a scene with more objects, this many are followed: the watched ones, then the first.
  static constexpr std::size_t kMaxObjects = 200;

  /// Passes over a frame that is not later than all the others.
  void record(const Frame& frame, const ObjectRefs& watched);
  void forget_after(double time);
  /// Follows the formulas of a scene's graphs from now on. Returns whether the past lacks any of
  /// them.
  bool follow_graphs(const Scene& scene);
  /// A formula's value at each moment, or NaN where it was not followed.
  std::vector<double> values_of(const std::string& formula) const;
  /// What stands for a formula there, if it is taken in a scene's rest frame.
  static std::string relative_key(const std::string& formula, const Scene& scene);
  const std::vector<Moment>& moments() const { return moments_; }

 private:
  void thin_out();

  std::vector<Moment> moments_;
  std::vector<std::string> formulas_;
  std::vector<Observable> observables_;  ///< of each
};

}  // namespace carom
