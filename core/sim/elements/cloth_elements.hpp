#pragma once

#include "core/sim/elements/element.hpp"

namespace carom {

/// Keeps a lane that has no triangle, or a crushed one, from dividing by zero.
inline constexpr float kTinyExtent = 1e-18F;

/// The angle θ between two unit normals is measured as 4·tan(θ/4), which is θ to within θ³/48 and
/// needs no arctangent.
struct HingeAngle {
  [[gnu::always_inline]] HingeAngle(const SimdFloat3& own, const SimdFloat3& next,
                                    const SimdFloat3& edge) {
    constexpr float kFoldedFlat = 2e-4F;  // rad, short of half a turn
    const SimdFloat chord = simd_max(square_root(dot(own + next, own + next)), kFoldedFlat);
    const SimdFloat divisor = chord * (1 + 0.5F * chord);
    const SimdFloat inverse = 1 / (divisor * square_root(dot(edge, edge)) + kTinyExtent);
    measure = without_noise(4 * dot(cross(own, next), edge) * inverse);
    inverse_length = divisor * inverse;
  }

  SimdFloat measure;
  SimdFloat inverse_length;  ///< of the edge
};

/// The triangles of a cloth, which stretch and bend. Within it, lengths are in `unit_` and stresses
/// in shear moduli.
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
  using Triple = std::array<SimdFloat, 3>;
  using Creep = CreepList<6>;  ///< three of stretching, and three of bending

  /// A batch of triangles at rest. Edge k is opposite corner k, and u and v are the edges from the
  /// first corner. A lane with no triangle has only zeros.
  struct alignas(32) Shapes {
    std::array<std::array<SimdDouble, 3>, 2> products{};  ///< u·u, v·v and u·v in m², by halves
    SimdFloat area{};
    /// The deformation gradient's columns are inverse[0]·u, and inverse[1]·u + inverse[2]·v.
    Triple inverse{};
    /// From its hinges' angles to their moments, over the cloth's `bending`: 00, 11, 22, 12, 20,
    /// 01.
    std::array<SimdFloat, 6> bending{};
    Triple rest_angles{};
  };
  /// Across a free edge is the triangle itself, and a moment of 0.
  struct Triangles {
    std::array<std::array<FourIndices, 3>, 2> corners{};  ///< in each half
    std::array<EightIndices, 3> neighbours{};
    std::array<EightIndices, 3> their_moments{};  ///< places among the workspace's `moments`
    std::uint32_t shapes = 0;
  };
  /// What changes only when it tears. A batch that is like the one before it shares its shapes,
  /// which keeps them in the cache.
  struct Layout {
    std::vector<Triangles> triangles;
    std::vector<Shapes> shapes;
    std::size_t bandwidth = 0;   ///< no batch is further than this from one with a neighbour
    double stretching_rate = 0;  ///< these two bound ω², at rest and undamped
    double bending_rate = 0;
    double longest_edge = 0;
  };
  /// A batch as it lies now.
  struct alignas(32) Placed {
    SimdFloat3 u;
    SimdFloat3 v;
    Triple strain;  ///< twice Green's, as 00, 11 and 01
    SimdFloat3 normal;
    SimdFloat ratio;      ///< J, of its area to that at rest
    SimdFloat growth;     ///< J − 1
    SimdFloat extension;  ///< Σσ − 2
    SimdFloat shrinkage;  ///< 1/J, up to a limit
    SimdFloat per_size;   ///< 1/(J·Σσ), likewise
    Triple angles;        ///< from those at rest
    Triple slopes;        ///< of their measures, over their edges' lengths
  };
  struct Workspace {
    PaddedVectors forces;
    std::vector<Placed> placed;  ///< a ring, whose size is a power of two
    std::vector<FourFloats> normals;
    /// Eight zeros, and then each batch's three. They are over their edges' lengths.
    std::vector<float> moments;
    std::vector<std::pair<double, std::uint32_t>> overstrained;  ///< strains, and their triangles
  };
  /// Over all triangles, in lanes.
  struct Energies {
    SimdDouble elastic{};
    SimdDouble viscous{};  ///< in the damping's springs
  };
  struct Sums {
    Energies stretching;
    Energies bending;
    SimdFloat stretch{};    ///< the most, squared, less 1
    SimdFloat shrinkage{};  ///< the most, of an area
    SimdFloat slope{};      ///< the most, of an angle's measure
  };
  /// What the stages of one call share. It is kept in registers.
  struct Pass;

  /// Where the moment of a triangle's hinge k is among the workspace's.
  static constexpr std::size_t moment_at(std::size_t triangle, std::size_t k) {
    return kFloatWidth * (1 + 3 * (triangle / kFloatWidth) + k) + triangle % kFloatWidth;
  }

  // cloth_layout.cpp
  class LayoutBuilder;
  void lay_out();

  // cloth_elements.cpp
  void note_overstrained(std::size_t batch, const Triple& strain);
  Sums pull(std::span<const Vec3> positions, Vec3* forces, double seconds);
  CAROM_AVX2 Sums pull_avx2(std::span<const Vec3> positions, Vec3* forces, double seconds);

  std::shared_ptr<const Cloth> cloth_;
  double shear_;  ///< Lamé's two constants in plane stress, in N/m
  double lame_;
  double unit_;  ///< in m; a power of two near its mesh's spacing
  std::vector<bool> is_torn_;
  double unloading_ = 0;  ///< the seconds until all of it has felt the last tear
  std::shared_ptr<const Layout> layout_;
  Creep creep_;
  Scratch<Workspace> work_;
  bool uses_avx2_ = has_avx2();
};

}  // namespace carom
