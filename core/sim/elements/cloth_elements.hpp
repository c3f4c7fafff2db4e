#pragma once

#include "core/sim/elements/element.hpp"

namespace carom {

/// Keeps a lane that has no triangle, or a crushed one, from dividing by zero.
inline constexpr double kTinyExtent = 1e-150;

/// Hinges, each from its edge e and the normals a and b of its two sides, which may have any
/// lengths. The angle θ between those is measured as 4·tan(θ/4), which is θ to within θ³/48 and
/// needs no arctangent.
struct alignas(32) HingeProducts {
  SimdDouble triple;          ///< a×b·e
  SimdDouble inner;           ///< a·b
  SimdDouble sizes;           ///< |a|·|b|
  SimdDouble squared_length;  ///< e·e

  /// Returns the measure, and one over the edge's length.
  [[gnu::always_inline]] std::array<SimdDouble, 2> measure() const {
    constexpr double kFoldedFlat = 2e-8;
    const SimdDouble sum = simd_max(sizes + inner, kFoldedFlat * sizes);
    const SimdDouble divisor = sum + simd_sqrt(2 * sizes * sum);
    const SimdDouble inverse = 1 / (divisor * simd_sqrt(squared_length) + kTinyExtent);
    return {4 * triple * inverse, divisor * inverse};
  }
};

/// The triangles of a cloth, which stretch and bend.
class ClothElements {
 public:
  explicit ClothElements(const Cloth& cloth);

  /// Gives their forces at some positions, which are the middle of a step of some seconds.
  ElementReport find_forces(std::span<const Vec3> positions, Vec3* forces, double seconds);
  /// Tears away the triangles that were then strained too far. Returns the energy that they held,
  /// or nothing if there were none.
  std::optional<double> tear(std::span<const Vec3> positions, double seconds);

  bool is_torn(std::size_t triangle) const { return is_torn_[triangle]; }
  void write_to(Deformation& deformation) const;

 private:
  /// A batch of triangles at rest. Edge k is opposite corner k. A lane with no triangle has only
  /// zeros.
  struct alignas(32) Shapes {
    SimdDouble area{};
    /// The deformation gradient's columns are inverse[0]·u, and inverse[1]·u + inverse[2]·v, for
    /// the edges u and v from the first corner.
    std::array<SimdDouble, 3> inverse{};
    /// From its hinges' angles to their moments: 00, 11, 22, 12, 20, 01.
    std::array<SimdDouble, 6> bending{};
    std::array<SimdDouble, 3> rest_angles{};
  };
  /// A free edge has a spare hinge after the last, with no angle and no moment.
  struct Triangles {
    std::array<FourIndices, 3> corners{};
    std::array<FourIndices, 3> hinges{};
    std::uint32_t shapes = 0;
  };
  struct Hinges {
    std::array<FourIndices, 2> ends{};
    std::array<FourIndices, 2> sides{};
    std::array<FourIndices, 2> moments{};  ///< where each side's is among the `side_moments`
  };
  /// What changes only when it tears. A batch that is like the one before it shares its shapes,
  /// which keeps them in the cache.
  struct Layout {
    std::vector<Triangles> triangles;
    std::vector<Shapes> shapes;
    std::vector<Hinges> hinges;
    double stretching_rate = 0;  ///< these two bound ω², at rest and undamped
    double bending_rate = 0;
    double longest_edge = 0;
  };
  /// A batch as it lies now.
  struct alignas(32) Placed {
    std::array<SimdDouble, 3> products;  ///< u·u, v·v and u·v
    SimdDouble double_area;
    /// A symmetric matrix, as 00, 11 and 01. Times u and v, it gives the forces of stretching on
    /// the second and third corners.
    std::array<SimdDouble, 3> pulls;
    SimdDouble per_torque;  ///< what turns a torque about an edge into a multiple of u×v
  };
  struct Workspace : PaddedVertices {
    PaddedVectors normals;  ///< padded with their lengths
    std::vector<Placed> placed;
    std::vector<double> angles;
    std::vector<double> slopes;        ///< of each angle's measure, over its hinge's length
    std::vector<double> side_moments;  ///< four zeros, and then each triangle's three
    std::vector<double> moments;
    std::vector<std::pair<double, std::uint32_t>> overstrained;  ///< strains, and their triangles
  };
  /// Over all triangles, in lanes.
  struct Sums {
    SimdDouble energy{};
    SimdDouble viscous_energy{};  ///< in the damping's springs
    SimdDouble stretch{};         ///< the most, squared
    SimdDouble shrinkage{};       ///< the most, of an area
    SimdDouble slope{};
  };

  // cloth_layout.cpp
  class LayoutBuilder;
  void lay_out();

  // cloth_elements.cpp
  void place_triangles(PaddedVectors::Access places);
  void stretch(const Viscosity& viscosity, Sums& sums);
  void measure_hinges(PaddedVectors::Access places, Sums& sums);
  void find_moments(const Viscosity& viscosity, Sums& sums);
  void push_corners(PaddedVectors::Access places, PaddedVectors::Access pushes);
  void note_overstrained(std::size_t batch, const std::array<SimdDouble, 3>& metric);
  ElementReport pull(std::span<const Vec3> positions, Vec3* forces, double seconds);
  CAROM_AVX2 ElementReport pull_avx2(std::span<const Vec3> positions, Vec3* forces, double seconds);

  std::shared_ptr<const Cloth> cloth_;
  double shear_;  ///< Lamé's two constants in plane stress, in N/m
  double lame_;
  std::vector<bool> is_torn_;
  double unloading_ = 0;  ///< the seconds until all of it has felt the last tear
  std::shared_ptr<const Layout> layout_;
  CreepList<6> creep_;  ///< three of stretching, and three of bending
  Scratch<Workspace> work_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
