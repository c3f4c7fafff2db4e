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
template <class Vector>
[[gnu::always_inline]] inline Vector combined(const std::array<Vector, 3>& columns,
                                              const Vector& by) {
  return by.x * columns[0] + by.y * columns[1] + by.z * columns[2];
}

template <class Vector>
[[gnu::always_inline]] inline void add_outer(std::array<Vector, 3>& columns, const Vector& v,
                                             const Vector& by) {
  columns[0] = columns[0] + by.x * v;
  columns[1] = columns[1] + by.y * v;
  columns[2] = columns[2] + by.z * v;
}

/// μ and λ, in Pa.
inline Vec2 lame_constants(const SoftSolid& solid) {
  const double shear = solid.young / (2 * (1 + solid.poisson));
  return {shear, 2 * shear * solid.poisson / (1 - 2 * solid.poisson)};
}

/// The hexahedral cells of a soft solid. Within it, lengths are in `unit_` and stresses in shear
/// moduli.
class SolidElements {
 public:
  explicit SolidElements(const SoftSolid& solid);

  /// Gives their forces at some positions, which are the middle of a step of some seconds.
  ElementReport find_forces(std::span<const Vec3> positions, Vec3* forces, double seconds);
  void write_to(Deformation& deformation) const { creep_.write_to(deformation); }

 private:
  /// Of the trilinear map's eight coefficients, those that no uniform strain gives.
  static constexpr std::array<std::size_t, 4> kHourglassModes{3, 5, 6, 7};

  using Columns = std::array<SimdFloat3, 3>;
  using Modes = std::array<SimdFloat3, 8>;
  /// Six of shape, one of volume, and three of each hourglass mode.
  using Creep = CreepList<19>;
  static constexpr std::size_t kFirstHourglassCreep = 7;

  template <class Vector>
  struct Geometry {
    std::array<Vector, 6> gradients;  ///< the mean gradient's weights for modes 1 to 6
    std::array<Vector, 4> hourglass;
  };
  /// A batch of cells at rest. A lane with no cell has only zeros.
  struct alignas(32) Shapes {
    std::array<Geometry<SimdVec3>, 2> halves;  ///< in m
    Geometry<SimdFloat3> geometry;
    SimdFloat volume{};
    std::array<SimdFloat, 4> hourglass_stiffness{};
    /// Nothing hardens while its hourglass energy, times its faces' squared areas, is under this.
    SimdFloat gentle_energy{};
    /// They are boxes along the axes, so all but three of the geometry's numbers are zeros.
    bool are_boxes = true;
  };
  struct Batch {
    std::array<std::array<FourIndices, 8>, 2> corners{};  ///< in each half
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
    std::array<SimdFloat3, 4> hourglass;
    std::array<SimdFloat, 3> squares;  ///< twice Green's strain: 00, 11 and 22
    std::array<SimdFloat, 3> skews;    ///< and 01, 12 and 20
    SimdFloat growth;                  ///< J − 1
    SimdFloat distortion;              ///< ½ (I − 3) − (J − 1)
    Columns stress;
    std::array<SimdFloat3, 4> hourglass_stress;
  };
  struct Sums {
    SimdDouble energy{};
    SimdDouble viscous_energy{};  ///< in the damping's springs
    SimdFloat stiffness{};        ///< the most, roughly
    SimdFloat crush{};            ///< the most of its volume that any cell has lost, in any part
  };

  // solid_layout.cpp
  double lay_out_cell(const SoftSolid& solid, std::size_t index, Shapes& shapes) const;
  Layout layout_of(const SoftSolid& solid) const;

  // solid_hardening.cpp
  float gentle_energy_of(const Shapes& shapes, std::size_t lane) const;
  SimdFloat resist_bending(const Shapes& shapes, Strain& strain, Sums& sums) const;
  SimdFloat resist_tapering(const Shapes& shapes, Strain& strain, Sums& sums) const;
  /// It is rare, so it is kept out of the loop over the cells.
  [[gnu::noinline]] void harden(const Shapes& shapes, Strain& strain, SimdFloat& stiffness,
                                Sums& sums) const;

  // solid_elements.cpp
  void measure(const Batch& batch, const Vec3* positions, Strain& strain) const;
  static void find_modal_forces(Strain& strain, const Shapes& shapes, Modes& modes);
  SimdFloat damp(const Shapes& shapes, Creep::Lanes& creep, const Viscosity& viscosity,
                 Strain& strain, Sums& sums) const;
  void resist(std::size_t index, const Viscosity& viscosity, Strain& strain, Sums& sums);
  Sums pull(std::span<const Vec3> positions, Vec3* forces, double seconds);
  CAROM_AVX2 Sums pull_avx2(std::span<const Vec3> positions, Vec3* forces, double seconds);

  double damping_;
  double unit_;   ///< in m; a power of two near its mesh's spacing
  double shear_;  ///< in Pa
  float young_;
  float lame_;
  std::shared_ptr<const Layout> layout_;
  Creep creep_;
  TangleWatch tangles_;
  Scratch<PaddedVectors> forces_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
