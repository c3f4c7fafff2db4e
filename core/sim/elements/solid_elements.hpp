#pragma once

#include "core/sim/elements/element.hpp"
#include "core/sim/elements/tangle_watch.hpp"

namespace carom {

/// From values at a cell's corners to eight times the coefficients of 1, ξ, η, ξη, ζ, ξζ, ηζ and
/// ξηζ.
template <class Vector>
[[gnu::always_inline]] inline void to_modes(std::array<Vector, 8>& v) {
#pragma GCC unroll 3
  for (unsigned bit = 1; bit < 8; bit *= 2)
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) {
      if ((i & bit) != 0) continue;
      const Vector low = v[i];
      v[i] = v[i | bit] + low;
      v[i | bit] = v[i | bit] - low;
    }
}

/// The transpose of that.
template <class Vector>
[[gnu::always_inline]] inline void to_corners(std::array<Vector, 8>& v) {
#pragma GCC unroll 3
  for (unsigned bit = 1; bit < 8; bit *= 2)
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; ++i) {
      if ((i & bit) != 0) continue;
      const Vector low = v[i];
      v[i] = low - v[i | bit];
      v[i | bit] = low + v[i | bit];
    }
}

/// A matrix of columns, times a vector.
[[gnu::always_inline]] inline SimdVec3 combined(const std::array<SimdVec3, 3>& columns,
                                                const SimdVec3& by) {
  return by.x * columns[0] + by.y * columns[1] + by.z * columns[2];
}

[[gnu::always_inline]] inline void add_outer(std::array<SimdVec3, 3>& columns, const SimdVec3& v,
                                             const SimdVec3& by) {
  columns = {columns[0] + by.x * v, columns[1] + by.y * v, columns[2] + by.z * v};
}

/// μ and λ, in Pa.
inline Vec2 lame_constants(const SoftSolid& solid) {
  const double shear = solid.young / (2 * (1 + solid.poisson));
  return {shear, 2 * shear * solid.poisson / (1 - 2 * solid.poisson)};
}

/// The hexahedral cells of a soft solid.
class SolidElements {
 public:
  explicit SolidElements(const SoftSolid& solid);

  /// Gives their forces at some positions, which are the middle of a step of some seconds.
  ElementReport find_forces(std::span<const Vec3> positions, Vec3* forces, double seconds);
  void write_to(Deformation& deformation) const { creep_.write_to(deformation); }

 private:
  /// Of the trilinear map's eight coefficients, those that no uniform strain gives.
  static constexpr std::array<std::size_t, 4> kHourglassModes{3, 5, 6, 7};

  using Columns = std::array<SimdVec3, 3>;
  using Modes = std::array<SimdVec3, 8>;
  using Creep =
      CreepList<SimdDouble, 19>;  ///< six of shape, one of volume, and three of each hourglass mode

  /// A batch of cells at rest. A lane with no cell has only zeros.
  struct alignas(32) Shapes {
    SimdDouble volume{};
    std::array<SimdVec3, 6> gradients;  ///< the mean gradient's weights for modes 1 to 6
    std::array<SimdVec3, 4> rest_hourglass;
    std::array<SimdDouble, 4> hourglass_stiffness{};
    /// Nothing hardens while its hourglass energy, times its faces' squared areas, is under this.
    SimdDouble gentle_energy{};
    /// They are boxes along the axes, so all but three of those vectors' numbers are zeros.
    bool are_boxes = true;
  };
  struct Batch {
    std::array<FourIndices, 8> corners{};
    std::uint32_t shapes = 0;
  };
  /// A batch that is like the one before it shares its shapes, which keeps them in the cache.
  struct Layout {
    std::vector<Batch> batches;
    std::vector<Shapes> shapes;
    double rate = 0;  ///< bounds ω², at rest and undamped
  };
  /// A batch's strain, and the gradient of its energy with that.
  struct Strain {
    Columns gradient;
    std::array<SimdVec3, 4> hourglass;
    Columns stress;
    std::array<SimdVec3, 4> hourglass_stress;
  };
  struct Sums {
    SimdDouble energy{};
    SimdDouble viscous_energy{};  ///< in the damping's springs
    SimdDouble stiffness{};       ///< the most, roughly
    SimdDouble crush{};           ///< the most of its volume that any cell has lost, in any part
  };

  // solid_layout.cpp
  static double lay_out_cell(const SoftSolid& solid, std::size_t index, Shapes& shapes);
  static Layout layout_of(const SoftSolid& solid);

  // solid_hardening.cpp
  static double gentle_energy_of(const Shapes& shapes, std::size_t lane, double young);
  SimdDouble resist_bending(const Shapes& shapes, Strain& strain, Sums& sums) const;
  SimdDouble resist_tapering(const Shapes& shapes, Strain& strain, Sums& sums) const;
  /// It is rare, so it is kept out of the loop over the cells.
  [[gnu::noinline]] void harden(const Shapes& shapes, Strain& strain, SimdDouble& stiffness,
                                Sums& sums) const;

  // solid_elements.cpp
  static Strain strain_of(const Modes& modes, const Shapes& shapes);
  static Modes forces_of(const Strain& strain, const Shapes& shapes);
  SimdDouble damp(const Shapes& shapes, Creep::Lanes& creep, const Viscosity<double>& viscosity,
                  Strain& strain, Sums& sums) const;
  void resist(std::size_t index, const Viscosity<double>& viscosity, Strain& strain, Sums& sums);
  ElementReport pull(std::span<const Vec3> positions, Vec3* forces, double seconds);
  CAROM_AVX2 ElementReport pull_avx2(std::span<const Vec3> positions, Vec3* forces, double seconds);

  double damping_;
  double young_;
  double shear_;  ///< Lamé's two constants, in Pa
  double lame_;
  std::shared_ptr<const Layout> layout_;
  Creep creep_;
  TangleWatch tangles_;
  Scratch<PaddedVectors> forces_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
