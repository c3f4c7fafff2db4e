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

/// Of a cell's eight forces, the last is what the others leave, so that they cancel exactly.
[[gnu::always_inline]] inline void push_corners(
    const std::array<SimdFloat3, 8>& modes,
    const std::array<std::array<FourIndices, 8>, 2>& corners, PaddedVectors::Access pushes) {
  const auto along = [&](SimdFloat SimdFloat3::*axis) {
    std::array all{SimdFloat{},    modes[1].*axis, modes[2].*axis, modes[3].*axis,
                   modes[4].*axis, modes[5].*axis, modes[6].*axis, modes[7].*axis};
    to_corners(all);
    return all;
  };
  const std::array<SimdFloat, 8> x = along(&SimdFloat3::x);
  const std::array<SimdFloat, 8> y = along(&SimdFloat3::y);
  const std::array<SimdFloat, 8> z = along(&SimdFloat3::z);
  std::array<SimdDouble, kFloatWidth> left{};
#pragma GCC unroll 7
  for (std::size_t corner = 0; corner < 7; ++corner) {
    const auto rows = double_rows_of({x[corner], y[corner], z[corner]});
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kFloatWidth; ++i) {
      pushes.add(corners[i % 2][corner][i / 2], rows[i / 2][i % 2]);
      left[i] -= rows[i / 2][i % 2];
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kFloatWidth; ++i) pushes.add(corners[i % 2][7][i / 2], left[i]);
}

}  // namespace

SolidElements::SolidElements(const SoftSolid& solid)
    : damping_(solid.damping),
      unit_(length_unit_of(solid)),
      shear_(lame_constants(solid).x),
      young_(static_cast<float>(solid.young / shear_)),
      lame_(static_cast<float>(lame_constants(solid).y / shear_)),
      layout_(std::make_shared<const Layout>(layout_of(solid))),
      creep_(solid, solid.mesh->cells.size(), kFirstHourglassCreep, unit_),
      tangles_(solid) {}

/// Gives all but its stresses.
void SolidElements::measure(const Batch& batch, const Vec3* positions, Strain& strain) const {
  const Shapes& shapes = layout_->shapes[batch.shapes];
  for (std::size_t half = 0; half < 2; ++half) {
    const std::array<FourIndices, 8>& at = batch.corners[half];
    std::array modes{gather(positions, at[0]), gather(positions, at[1]), gather(positions, at[2]),
                     gather(positions, at[3]), gather(positions, at[4]), gather(positions, at[5]),
                     gather(positions, at[6]), gather(positions, at[7])};
    to_modes(modes);
    const auto& [weights, at_rest] = shapes.halves[half];
    std::array f{weights[0].x * modes[1], weights[1].y * modes[2], weights[3].z * modes[4]};
    std::array hourglass{modes[3], modes[5], modes[6], modes[7]};
    if (!shapes.are_boxes) {
      f = {};
#pragma GCC unroll 6
      for (std::size_t i = 1; i < 7; ++i) add_outer(f, modes[i], weights[i - 1]);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < hourglass.size(); ++i)
        hourglass[i] = hourglass[i] - combined(f, at_rest[i]);
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < hourglass.size(); ++i)
      set_half(strain.hourglass[i], half, hourglass[i]);
    const SimdDouble growth = dot(f[0], cross(f[1], f[2])) - 1;
    SimdDouble distortion = -growth;
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) {
      const SimdDouble square = dot(f[i], f[i]) - 1;
      distortion += 0.5 * square;
      set_half(strain.gradient[i], half, f[i]);
      set_half(strain.squares[i], half, square);
      set_half(strain.skews[i], half, dot(f[i], f[(i + 1) % 3]));
    }
    set_half(strain.growth, half, growth);
    set_half(strain.distortion, half, distortion);
  }
}

