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

SolidElements::SolidElements(const SoftSolid& solid)
    : damping_(solid.damping),
      young_(solid.young),
      shear_(lame_constants(solid).x),
      lame_(lame_constants(solid).y),
      layout_(std::make_shared<const Layout>(layout_of(solid))),
      creep_(solid, solid.mesh->cells.size()),
      tangles_(solid) {}

/// With no stresses yet.
SolidElements::Strain SolidElements::strain_of(const Modes& modes, const Shapes& shapes) {
  const std::array<SimdVec3, 6>& weights = shapes.gradients;
  Columns gradient{weights[0].x * modes[1], weights[1].y * modes[2], weights[3].z * modes[4]};
  std::array hourglass{modes[3], modes[5], modes[6], modes[7]};
  if (!shapes.are_boxes) {
    gradient = {};
    for (std::size_t i = 1; i < 7; ++i) add_outer(gradient, modes[i], weights[i - 1]);
    for (std::size_t i = 0; i < hourglass.size(); ++i)
      hourglass[i] = hourglass[i] - combined(gradient, shapes.rest_hourglass[i]);
  }
  return {gradient, hourglass};
}

/// On its modes.
SolidElements::Modes SolidElements::forces_of(const Strain& strain, const Shapes& shapes) {
  const std::array<SimdVec3, 6>& weights = shapes.gradients;
  const auto& [first, second, third, fourth] = strain.hourglass_stress;
  if (shapes.are_boxes)
    return {SimdVec3{},
            -weights[0].x * strain.stress[0],
            -weights[1].y * strain.stress[1],
            -first,
            -weights[3].z * strain.stress[2],
            -second,
            -third,
            -fourth};
  Modes modes{SimdVec3{}, SimdVec3{}, SimdVec3{}, -first, SimdVec3{}, -second, -third, -fourth};
  Columns stress = strain.stress;
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    add_outer(stress, modes[kHourglassModes[i]], shapes.rest_hourglass[i]);
  for (std::size_t i = 1; i < 7; ++i) modes[i] = modes[i] - combined(stress, weights[i - 1]);
  return modes;
}

/// Adds the damping of shape, by Green's strain, and of the hourglass modes in the cell's own
/// frame. Returns a bound on its greatest stretch, squared.
SimdDouble SolidElements::damp(const Shapes& shapes, Creep::Lanes& creep,
                               const Viscosity<double>& viscosity, Strain& strain,
                               Sums& sums) const {
  const Columns& f = strain.gradient;
  const SimdDouble stiffness = viscosity.share * shear_ * shapes.volume;
  std::array<SimdDouble, 3> rows{};
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const SimdDouble square = dot(f[i], f[i]);
    const SimdDouble skew = dot(f[i], f[j]);
    const SimdDouble along = viscosity.relax(0.5 * square - 0.5, creep[i]);
    const SimdDouble between = viscosity.relax(0.5 * skew, creep[3 + i]);
    sums.viscous_energy += stiffness * (along * along + 2 * between * between);
    strain.stress[i] = strain.stress[i] + 2 * stiffness * (along * f[i] + between * f[j]);
    strain.stress[j] = strain.stress[j] + 2 * stiffness * between * f[i];
    rows[i] += square + simd_abs(skew);
    rows[j] += simd_abs(skew);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    const SimdVec3& mode = strain.hourglass[i];
    const SimdVec3 lag{viscosity.relax(dot(f[0], mode), creep[7 + 3 * i]),
                       viscosity.relax(dot(f[1], mode), creep[8 + 3 * i]),
                       viscosity.relax(dot(f[2], mode), creep[9 + 3 * i])};
    const SimdVec3 viscous = viscosity.share * shapes.hourglass_stiffness[i] * lag;
    sums.viscous_energy += 0.5 * dot(viscous, lag);
    strain.hourglass_stress[i] = strain.hourglass_stress[i] + combined(f, viscous);
    add_outer(strain.stress, mode, viscous);
  }
  return simd_max(rows[0], simd_max(rows[1], rows[2]));
}

