#pragma once

#include "core/base/scratch.hpp"
#include "core/sim/elements/element.hpp"

namespace carom {

/// 4·tan(θ/4), from the sine and cosine of θ. It is θ to within θ³/48, and needs no arctangent.
[[gnu::always_inline]] inline SimdDouble hinge_angle(const SimdDouble& sine,
                                                     const SimdDouble& cosine) {
  constexpr double kFoldedFlat = 1e-8;
  const SimdDouble half_cosine = simd_sqrt(simd_max(0.5 + 0.5 * cosine, splat(kFoldedFlat)));
  return 2 * sine / (half_cosine * (1 + half_cosine));
}

/// The triangles of a cloth, which stretch and bend.
class ClothElements {
 public:
  explicit ClothElements(const Cloth& cloth);

  /// Adds their forces at some positions, which are the middle of a step of some seconds.
  ElementReport add_forces(const Vec3* positions, Vec3* forces, double seconds);
  /// Tears away the triangles that were then strained too far. Returns the energy that they held,
  /// or nothing if there were none.
  std::optional<double> tear(const Vec3* positions);

  bool is_torn(std::size_t triangle) const { return is_torn_[triangle]; }
  void write_to(Deformation& deformation) const;

 private:
  /// Edge k of a triangle is opposite its corner k. A lane with no triangle has only zeros. A free
  /// edge has a spare hinge after the last, with no angle and no moment.
  struct alignas(32) Triangles {
    std::array<FourIndices, 3> corners{};
    std::array<FourIndices, 3> hinges{};
    SimdDouble area{};
    /// The deformation gradient's columns are inverse[0]·u, and inverse[1]·u + inverse[2]·v, for
    /// the edges u and v from the first corner.
    std::array<SimdDouble, 3> inverse{};
    /// From its hinges' angles to their moments: 00, 11, 22, 12, 20, 01.
    std::array<SimdDouble, 6> bending{};
    std::array<SimdDouble, 3> rest_angles{};
  };
  struct Hinges {
    std::array<FourIndices, 2> ends{};
    std::array<FourIndices, 2> sides{};
  };
  /// What changes only when it tears.
  struct Layout {
    std::vector<Triangles> triangles;
    std::vector<Hinges> hinges;
    double stretching_rate = 0;  ///< these two bound ω², at rest and undamped
    double bending_rate = 0;
  };
  struct alignas(32) Placed {
    SimdVec3 u;
    SimdVec3 v;
    SimdVec3 normal;
    SimdDouble double_area{};
  };
  struct Workspace {
    std::vector<Placed> placed;
    std::vector<Vec3> normals;
    std::vector<double> angles;
    std::vector<double> slopes;  ///< of each angle's measure, over its hinge's length
    std::vector<double> moments;
    std::vector<std::uint32_t> overstrained;
  };
  /// Over all triangles, in lanes.
  struct Sums {
    SimdDouble energy{};
    SimdDouble weak_energy{};  ///< in the damping's springs
    SimdDouble stretch{};      ///< the most, squared
    SimdDouble shrinkage{};    ///< the most, of an area
    SimdDouble slope{};
  };

  // cloth_layout.cpp
  class LayoutBuilder;
  void lay_out();

  // cloth_elements.cpp
  void place_triangles(const Vec3* positions);
  void measure_hinges(const Vec3* positions, Sums& sums);
  void add_moments(const Viscosity& viscosity, Sums& sums);
  std::array<SimdVec3, 2> stretch(std::size_t batch, const Viscosity& viscosity, Sums& sums);
  void note_overstrained(std::size_t batch, const std::array<SimdDouble, 3>& metric);
  ElementReport pull(const Vec3* positions, Vec3* forces, double seconds);
  CAROM_AVX2 ElementReport pull_avx2(const Vec3* positions, Vec3* forces, double seconds);

  std::shared_ptr<const Cloth> cloth_;
  double shear_;  ///< Lamé's two constants in plane stress, in N/m
  double lame_;
  std::vector<bool> is_torn_;
  std::shared_ptr<const Layout> layout_;
  CreepList<6> creep_;  ///< three of stretching, and three of bending
  Scratch<Workspace> work_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
