#pragma once

#include "core/base/simd_vec.hpp"
#include "core/sim/steps/constraints/impulses.hpp"

namespace carom {

/// What one round of sequential impulses did.
struct Sweep {
  double change = 0;  ///< the largest, of speed
  double size = 0;    ///< Σ impulse² / mass
};

/// A resting pair's stretch of points, and its bodies' places among the solver bodies.
struct ContactConstraint {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  double friction = 0;
  double torsion_arm = 0;
};

/// The impulses of BodyPair, four at a time, for balls against balls or static colliders. Both arms
/// lie along the normal and both inertias are round, so every effective mass is one number, known
/// in advance.
class SphereContacts {
 public:
  /// The first of the solver bodies must be one that nothing moves; empty lanes use it.
  void clear(std::size_t max_bodies);
  /// Each solver body meets its points in the order that they were added. A surface's radius is 0.
  void add(const ContactConstraint& constraint, const ContactConstraintPoint& row,
           std::span<const SolverBody> solver_bodies, const Vec2& radii);
  /// First carries each impulse on by a share of its last step, which the solver bodies have felt
  /// already.
  Sweep relax(std::span<SolverBody> solver_bodies, double beta);
  void write_to(std::span<ContactConstraintPoint> points) const;

 private:
  struct Impulses {
    SimdStorage normal_impulse{};
    SimdStorage torsion_impulse{};
    SimdVec3Storage friction_impulse;
  };
  /// Four points that share no free solver body.
  struct Batch {
    std::array<std::uint32_t, kSimdWidth> a{};
    std::array<std::uint32_t, kSimdWidth> b{};
    SimdVec3Storage normal;
    SimdStorage radius_a{};
    SimdStorage radius_b{};
    SimdStorage min_velocity{};
    SimdStorage mass{};
    SimdStorage tangent_mass{};
    SimdStorage torsion_mass{};
    SimdStorage friction{};
    SimdStorage torsion_arm{};
    Impulses total;
    Impulses step;    ///< of the round before last, with what was carried on
    Impulses change;  ///< in the last round
  };
  struct BatchMembers {
    std::array<std::uint32_t, kSimdWidth> points{};
    std::uint32_t count = 0;
  };

  Sweep relax_all(std::span<SolverBody> solver_bodies, double beta);
  CAROM_AVX2 Sweep relax_all_avx2(std::span<SolverBody> solver_bodies, double beta);

  std::vector<Batch> batches_;
  std::vector<BatchMembers> members_;      ///< of each batch
  std::vector<std::uint32_t> first_open_;  ///< the earliest batch that each solver body may join
  std::uint32_t first_with_room_ = 0;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