void SolidElements::resist(std::size_t index, const Viscosity<double>& viscosity, Strain& strain,
                           Sums& sums) {
  constexpr double kCollapsed = 1e-9;
  const Shapes& shapes = layout_->shapes[layout_->batches[index].shapes];
  const Columns& f = strain.gradient;
  const Columns cofactor{cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1])};
  const SimdDouble squares = dot(f[0], f[0]) + dot(f[1], f[1]) + dot(f[2], f[2]);
  const SimdDouble size = simd_sqrt(squares);
  const SimdDouble growth = dot(f[0], cofactor[0]) - 1;
  const SimdDouble crush = simd_max(-growth, SimdDouble{});
  sums.crush = simd_max(sums.crush, shapes.volume > 0 ? crush : SimdDouble{});
  const SimdDouble shrink = simd_max(std::numbers::sqrt3 - size, SimdDouble{});
  sums.energy += shapes.volume * (shear_ * (0.5 * squares - 1.5 - growth + crush * crush * crush +
                                            shrink * shrink * shrink * (1.0 / 6)) +
                                  (lame_ + shear_) / 2 * growth * growth);
  SimdDouble tension = (lame_ + shear_) * growth - shear_ * (1 + 3 * crush * crush);
  if (viscosity.share > 0) {
    const SimdDouble lag = viscosity.relax(growth, creep_[index][6]);
    tension += viscosity.share * lame_ * lag;
    sums.viscous_energy += viscosity.share * lame_ / 2 * shapes.volume * lag * lag;
  }
  const SimdDouble spring =
      shear_ * shapes.volume * (1 - 0.5 * shrink * shrink / (size + kCollapsed));
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i)
    strain.stress[i] = spring * f[i] + shapes.volume * tension * cofactor[i];
  SimdDouble bending_energy{};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    strain.hourglass_stress[i] = shapes.hourglass_stiffness[i] * strain.hourglass[i];
    bending_energy += 0.5 * dot(strain.hourglass_stress[i], strain.hourglass[i]);
  }
  sums.energy += bending_energy;
  const SimdDouble areas =
      dot(cofactor[0], cofactor[0]) + dot(cofactor[1], cofactor[1]) + dot(cofactor[2], cofactor[2]);
  const SimdDouble stretch =
      viscosity.share > 0 ? damp(shapes, creep_[index], viscosity, strain, sums) : SimdDouble{};
  SimdDouble stiffness = shear_ * (1 + 6 * viscosity.share * stretch) +
                         2 / std::numbers::sqrt3 * simd_abs(tension) * size +
                         areas * (lame_ * (1 + viscosity.share) + shear_ * (1 + 6 * crush));
  if (tangles_.untying() > 0 ||
      horizontal_max(bending_energy * simd_max(areas, splat(3)) - shapes.gentle_energy) > 0) {
    // It works on copies, so that these can stay in registers.
    auto [own_strain, own_stiffness, own_sums] = std::tuple(strain, stiffness, sums);
    harden(shapes, own_strain, own_stiffness, own_sums);
    std::tie(strain, stiffness, sums) = std::tie(own_strain, own_stiffness, own_sums);
  }
  sums.stiffness = simd_max(sums.stiffness, stiffness);
}

ElementReport SolidElements::pull(std::span<const Vec3> positions, Vec3* forces, double seconds) {
  const Viscosity<double> viscosity(damping_, seconds);
  const Vec3* places = positions.data();
  const PaddedVectors::Access pushes = forces_.resized(positions.size());
  Sums sums;
  for (std::size_t index = 0; index < layout_->batches.size(); ++index) {
    const auto& [corners, which] = layout_->batches[index];
    const Shapes& shapes = layout_->shapes[which];
    Modes modes{gather(places, corners[0]), gather(places, corners[1]), gather(places, corners[2]),
                gather(places, corners[3]), gather(places, corners[4]), gather(places, corners[5]),
                gather(places, corners[6]), gather(places, corners[7])};
    to_modes(modes);
    Strain strain = strain_of(modes, shapes);
    resist(index, viscosity, strain, sums);
    modes = forces_of(strain, shapes);
    to_corners(modes);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) pushes.add(corners[i], modes[i]);
  }
  forces_.move_to(forces, 1);
  if (seconds > 0)
    tangles_.follow(positions, {forces, positions.size()}, horizontal_max(sums.crush));
  const double viscous_energy = horizontal_sum(sums.viscous_energy);
  const double at_rest = 6 * shear_ + 3 * lame_;
  const double stiffening = std::max(horizontal_max(sums.stiffness) / at_rest, 1 + viscosity.share);
  return {horizontal_sum(sums.energy) + viscous_energy, viscosity.loss(viscous_energy),
          std::sqrt(layout_->rate * stiffening), kInfinity, tangles_.is_tangled()};
}

CAROM_AVX2 ElementReport SolidElements::pull_avx2(std::span<const Vec3> positions, Vec3* forces,
                                                  double seconds) {
  return pull(positions, forces, seconds);
}

ElementReport SolidElements::find_forces(std::span<const Vec3> positions, Vec3* forces,
                                         double seconds) {
  assert(seconds >= 0 && seconds <= kRelaxationTime);
  return uses_avx2_ ? pull_avx2(positions, forces, seconds) : pull(positions, forces, seconds);
}

}  // namespace carom
