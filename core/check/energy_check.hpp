#pragma once

#include "core/check/drift.hpp"

namespace carom {

/// Where nothing but drag takes energy, it can be judged however sparse the samples are.
class EnergyCheck {
 public:
  /// `found` is the reference's last scene, with the sample's state.
  std::optional<Fault> add(const Trial& trial, const Scene& found);

 private:
  void allow_for_steps(const Trial& trial);

  double drift_ = 0;          ///< J
  double scale_ = 0;          ///< the greatest kinetic energy
  double gain_allowed_ = 0;   ///< mirroring an overshoot gains at each bounce
  double loss_variance_ = 0;  ///< other methods err either way
};

}  // namespace carom