/// It uses up the stress.
void SolidElements::find_modal_forces(Strain& strain, const Shapes& shapes, Modes& modes) {
  const auto& [weights, at_rest] = shapes.geometry;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    modes[kHourglassModes[i]] = -strain.hourglass_stress[i];
  if (shapes.are_boxes) {
    modes[1] = -weights[0].x * strain.stress[0];
    modes[2] = -weights[1].y * strain.stress[1];
    modes[4] = -weights[3].z * strain.stress[2];
    return;
  }
  modes[1] = modes[2] = modes[4] = {};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    add_outer(strain.stress, modes[kHourglassModes[i]], at_rest[i]);
#pragma GCC unroll 6
  for (std::size_t i = 1; i < 7; ++i) modes[i] = modes[i] - combined(strain.stress, weights[i - 1]);
}

/// Adds the damping of shape, by Green's strain, and of the hourglass modes in the cell's own
/// frame. Returns a bound on its greatest stretch, squared.
SimdFloat SolidElements::damp(const Shapes& shapes, Creep::Lanes& creep, const Viscosity& viscosity,
                              Strain& strain, Sums& sums) const {
  const Columns& f = strain.gradient;
  const SimdFloat stiffness = viscosity.share * shapes.volume;
  SimdFloat energy{};
  std::array<SimdFloat, 3> rows{};
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const SimdFloat along = viscosity.relax(0.5F * strain.squares[i], creep[i]);
    const SimdFloat between = viscosity.relax(0.5F * strain.skews[i], creep[3 + i]);
    energy += stiffness * (along * along + 2 * between * between);
    strain.stress[i] = strain.stress[i] + 2 * stiffness * (along * f[i] + between * f[j]);
    strain.stress[j] = strain.stress[j] + 2 * stiffness * between * f[i];
    rows[i] += strain.squares[i] + simd_abs(strain.skews[i]);
    rows[j] += simd_abs(strain.skews[i]);
  }
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    const SimdFloat3& mode = strain.hourglass[i];
    const SimdFloat3 lag{viscosity.relax(dot(f[0], mode), creep[kFirstHourglassCreep + 3 * i]),
                         viscosity.relax(dot(f[1], mode), creep[kFirstHourglassCreep + 3 * i + 1]),
                         viscosity.relax(dot(f[2], mode), creep[kFirstHourglassCreep + 3 * i + 2])};
    const SimdFloat3 viscous = viscosity.share * shapes.hourglass_stiffness[i] * lag;
    energy += 0.5F * dot(viscous, lag);
    strain.hourglass_stress[i] = strain.hourglass_stress[i] + combined(f, viscous);
    add_outer(strain.stress, mode, viscous);
  }
  sums.viscous_energy += partial_sums(energy);
  return 1 + simd_max(rows[0], simd_max(rows[1], rows[2]));
}

// F − cof F is written as cof F·(FᵀF − 1) − (J − 1) F, which keeps the digits of a small strain.
void SolidElements::resist(std::size_t index, const Viscosity& viscosity, Strain& strain,
                           Sums& sums) {
  constexpr float kCollapsed = 1e-9F;
  const Shapes& shapes = layout_->shapes[layout_->batches[index].shapes];
  const Columns& f = strain.gradient;
  const SimdFloat& growth = strain.growth;
  const Columns cofactor{cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1])};
  const SimdFloat size = square_root(dot(f[0], f[0]) + dot(f[1], f[1]) + dot(f[2], f[2]));
  const SimdFloat crush = simd_max(-growth, 0);
  sums.crush = simd_max(sums.crush, shapes.volume > 0 ? crush : SimdFloat{});
  const SimdFloat shrink = simd_max(std::numbers::sqrt3_v<float> - size, 0);
  const SimdFloat crush_squared = without_noise(crush * crush);
  const SimdFloat energy =
      shapes.volume * (strain.distortion + crush * crush_squared +
                       shrink * shrink * shrink * (1.0F / 6) + (lame_ + 1) / 2 * growth * growth);
  SimdFloat tension = (lame_ + 1) * growth - 3 * crush_squared;
  if (viscosity.share > 0) {
    const SimdFloat lag = viscosity.relax(growth, creep_[index][6]);
    tension += viscosity.share * lame_ * lag;
    sums.viscous_energy += partial_sums(viscosity.share * lame_ / 2 * shapes.volume * lag * lag);
  }
  const SimdFloat spring = -growth - 0.5F * shrink * shrink / (size + kCollapsed);
