#pragma once

// What the elements of cloths and of soft solids share. Each has an energy, whose gradient is its
// force, so it keeps momentum and angular momentum. Four are worked on at a time.

#include "core/base/scratch.hpp"
#include "core/scene/soft.hpp"
#include "core/sim/elements/padded_vectors.hpp"

namespace carom {

/// What some elements hold and do at one instant.
struct ElementReport {
  double energy = 0;
  double dissipated = 0;            ///< in the step
  double frequency = 0;             ///< in rad/s; none of their vibrations is faster
  double longest_edge = kInfinity;  ///< none is longer
  bool is_tangled = false;          ///< see TangleWatch
};

/// Damping is the standard linear solid's: beside each spring is a second one, in series with a
/// dashpot. A bare dashpot would need far shorter steps. The dashpot's strain is called creep.
struct Viscosity {
  /// In seconds. Vibrations that are slow beside it are damped as by a bare dashpot.
  static constexpr double kRelaxation = 4e-3;
  static constexpr double kLongestStep = kRelaxation / 3;

  /// `damping` is the viscosity over the stiffness.
  Viscosity(double damping, double seconds)
      : share(damping / kRelaxation), rate(seconds / (2 * kRelaxation)) {}

  /// Takes the creep through a step by the trapezoidal rule. Returns the second spring's strain
  /// halfway.
  [[gnu::always_inline]] SimdDouble relax(const SimdDouble& strain, SimdDouble& creep) const {
    const SimdDouble lag = (strain - creep) * kept;
    creep += 2 * rate * lag;
    return lag;
  }
  /// What the dashpots take in the step, while the second springs hold some energy.
  double loss(double energy) const { return 4 * rate * energy; }

  double share;  ///< of the stiffness, that the second spring has
  double rate;
  double kept = 1 / (1 + rate);
};

/// The vertices of some elements, and the sums of their forces, which are zeros between uses.
struct PaddedVertices {
  PaddedVectors positions;
  PaddedVectors forces;
};

inline double horizontal_max(const SimdDouble& x) {
  return std::max({x[0], x[1], x[2], x[3]});
}

/// Elements that differ by under this share of their size do so only by rounding.
inline constexpr double kSameShape = 1e-12;

/// Whether some numbers of one kind are the same for two batches, to that share of the largest.
template <class Numbers>
bool are_alike(const Numbers& a, const Numbers& b) {
  SimdDouble size{};
  SimdDouble difference{};
  for (std::size_t i = 0; i < a.size(); ++i) {
    size = simd_max(size, simd_abs(a[i]));
    difference = simd_max(difference, simd_abs(a[i] - b[i]));
  }
  return horizontal_max(difference - kSameShape * size) <= 0;
}

/// Some numbers of each element, in lanes.
template <std::size_t Count>
class CreepList {
 public:
  struct alignas(32) Lanes : std::array<SimdDouble, Count> {};

  /// A list of the wrong length is of an undamped run, and counts as zeros.
  CreepList(const SoftBody& soft, std::size_t elements)
      : elements_(soft.damping > 0 ? elements : 0),
        batches_((elements_ + kSimdWidth - 1) / kSimdWidth) {
    if (!soft.deformation || soft.deformation->creep.size() != Count * elements_) return;
    const double* saved = soft.deformation->creep.begin();
    for (std::size_t i = 0; i < elements_; ++i)
      for (SimdDouble& lanes : batches_[i / kSimdWidth]) lanes[i % kSimdWidth] = *saved++;
  }

  Lanes& operator[](std::size_t batch) { return batches_[batch]; }

  void write_to(Deformation& deformation) const {
    std::vector<double>& saved = (deformation.creep = {}).edit();
    saved.reserve(Count * elements_);
    for (std::size_t i = 0; i < elements_; ++i)
      for (const SimdDouble& lanes : batches_[i / kSimdWidth])
        saved.push_back(lanes[i % kSimdWidth]);
  }

 private:
  std::size_t elements_;
  std::vector<Lanes> batches_;
};

/// The greatest of some stiffnesses over the masses of their vertices.
inline double top_ratio(std::span<const double> stiffnesses, const SoftMesh& mesh, double density) {
  double top = 0;
  for (std::size_t i = 0; i < stiffnesses.size(); ++i)
    top = std::max(top, stiffnesses[i] / (density * mesh.shares[i]));
  return top;
}

}  // namespace carom
