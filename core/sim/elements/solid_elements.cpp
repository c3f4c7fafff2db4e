// A cell has one deformation gradient F, its mean (Flanagan and Belytschko, 1981), so it does not
// lock as Poisson's ratio nears ½. With I = |F|² and J = det F, its energy for each unit of volume
// is the stable neo-Hookean one (Smith and others, 2018),
//   ½ μ (I − 3) − μ (J − 1) + ½ (λ + μ) (J − 1)²  +  μ (1 − J)₊³ + μ (√3 − √I)₊³ / 6.
// The last two terms are ours. They change neither small strains nor rubber's, and keep a solid
// with a low Poisson's ratio from collapsing. The four hourglass modes, which F does not see, are
// springs as stiff as the cell is in pure bending. So a beam that is one cell thick bends rightly.

#include "core/sim/elements/solid_elements.hpp"

#include <cassert>

namespace carom {
namespace {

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

[[gnu::always_inline]] inline SimdVec3 combined(const std::array<SimdVec3, 3>& columns,
                                                const SimdVec3& by) {
  return by.x * columns[0] + by.y * columns[1] + by.z * columns[2];
}

[[gnu::always_inline]] inline void add_outer(std::array<SimdVec3, 3>& columns, const SimdVec3& v,
                                             const SimdVec3& by) {
  columns = {columns[0] + by.x * v, columns[1] + by.y * v, columns[2] + by.z * v};
}

void set_lane(SimdVec3& lanes, std::size_t lane, const Vec3& v) {
  lanes.x[lane] = v.x;
  lanes.y[lane] = v.y;
  lanes.z[lane] = v.z;
}

/// Of a cell's volume, with each of its modes as `to_modes` gives them.
std::array<Vec3, 8> volume_gradients(const std::array<Vec3, 8>& m) {
  constexpr double kLinear = 1.0 / 64;
  constexpr double kCurved = kLinear / 3;
  return {Vec3(0),
          kLinear * cross(m[2], m[4]) + kCurved * cross(m[3], m[5]),
          kLinear * cross(m[4], m[1]) + kCurved * cross(m[6], m[3]),
          kCurved * (cross(m[5], m[1]) + cross(m[2], m[6])),
          kLinear * cross(m[1], m[2]) + kCurved * cross(m[5], m[6]),
          kCurved * (cross(m[1], m[3]) + cross(m[6], m[4])),
          kCurved * (cross(m[3], m[2]) + cross(m[4], m[5])),
          Vec3(0)};
}

Vec2 lame_constants(const SoftSolid& solid) {
  const double shear = solid.young / (2 * (1 + solid.poisson));
  return {shear, 2 * shear * solid.poisson / (1 - 2 * solid.poisson)};
}

}  // namespace

/// Returns a bound on its stiffness at each corner.
double SolidElements::lay_out_cell(const SoftSolid& solid, std::size_t index, Cells& batch) {
  const std::size_t lane = index % kSimdWidth;
  const Hexahedron& cell = solid.mesh->cells[index];
  const double volume = batch.volume[lane] = volume_of(cell, solid.mesh->vertices);
  std::array<Vec3, 8> modes;
  for (std::size_t i = 0; i < 8; ++i)
    modes[i] = solid.mesh->vertices[batch.corners[i][lane] = cell[i]];
  to_modes(modes);
  std::array<Vec3, 8> gradients = volume_gradients(modes);
  Mat3 sum(0);
  for (std::size_t i = 1; i < 7; ++i) {
    set_lane(batch.gradients[i - 1], lane, gradients[i] /= volume);
    sum += 8.0 * outerProduct(gradients[i], gradients[i]);
  }
  double hourglass = 0;
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    const std::size_t mode = kHourglassModes[i];
    double longest = 0;  // of the mode's sides, times four and squared
    for (const std::size_t side : {1, 2, 4})
      if ((mode & side) != 0) longest = std::max(longest, squared(modes[side]));
    const double stiffness = solid.young * volume / ((mode == 7 ? 9 : 3) * longest);
    set_lane(batch.rest_hourglass[i], lane, modes[mode]);
    batch.hourglass_stiffness[i][lane] = stiffness;
    hourglass = std::max(hourglass, stiffness * (8 + dot(modes[mode], sum * modes[mode])));
  }
  const Vec2 lame = lame_constants(solid);
  return hourglass + volume * (2 * lame.x * largest(abs(sum[0]) + abs(sum[1]) + abs(sum[2])) +
                               lame.y * (sum[0][0] + sum[1][1] + sum[2][2]));
}