#pragma GCC unroll 3
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    strain.stress[i] =
        shapes.volume * (spring * f[i] + (tension + strain.squares[i]) * cofactor[i] +
                         strain.skews[i] * cofactor[j] + strain.skews[k] * cofactor[k]);
  }
  SimdFloat bending_energy{};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    strain.hourglass[i] = without_noise(static_cast<float>(1 / unit_) * strain.hourglass[i]);
    strain.hourglass_stress[i] = shapes.hourglass_stiffness[i] * strain.hourglass[i];
    bending_energy += 0.5F * dot(strain.hourglass_stress[i], strain.hourglass[i]);
  }
  sums.energy += partial_sums(energy + bending_energy);
  const SimdFloat areas =
      dot(cofactor[0], cofactor[0]) + dot(cofactor[1], cofactor[1]) + dot(cofactor[2], cofactor[2]);
  const SimdFloat stretch =
      viscosity.share > 0 ? damp(shapes, creep_[index], viscosity, strain, sums) : SimdFloat{};
  SimdFloat stiffness = 1 + 6 * viscosity.share * stretch +
                        2 / std::numbers::sqrt3_v<float> * simd_abs(tension - 1) * size +
                        areas * (lame_ * (1 + viscosity.share) + 1 + 6 * crush);
  if (tangles_.untying() > 0 ||
      positive_lanes(bending_energy * simd_max(areas, 3) - shapes.gentle_energy) != 0)
    harden(shapes, strain, stiffness, sums);
  sums.stiffness = simd_max(sums.stiffness, stiffness);
}

SolidElements::Sums SolidElements::pull(std::span<const Vec3> positions, Vec3* forces,
                                        double seconds) {
  const Viscosity viscosity(damping_, seconds);
  const PaddedVectors::Access pushes = forces_.resized(positions.size());
  const std::vector<Batch>& batches = layout_->batches;
  Sums sums;
  // Each batch is measured a turn ahead, since a load must wait for the two stores that it spans.
  std::array<Strain, 2> strains{};
  Modes modes;
  measure(batches[0], positions.data(), strains[0]);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    if (i + 1 < batches.size()) measure(batches[i + 1], positions.data(), strains[(i + 1) % 2]);
    resist(i, viscosity, strains[i % 2], sums);
    find_modal_forces(strains[i % 2], layout_->shapes[batches[i].shapes], modes);
    push_corners(modes, batches[i].corners, pushes);
  }
  forces_.move_to(forces, shear_ * squared(unit_));
  return sums;
}

CAROM_AVX2 SolidElements::Sums SolidElements::pull_avx2(std::span<const Vec3> positions,
                                                        Vec3* forces, double seconds) {
  return pull(positions, forces, seconds);
}

ElementReport SolidElements::find_forces(std::span<const Vec3> positions, Vec3* forces,
                                         double seconds) {
  assert(seconds >= 0 && seconds <= kRelaxationTime);
  const Sums sums =
      uses_avx2_ ? pull_avx2(positions, forces, seconds) : pull(positions, forces, seconds);
  if (seconds > 0)
    tangles_.follow(positions, {forces, positions.size()}, horizontal_max(sums.crush));
  const Viscosity viscosity(damping_, seconds);
  const double joules = shear_ * unit_ * squared(unit_);
  const double viscous_energy = joules * horizontal_sum(sums.viscous_energy);
  const double at_rest = 6 + 3 * lame_;
  const double stiffening =
      std::max(horizontal_max(sums.stiffness) / at_rest, 1.0 + viscosity.share);
  return {joules * horizontal_sum(sums.energy) + viscous_energy, viscosity.loss(viscous_energy),
          std::sqrt(layout_->rate * stiffening), kInfinity, tangles_.is_tangled()};
}

}  // namespace carom
