#pragma once

// What the elements of cloths and of soft solids share. Each has an energy, whose gradient is its
// force, so it keeps momentum and angular momentum. Several are worked on at a time.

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
template <class Real>
struct Viscosity {
  /// `damping` is the viscosity over the stiffness.
  Viscosity(double damping, double seconds)
      : share(static_cast<Real>(damping / kRelaxationTime)),
        rate(static_cast<Real>(seconds / (2 * kRelaxationTime))) {}

  /// Takes the creep through a step by the trapezoidal rule. Returns the second spring's strain
  /// halfway.
  template <class Lanes>
  [[gnu::always_inline]] Lanes relax(const Lanes& strain, Lanes& creep) const {
    const Lanes lag = without_noise((strain - creep) * kept);
    creep += 2 * rate * lag;
    return lag;
  }
  /// What the dashpots take in the step, while the second springs hold some energy.
  double loss(double energy) const { return 4 * rate * energy; }

  Real share;  ///< of the stiffness, that the second spring has
  Real rate;
  Real kept = 1 / (1 + rate);
};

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
template <class Simd, std::size_t Count>
class CreepList {
 public:
  struct alignas(32) Lanes : std::array<Simd, Count> {};

  /// A list of the wrong length is of an undamped run, and counts as zeros.
  CreepList(const SoftBody& soft, std::size_t elements)
      : elements_(soft.damping > 0 ? elements : 0), batches_((elements_ + kWidth - 1) / kWidth) {
    if (!soft.deformation || soft.deformation->creep.size() != Count * elements_) return;
    const double* saved = soft.deformation->creep.begin();
    for (std::size_t i = 0; i < elements_; ++i)
      for (Simd& lanes : batches_[i / kWidth]) lanes[i % kWidth] = static_cast<Real>(*saved++);
  }

  Lanes* data() { return batches_.data(); }
  Lanes& operator[](std::size_t batch) { return batches_[batch]; }

  void write_to(Deformation& deformation) const {
    std::vector<double>& saved = (deformation.creep = {}).edit();
    saved.reserve(Count * elements_);
    for (std::size_t i = 0; i < elements_; ++i)
      for (const Simd& lanes : batches_[i / kWidth]) saved.push_back(lanes[i % kWidth]);
  }

 private:
  using Real = std::remove_cvref_t<decltype(Simd{}[0])>;
  static constexpr std::size_t kWidth = sizeof(Simd) / sizeof(Real);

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
