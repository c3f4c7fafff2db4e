#pragma once

#include "core/base/random.hpp"
#include "core/check/trial.hpp"

namespace carom {

enum class RowVerdict : std::uint8_t {
  Agrees,
  Explained,  ///< it misses, but by what a right program does
  Undecided,
  Differs,
};

/// Asks of a row that misses whether a right program could have written it.
class MissCheck {
 public:
  /// `origin` is the last state that the file gave in full.
  MissCheck(const Trial& trial, const Scene& origin) : trial_(trial), origin_(origin) {}

  RowVerdict judge(std::size_t slot);

 private:
  /// The interval, run again from a state that the file cannot tell from its own.
  struct Rerun {
    std::vector<KinematicState> states;
    std::vector<bool> has_impact;
  };

  bool is_within_last_hop(std::size_t slot) const;
  bool collides_across_sample(std::size_t slot) const;
  RowVerdict judge_by_reruns(std::size_t slot);
  RowVerdict judge_by_scatter(std::size_t slot) const;
  Scene shaken(Random& random, double scale) const;
  void add_rerun();
  bool is_diffuse() const;
  double distance_to(const Rerun& rerun, std::size_t slot, const KinematicState& state) const {
    return trial_.distance_between(slot, rerun.states[slot], state);
  }

  const Trial& trial_;
  const Scene& origin_;
  std::vector<Rerun> reruns_;
  int tries_ = 0;
  bool is_diffuse_ = false;
};

}  // namespace carom
