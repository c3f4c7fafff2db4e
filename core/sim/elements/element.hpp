#pragma once

// What the elements of cloths and of soft solids share. Each has an energy, whose gradient is its
// force, so it keeps momentum and angular momentum. Four are worked on at a time.

#include "core/base/simd_vec.hpp"
#include "core/scene/soft.hpp"

namespace carom {

/// What some elements hold and do at one instant.
struct ElementReport {
  double energy = 0;
  double dissipated = 0;  ///< in the step
  double frequency = 0;   ///< in rad/s; none of their vibrations is faster
};

/// Damping is the standard linear solid's: beside each spring is a weaker one, in series with a
/// dashpot. A bare dashpot would need far shorter steps. The dashpot's strain is called creep.
struct Viscosity {
  /// In seconds. Steps are at most a third as long.
  static constexpr double kShortestRelaxation = 4e-3;
  static constexpr double kMostShare = 0.5;

  /// `damping` is the viscosity over the stiffness.
  Viscosity(double damping, double seconds)
      : relaxation(std::max(damping / kMostShare, kShortestRelaxation)),
        share(damping / relaxation),
        rate(seconds / (2 * relaxation)) {}

  /// Takes the creep through a step by the trapezoidal rule. Returns the weaker spring's strain
  /// halfway.
  [[gnu::always_inline]] SimdDouble relax(const SimdDouble& strain, SimdDouble& creep) const {
    const SimdDouble lag = (strain - creep) * kept;
    creep += 2 * rate * lag;
    return lag;
  }
  /// What the dashpots take in the step, while the weaker springs hold some energy.
  double loss(double energy) const { return 4 * rate * energy; }

  double relaxation;  ///< in seconds
  double share;       ///< of the stiffness, that the weaker spring has
  double rate;
  double kept = 1 / (1 + rate);
};

using FourIndices = std::array<std::uint32_t, kSimdWidth>;

[[gnu::always_inline]] inline SimdVec3 gather(const Vec3* all, const FourIndices& at) {
  const std::array rows{&all[at[0]].x, &all[at[1]].x, &all[at[2]].x, &all[at[3]].x};
  const std::array<SimdDouble, 2> first = gather_pairs(rows, 0);
  return {first[0], first[1], gather_pairs(rows, 1)[1]};
}

[[gnu::always_inline]] inline SimdDouble gather(const double* all, const FourIndices& at) {
  return SimdDouble{all[at[0]], all[at[1]], all[at[2]], all[at[3]]};
}

[[gnu::always_inline]] inline void scatter_add(Vec3* all, const FourIndices& at,
                                               const SimdVec3& v) {
  for (std::size_t lane = 0; lane < kSimdWidth; ++lane) all[at[lane]] += v[lane];
}

inline double horizontal_max(const SimdDouble& x) {
  return std::max({x[0], x[1], x[2], x[3]});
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
