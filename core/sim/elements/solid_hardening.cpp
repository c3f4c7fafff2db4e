// A cell could keep its mean volume with a corner inside out, and a solid that had been crushed
// could then come to rest in a knot. So a cell hardens when it is far too bent or too tapered for
// its mesh. Neither happens in a mesh that is fine enough. For each unit of volume, the energies
// are
//   (8λ + μ) (b − b₀)₊²   and   (λ/10 + μ) (|d| − d₀)₊²,
// where b is the strain of bending at its surface, and its corners' volumes are J ± d₁ ± d₂ ± d₃.
// Each function returns a bound on the stiffness that it adds, as a modulus of the hourglass modes.

#include "core/sim/elements/solid_elements.hpp"

namespace carom {
namespace {

/// A beam that is one cell thick then turns by 28° in each cell.
constexpr double kHardeningBend = 0.25;
constexpr double kHardeningTaper = 0.4;
/// The bound starts to rise at this share of those, so that the step is short before they are met.
constexpr double kWarningShare = 0.8;

/// The moduli of the two energies. They were found by trial, on cubes that start inside out.
double bending_modulus(double lame, double shear) {
  return 8 * lame + shear;
}
double tapering_modulus(double lame, double shear) {
  return lame / 10 + shear;
}

/// From 0 at the warning to 1 at the limit.
[[gnu::always_inline]] inline SimdDouble nearness_to(double limit, const SimdDouble& strain) {
  const SimdDouble share =
      (simd_min(strain / limit, splat(1)) - kWarningShare) / (1 - kWarningShare);
  return share > 0 ? share * share : SimdDouble{};
}

}  // namespace

// It is the lesser of the energies at which the two warnings could begin. For the taper, each
// hourglass mode is multiplied by two faces, and no face exceeds |cof F| times its axis's length.
double SolidElements::gentle_energy_of(const Shapes& shapes, std::size_t lane, double young) {
  double axes = 0;
  for (const std::size_t i : {0, 1, 3})
    axes = std::max(axes, dot(shapes.gradients[i], shapes.gradients[i])[lane]);
  double softest = kInfinity;
  for (std::size_t i = 0; i < 3; ++i)
    softest = std::min(softest, shapes.hourglass_stiffness[i][lane]);
  return squared(kWarningShare) *
         std::min(squared(kHardeningBend) * young * shapes.volume[lane] / 2,
                  squared(kHardeningTaper) * softest / (4 * axes));
}

SimdDouble SolidElements::resist_bending(const Shapes& shapes, Strain& strain, Sums& sums) const {
  SimdDouble energy{};
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    energy += 0.5 * shapes.hourglass_stiffness[i] * dot(strain.hourglass[i], strain.hourglass[i]);
  const SimdDouble bend =
      simd_sqrt(6 * energy / (young_ * shapes.volume + std::numeric_limits<double>::min()));
  const SimdDouble excess = simd_max(bend - kHardeningBend, SimdDouble{});
  const double modulus = bending_modulus(lame_, shear_);
  sums.energy += modulus * shapes.volume * excess * excess + tangles_.untying() * energy;
  const SimdDouble share =
      tangles_.untying() + 6 * modulus / young_ * excess / (kHardeningBend + excess);
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    strain.hourglass_stress[i] =
        strain.hourglass_stress[i] + share * shapes.hourglass_stiffness[i] * strain.hourglass[i];
  return 2 * modulus * nearness_to(kHardeningBend, bend) + tangles_.untying() * young_ / 3;
}

SimdDouble SolidElements::resist_tapering(const Shapes& shapes, Strain& strain, Sums& sums) const {
  const Columns& f = strain.gradient;
  const Columns cofactor{cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1])};
  const std::array axes{shapes.gradients[0], shapes.gradients[1], shapes.gradients[3]};
  const Columns faces{combined(cofactor, axes[0]), combined(cofactor, axes[1]),
                      combined(cofactor, axes[2])};
  const auto& [xy, xz, yz, xyz] = strain.hourglass;
  const SimdVec3 d{dot(xy, faces[1]) + dot(xz, faces[2]), dot(xy, faces[0]) + dot(yz, faces[2]),
                   dot(xz, faces[0]) + dot(yz, faces[1])};
  const SimdDouble taper = simd_sqrt(dot(d, d));
  const SimdDouble excess = simd_max(taper - kHardeningTaper, SimdDouble{});
  const double modulus = tapering_modulus(lame_, shear_);
  sums.energy += modulus * shapes.volume * excess * excess;
  sums.crush =
      simd_max(sums.crush, shapes.volume > 0 ? 1 + taper - dot(f[0], cofactor[0]) : SimdDouble{});

  const SimdVec3 on_d = 2 * modulus * shapes.volume * excess / (kHardeningTaper + excess) * d;
  auto& [on_xy, on_xz, on_yz, on_xyz] = strain.hourglass_stress;
  on_xy = on_xy + on_d.x * faces[1] + on_d.y * faces[0];
  on_xz = on_xz + on_d.x * faces[2] + on_d.z * faces[0];
  on_yz = on_yz + on_d.y * faces[2] + on_d.z * faces[1];
  Columns on_cofactor{};
  add_outer(on_cofactor, on_d.y * xy + on_d.z * xz, axes[0]);
  add_outer(on_cofactor, on_d.x * xy + on_d.z * yz, axes[1]);
  add_outer(on_cofactor, on_d.x * xz + on_d.y * yz, axes[2]);
  SimdDouble areas{};  // these three are sums of squares
  SimdDouble lengths{};
  SimdDouble bends{};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    strain.stress[i] = strain.stress[i] + cross(on_cofactor[j], f[k]) + cross(f[j], on_cofactor[k]);
    areas += dot(cofactor[i], cofactor[i]);
    lengths += dot(f[i], f[i]);
    bends += dot(strain.hourglass[i], strain.hourglass[i]) * dot(axes[i], axes[i]);
  }
  return 2 * modulus * nearness_to(kHardeningTaper, taper) *
         (areas + bends * lengths + excess * simd_sqrt(lengths + bends));
}

// `stiffness` counts 6μ + 3λ for a uniform strain's 2μ + 3λ. A box's bending is orthogonal to its
// other modes, so their stiffnesses do not add.
void SolidElements::harden(const Shapes& shapes, Strain& strain, SimdDouble& stiffness,
                           Sums& sums) const {
  const double scale = (6 * shear_ + 3 * lame_) / (2 * shear_ + 3 * lame_);
  const SimdDouble bending = scale * resist_bending(shapes, strain, sums);
  const SimdDouble tapering = scale * resist_tapering(shapes, strain, sums);
  stiffness = tapering + (shapes.are_boxes ? simd_max(stiffness, scale * young_ / 3 + bending)
                                           : stiffness + bending);
}

}  // namespace carom
