#pragma once

#include "core/check/drift.hpp"

namespace carom {

/// Where nothing but drag takes energy, it can be judged however sparse the samples are.
class EnergyCheck {
 public:
  /// `found` is the reference's last scene, with the sample's state.
  std::optional<Fault> add(const Trial& trial, const Scene& found);
  /// The least with which there would have been no fault so far.
  double least_tolerance() const { return least_tolerance_; }

 private:
  void allow_for_steps(const Trial& trial);

  double drift_ = 0;          ///< J
  double scale_ = 0;          ///< the greatest kinetic energy
  double gain_allowed_ = 0;   ///< mirroring an overshoot gains at each bounce
  double loss_variance_ = 0;  ///< other methods err either way
  double top_power_ = 0;
  double least_tolerance_ = 0;
};

}  // namespace carom