SolidElements::SolidElements(const SoftSolid& solid)
    : damping_(solid.damping),
      shear_(lame_constants(solid).x),
      lame_(lame_constants(solid).y),
      creep_(solid, solid.mesh->cells.size()) {
  const SoftMesh& mesh = *solid.mesh;
  std::vector<Cells> cells((mesh.cells.size() + kSimdWidth - 1) / kSimdWidth);
  std::vector<double> stiffnesses(mesh.vertices.size());
  for (std::size_t i = 0; i < mesh.cells.size(); ++i) {
    const double stiffness = lay_out_cell(solid, i, cells[i / kSimdWidth]);
    for (const std::uint32_t corner : mesh.cells[i]) stiffnesses[corner] += stiffness;
  }
  layout_ = std::make_shared<const Layout>(
      Layout{std::move(cells), top_ratio(stiffnesses, mesh, solid.density)});
}

/// Adds the damping of shape, by Green's strain, and of the hourglass modes in the cell's own
/// frame. Returns a bound on its greatest stretch, squared.
SimdDouble SolidElements::damp(const Cells& batch, Creep::Lanes& creep, const Viscosity& viscosity,
                               Strain& strain, Sums& sums) const {
  const Columns& f = strain.gradient;
  const SimdDouble stiffness = viscosity.share * shear_ * batch.volume;
  std::array<SimdDouble, 3> rows{};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const SimdDouble square = dot(f[i], f[i]);
    const SimdDouble skew = dot(f[i], f[j]);
    const SimdDouble along = viscosity.relax(0.5 * square - 0.5, creep[i]);
    const SimdDouble between = viscosity.relax(0.5 * skew, creep[3 + i]);
    sums.weak_energy += stiffness * (along * along + 2 * between * between);
    strain.stress[i] = strain.stress[i] + 2 * stiffness * (along * f[i] + between * f[j]);
    strain.stress[j] = strain.stress[j] + 2 * stiffness * between * f[i];
    rows[i] += square + simd_abs(skew);
    rows[j] += simd_abs(skew);
  }
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    const SimdVec3& mode = strain.hourglass[i];
    const SimdVec3 lag{viscosity.relax(dot(f[0], mode), creep[7 + 3 * i]),
                       viscosity.relax(dot(f[1], mode), creep[8 + 3 * i]),
                       viscosity.relax(dot(f[2], mode), creep[9 + 3 * i])};
    const SimdVec3 weak = viscosity.share * batch.hourglass_stiffness[i] * lag;
    sums.weak_energy += 0.5 * dot(weak, lag);
    strain.hourglass_stress[i] = strain.hourglass_stress[i] + combined(f, weak);
    add_outer(strain.stress, mode, weak);
  }
  return simd_max(rows[0], simd_max(rows[1], rows[2]));
}

