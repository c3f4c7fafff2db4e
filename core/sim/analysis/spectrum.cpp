#include "core/sim/analysis/spectrum.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <complex>

#include "core/base/math.hpp"

namespace carom {
namespace {

/// Of the greatest amplitude.
constexpr double kLeastPeak = 0.02;
constexpr std::size_t kMostPeaks = 9;

/// Cooley and Tukey's transform, in Stockham's order, which needs no shuffling.
void transform(std::vector<std::complex<double>>& values) {
  const std::size_t half = values.size() / 2;
  std::vector<std::complex<double>> next(values.size());
  for (std::size_t stride = 1; stride <= half; stride *= 2, values.swap(next)) {
    for (std::size_t first = 0; first < half; first += stride) {
      const double angle = -kPi * static_cast<double>(first) / static_cast<double>(half);
      const std::complex<double> twiddle(math::cos(angle), math::sin(angle));
      for (std::size_t i = first; i < first + stride; ++i) {
        next[first + i] = values[i] + values[i + half];
        next[first + i + stride] = (values[i] - values[i + half]) * twiddle;
      }
    }
  }
}

}  // namespace

Spectrum::Spectrum(std::span<const double> samples, double interval)
    : spacing(1 / (interval * static_cast<double>(samples.size()))) {
  assert(std::has_single_bit(samples.size()));
  const auto count = static_cast<double>(samples.size());
  std::vector<double> window;
  double mean = 0;
  for (std::size_t i = 0; i < samples.size(); ++i)
    mean += window.emplace_back((1 - math::cos(2 * kPi * static_cast<double>(i) / count)) / count) *
            samples[i];
  std::vector<std::complex<double>> values;
  values.reserve(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i)
    values.emplace_back(2 * window[i] * (samples[i] - mean));
  transform(values);
  for (std::size_t i = 0; i < values.size() / 2; ++i)
    amplitudes.push_back(math::hypot(values[i].real(), values[i].imag()));
}

// Under this window, the two highest bins of a sine say exactly where it lies between them.
std::vector<Vec2> Spectrum::peaks(double top) const {
  std::vector<Vec2> found;
  for (std::size_t i = 2; i + 1 < amplitudes.size() && static_cast<double>(i) * spacing <= top;
       ++i) {
    const Vec3 bins(amplitudes[i - 1], amplitudes[i], amplitudes[i + 1]);
    if (!(bins.y > bins.x && bins.y >= bins.z)) continue;
    const double shift = 2 * (bins.z - bins.x) / (bins.x + 2 * bins.y + bins.z);
    const double gain =
        shift == 0 ? 1 : math::sin(kPi * shift) / (kPi * shift * (1 - shift * shift));
    found.emplace_back((static_cast<double>(i) + shift) * spacing, bins.y / gain);
  }
  std::ranges::sort(found, std::greater(), [](const Vec2& peak) { return peak.y; });
  const double least = found.empty() ? 0 : kLeastPeak * found[0].y;
  std::erase_if(found, [&](const Vec2& peak) { return peak.y < least; });
  found.resize(std::min(found.size(), kMostPeaks));
  return found;
}

}  // namespace carom
