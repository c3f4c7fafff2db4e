#pragma once

#include <span>
#include <vector>

#include "core/base/vec.hpp"

namespace carom {

/// A signal as a sum of sines, seen through Hann's window. Its mean is left out.
struct Spectrum {
  double spacing = 0;              ///< Hz
  std::vector<double> amplitudes;  ///< at each multiple of that

  /// The number of samples must be a power of two.
  Spectrum(std::span<const double> samples, double interval);

  /// The frequency and amplitude of the sines that stand out, up to `top` Hz, the greatest first.
  std::vector<Vec2> peaks(double top) const;
};

}  // namespace carom
