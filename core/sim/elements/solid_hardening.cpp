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
constexpr float kHardeningBend = 0.25F;
constexpr float kHardeningTaper = 0.4F;
/// The bound starts to rise at this share of those, so that the step is short before they are met.
constexpr float kWarningShare = 0.8F;

/// The moduli of the two energies. They were found by trial, on cubes that start inside out.
float bending_modulus(float lame) {
  return 8 * lame + 1;
}
float tapering_modulus(float lame) {
  return lame / 10 + 1;
}

/// From 0 at the warning to 1 at the limit.
[[gnu::always_inline]] inline SimdFloat nearness_to(float limit, const SimdFloat& strain) {
  const SimdFloat share = (-simd_max(-strain / limit, -1) - kWarningShare) / (1 - kWarningShare);
  return share > 0 ? share * share : SimdFloat{};
}

}  // namespace

// It is the lesser of the energies at which the two warnings could begin. For the taper, each
// hourglass mode is multiplied by two faces, and no face exceeds |cof F| times its axis's length.
float SolidElements::gentle_energy_of(const Shapes& shapes, std::size_t lane) const {
  float axes = 0;
  for (const std::size_t i : {0, 1, 3})
    axes = std::max(axes, dot(shapes.geometry.gradients[i], shapes.geometry.gradients[i])[lane]);
  float softest = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < 3; ++i)
    softest = std::min(softest, shapes.hourglass_stiffness[i][lane]);
  return kWarningShare * kWarningShare *
         std::min(kHardeningBend * kHardeningBend * young_ * shapes.volume[lane] / 2,
                  kHardeningTaper * kHardeningTaper * softest / (4 * axes));
}

SimdFloat SolidElements::resist_bending(const Shapes& shapes, Strain& strain, Sums& sums) const {
  const auto untying = static_cast<float>(tangles_.untying());
  SimdFloat energy{};
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    energy += 0.5F * shapes.hourglass_stiffness[i] * dot(strain.hourglass[i], strain.hourglass[i]);
  const SimdFloat bend =
      square_root(6 * energy / (young_ * shapes.volume + std::numeric_limits<float>::min()));
  const SimdFloat excess = simd_max(bend - kHardeningBend, SimdFloat{});
  const float modulus = bending_modulus(lame_);
  sums.energy += partial_sums(modulus * shapes.volume * excess * excess + untying * energy);
  const SimdFloat share = untying + 6 * modulus / young_ * excess / (kHardeningBend + excess);
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i)
    strain.hourglass_stress[i] =
        strain.hourglass_stress[i] + share * shapes.hourglass_stiffness[i] * strain.hourglass[i];
  return 2 * modulus * nearness_to(kHardeningBend, bend) + untying * young_ / 3;
}

SimdFloat SolidElements::resist_tapering(const Shapes& shapes, Strain& strain, Sums& sums) const {
  const Columns& f = strain.gradient;
  const Columns cofactor{cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1])};
  const std::array axes{shapes.geometry.gradients[0], shapes.geometry.gradients[1],
                        shapes.geometry.gradients[3]};
  const Columns faces{combined(cofactor, axes[0]), combined(cofactor, axes[1]),
                      combined(cofactor, axes[2])};
  const auto& [xy, xz, yz, xyz] = strain.hourglass;
  const SimdFloat3 d{dot(xy, faces[1]) + dot(xz, faces[2]), dot(xy, faces[0]) + dot(yz, faces[2]),
                     dot(xz, faces[0]) + dot(yz, faces[1])};
  const SimdFloat taper = square_root(dot(d, d));
  const SimdFloat excess = simd_max(taper - kHardeningTaper, SimdFloat{});
  const float modulus = tapering_modulus(lame_);
  sums.energy += partial_sums(modulus * shapes.volume * excess * excess);
  sums.crush =
      simd_max(sums.crush, shapes.volume > 0 ? 1 + taper - dot(f[0], cofactor[0]) : SimdFloat{});

  const SimdFloat3 on_d = 2 * modulus * shapes.volume * excess / (kHardeningTaper + excess) * d;
  auto& [on_xy, on_xz, on_yz, on_xyz] = strain.hourglass_stress;
  on_xy = on_xy + on_d.x * faces[1] + on_d.y * faces[0];
  on_xz = on_xz + on_d.x * faces[2] + on_d.z * faces[0];
  on_yz = on_yz + on_d.y * faces[2] + on_d.z * faces[1];
  Columns on_cofactor{};
  add_outer(on_cofactor, on_d.y * xy + on_d.z * xz, axes[0]);
  add_outer(on_cofactor, on_d.x * xy + on_d.z * yz, axes[1]);
  add_outer(on_cofactor, on_d.x * xz + on_d.y * yz, axes[2]);
  SimdFloat areas{};  // these three are sums of squares
  SimdFloat lengths{};
  SimdFloat bends{};
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    strain.stress[i] = strain.stress[i] + cross(on_cofactor[j], f[k]) + cross(f[j], on_cofactor[k]);
    areas += dot(cofactor[i], cofactor[i]);
    lengths += dot(f[i], f[i]);
    bends += dot(strain.hourglass[i], strain.hourglass[i]) * dot(axes[i], axes[i]);
  }
  return 2 * modulus * nearness_to(kHardeningTaper, taper) *
         (areas + bends * lengths + excess * square_root(lengths + bends));
}

// `stiffness` counts 6μ + 3λ for a uniform strain's 2μ + 3λ. A box's bending is orthogonal to its
// other modes, so their stiffnesses do not add.
void SolidElements::harden(const Shapes& shapes, Strain& strain, SimdFloat& stiffness,
                           Sums& sums) const {
  const float scale = (6 + 3 * lame_) / (2 + 3 * lame_);
  const SimdFloat bending = scale * resist_bending(shapes, strain, sums);
  const SimdFloat tapering = scale * resist_tapering(shapes, strain, sums);
  stiffness = tapering + (shapes.are_boxes ? simd_max(stiffness, scale * young_ / 3 + bending)
                                           : stiffness + bending);
}

}  // namespace carom