void SolidElements::resist(std::size_t index, const Viscosity& viscosity, Strain& strain,
                           Sums& sums) {
  constexpr double kCollapsed = 1e-9;
  const Cells& batch = layout_->cells[index];
  const Columns& f = strain.gradient;
  const Columns cofactor{cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1])};
  const SimdDouble squares = dot(f[0], f[0]) + dot(f[1], f[1]) + dot(f[2], f[2]);
  const SimdDouble size = simd_sqrt(squares);
  const SimdDouble growth = dot(f[0], cofactor[0]) - 1;
  const SimdDouble crush = simd_max(-growth, SimdDouble{});
  const SimdDouble shrink = simd_max(std::numbers::sqrt3 - size, SimdDouble{});
  sums.energy += batch.volume * (shear_ * (0.5 * squares - 1.5 - growth + crush * crush * crush +
                                           shrink * shrink * shrink * (1.0 / 6)) +
                                 (lame_ + shear_) / 2 * growth * growth);
  SimdDouble tension = (lame_ + shear_) * growth - shear_ * (1 + 3 * crush * crush);
  if (viscosity.share > 0) {
    const SimdDouble lag = viscosity.relax(growth, creep_[index][6]);
    tension += viscosity.share * lame_ * lag;
    sums.weak_energy += viscosity.share * lame_ / 2 * batch.volume * lag * lag;
  }
  const SimdDouble spring =
      shear_ * batch.volume * (1 - 0.5 * shrink * shrink / (size + kCollapsed));
  for (std::size_t i = 0; i < 3; ++i)
    strain.stress[i] = spring * f[i] + batch.volume * tension * cofactor[i];
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    strain.hourglass_stress[i] = batch.hourglass_stiffness[i] * strain.hourglass[i];
    sums.energy += 0.5 * dot(strain.hourglass_stress[i], strain.hourglass[i]);
  }
  const SimdDouble stretch =
      viscosity.share > 0 ? damp(batch, creep_[index], viscosity, strain, sums) : SimdDouble{};
  const SimdDouble areas =
      dot(cofactor[0], cofactor[0]) + dot(cofactor[1], cofactor[1]) + dot(cofactor[2], cofactor[2]);
  sums.stiffness = simd_max(sums.stiffness,
                            shear_ * (1 + 6 * viscosity.share * stretch) +
                                2 / std::numbers::sqrt3 * simd_abs(tension) * size +
                                areas * (lame_ * (1 + viscosity.share) + shear_ * (1 + 6 * crush)));
}

ElementReport SolidElements::pull(const Vec3* positions, Vec3* forces, double seconds) {
  const Viscosity viscosity(damping_, seconds);
  Sums sums;
  for (std::size_t index = 0; index < layout_->cells.size(); ++index) {
    const Cells& batch = layout_->cells[index];
    Modes modes;
    for (std::size_t i = 0; i < 8; ++i) modes[i] = gather(positions, batch.corners[i]);
    to_modes(modes);
    Strain strain;
    for (std::size_t i = 1; i < 7; ++i)
      add_outer(strain.gradient, modes[i], batch.gradients[i - 1]);
    for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
      strain.hourglass[i] =
          modes[kHourglassModes[i]] - combined(strain.gradient, batch.rest_hourglass[i]);
    resist(index, viscosity, strain, sums);

    modes = {};
    for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
      modes[kHourglassModes[i]] = SimdVec3{} - strain.hourglass_stress[i];
      add_outer(strain.stress, modes[kHourglassModes[i]], batch.rest_hourglass[i]);
    }
    for (std::size_t i = 1; i < 7; ++i)
      modes[i] = modes[i] - combined(strain.stress, batch.gradients[i - 1]);
    to_corners(modes);
    for (std::size_t i = 0; i < 8; ++i) scatter_add(forces, batch.corners[i], modes[i]);
  }
  const double weak_energy = horizontal_sum(sums.weak_energy);
  const double at_rest = 6 * shear_ + 3 * lame_;
  const double stiffening = std::max(horizontal_max(sums.stiffness) / at_rest, 1 + viscosity.share);
  return {horizontal_sum(sums.energy) + weak_energy, viscosity.loss(weak_energy),
          std::sqrt(layout_->rate * stiffening)};
}

CAROM_AVX2 ElementReport SolidElements::pull_avx2(const Vec3* positions, Vec3* forces,
                                                  double seconds) {
  return pull(positions, forces, seconds);
}

ElementReport SolidElements::add_forces(const Vec3* positions, Vec3* forces, double seconds) {
  assert(seconds >= 0 && seconds <= Viscosity::kShortestRelaxation);
  return uses_avx2_ ? pull_avx2(positions, forces, seconds) : pull(positions, forces, seconds);
}

}  // namespace carom
