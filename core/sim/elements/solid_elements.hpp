#pragma once

#include "core/sim/elements/element.hpp"

namespace carom {

/// The hexahedral cells of a soft solid.
class SolidElements {
 public:
  explicit SolidElements(const SoftSolid& solid);

  /// Adds their forces at some positions, which are the middle of a step of some seconds.
  ElementReport add_forces(const Vec3* positions, Vec3* forces, double seconds);
  void write_to(Deformation& deformation) const { creep_.write_to(deformation); }

 private:
  /// Of the trilinear map's eight coefficients, those that no uniform strain gives.
  static constexpr std::array<std::size_t, 4> kHourglassModes{3, 5, 6, 7};

  using Columns = std::array<SimdVec3, 3>;
  using Modes = std::array<SimdVec3, 8>;
  using Creep = CreepList<19>;  ///< six of shape, one of volume, and three of each hourglass mode

  /// A lane with no cell has only zeros.
  struct alignas(32) Cells {
    std::array<FourIndices, 8> corners{};
    SimdDouble volume{};
    std::array<SimdVec3, 6> gradients;  ///< the mean gradient's weights for modes 1 to 6
    std::array<SimdVec3, 4> rest_hourglass;
    std::array<SimdDouble, 4> hourglass_stiffness{};
  };
  struct Layout {
    std::vector<Cells> cells;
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
    SimdDouble weak_energy{};  ///< in the damping's springs
    SimdDouble stiffness{};    ///< the most, roughly
  };

  static double lay_out_cell(const SoftSolid& solid, std::size_t index, Cells& batch);
  SimdDouble damp(const Cells& batch, Creep::Lanes& creep, const Viscosity& viscosity,
                  Strain& strain, Sums& sums) const;
  void resist(std::size_t index, const Viscosity& viscosity, Strain& strain, Sums& sums);
  ElementReport pull(const Vec3* positions, Vec3* forces, double seconds);
  CAROM_AVX2 ElementReport pull_avx2(const Vec3* positions, Vec3* forces, double seconds);

  double damping_;
  double shear_;  ///< Lamé's two constants, in Pa
  double lame_;
  std::shared_ptr<const Layout> layout_;
  Creep creep_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
