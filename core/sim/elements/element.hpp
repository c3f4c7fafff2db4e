#pragma once

// What the elements of cloths and of soft solids share. Each has an energy, whose gradient is its
// force, so it keeps momentum and angular momentum. Eight are worked on at a time, in single
// precision. Their strains are found and their forces are added up in double, so that a small
// strain keeps its digits and the forces cancel.

#include "core/base/scratch.hpp"
#include "core/scene/soft.hpp"
#include "core/sim/elements/float_lanes.hpp"

namespace carom {

/// What some elements hold and do at one instant.
struct ElementReport {
  double energy = 0;
  double dissipated = 0;            ///< in the step
  double frequency = 0;             ///< in rad/s; none of their vibrations is faster
  double longest_edge = kInfinity;  ///< none is longer
  bool is_tangled = false;          ///< see TangleWatch
};

/// Of damping, in seconds. Vibrations that are slow beside it are damped as by a bare dashpot.
inline constexpr double kRelaxationTime = 4e-3;
inline constexpr double kLongestSoftStep = kRelaxationTime / 3;

/// Damping is the standard linear solid's: beside each spring is a second one, in series with a
/// dashpot. A bare dashpot would need far shorter steps. The dashpot's strain is called creep.
struct Viscosity {
  /// `damping` is the viscosity over the stiffness.
  Viscosity(double damping, double seconds)
      : share(static_cast<float>(damping / kRelaxationTime)),
        rate(static_cast<float>(seconds / (2 * kRelaxationTime))) {}

  /// Takes the creep through a step by the trapezoidal rule. Returns the second spring's strain
  /// halfway.
  [[gnu::always_inline]] SimdFloat relax(const SimdFloat& strain, SimdFloat& creep) const {
    const SimdFloat lag = without_noise((strain - creep) * kept);
    creep += 2 * rate * lag;
    return lag;
  }
  /// What the dashpots take in the step, while the second springs hold some energy.
  double loss(double energy) const { return 4 * rate * energy; }

  float share;  ///< of the stiffness, that the second spring has
  float rate;
  float kept = 1 / (1 + rate);
};

/// In m. It is a power of two, so that changing to it rounds nothing.
inline double length_unit_of(const SoftBody& soft) {
  return std::ldexp(1.0, std::ilogb(soft.mesh->spacing));
}

inline double horizontal_max(const SimdDouble& x) {
  return std::max({x[0], x[1], x[2], x[3]});
}

/// Elements that differ by under this share of their size do so only by rounding.
inline constexpr double kSameShape = 1e-12;

/// Whether some numbers of one kind are the same for two batches, to a share of the largest.
template <class Numbers>
bool are_alike(const Numbers& a, const Numbers& b, double share = kSameShape) {
  double size = 0;
  double difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    size = std::max({size, horizontal_max(a[i]), horizontal_max(-a[i])});
    difference = std::max({difference, horizontal_max(a[i] - b[i]), horizontal_max(b[i] - a[i])});
  }
  return difference <= share * size;
}

/// Some numbers of each element, in lanes.
template <std::size_t Count>
class CreepList {
 public:
  struct alignas(32) Lanes : std::array<SimdFloat, Count> {};

  /// Those from `first_length` on are kept in some unit, and saved in m. A saved list of the wrong
  /// length is of an undamped run, and counts as zeros.
  CreepList(const SoftBody& soft, std::size_t elements, std::size_t first_length = Count,
            double unit = 1)
      : elements_(soft.damping > 0 ? elements : 0),
        batches_((elements_ + kFloatWidth - 1) / kFloatWidth) {
    for (std::size_t k = 0; k < Count; ++k) units_[k] = k < first_length ? 1 : unit;
    if (!soft.deformation || soft.deformation->creep.size() != Count * elements_) return;
    const double* saved = soft.deformation->creep.begin();
    for (std::size_t i = 0; i < elements_; ++i)
      for (std::size_t k = 0; k < Count; ++k)
        batches_[i / kFloatWidth][k][i % kFloatWidth] = static_cast<float>(*saved++ / units_[k]);
  }

  Lanes* data() { return batches_.data(); }
  Lanes& operator[](std::size_t batch) { return batches_[batch]; }

  void write_to(Deformation& deformation) const {
    std::vector<double>& saved = (deformation.creep = {}).edit();
    saved.reserve(Count * elements_);
    for (std::size_t i = 0; i < elements_; ++i)
      for (std::size_t k = 0; k < Count; ++k)
        saved.push_back(units_[k] * batches_[i / kFloatWidth][k][i % kFloatWidth]);
  }

 private:
  std::size_t elements_;
  std::vector<Lanes> batches_;
  std::array<double, Count> units_{};
};

/// The greatest of some stiffnesses over the masses of their vertices.
inline double top_ratio(std::span<const double> stiffnesses, const SoftMesh& mesh, double density) {
  double top = 0;
  for (std::size_t i = 0; i < stiffnesses.size(); ++i)
    top = std::max(top, stiffnesses[i] / (density * mesh.shares[i]));
  return top;
}

}  // namespace carom
