// Stretching is Hooke's law in the principal stretches σ, at any size:
//   μ Σ(σ − 1)² + ½ λ (Σσ − 2)²   for each unit of area,
// where Σσ = √(|F|² + 2J) for the deformation gradient F and the ratio of areas J. Its damping acts
// on Green's strain. cloth_layout.cpp derives the bending.
// Roots and quotients are slow to come, so they have short loops of their own, in which several
// batches are under way at once.

#include "core/sim/elements/cloth_elements.hpp"

#include <cassert>

namespace carom {
namespace {

/// A triangle's moments push no harder than if it had this share of its area.
constexpr double kLeastAreaShare = 0.1;
/// Below this share it has no direction in which to open out.
constexpr double kCrushedAreaShare = 1e-8;

[[gnu::always_inline]] inline std::array<SimdDouble, 3> times_symmetric(
    const std::array<SimdDouble, 6>& m, const std::array<SimdDouble, 3>& v) {
  return {m[0] * v[0] + m[5] * v[1] + m[4] * v[2], m[5] * v[0] + m[1] * v[1] + m[3] * v[2],
          m[4] * v[0] + m[3] * v[1] + m[2] * v[2]};
}

[[gnu::always_inline]] inline SimdDouble dot_of(const std::array<SimdDouble, 3>& a,
                                                const std::array<SimdDouble, 3>& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

}  // namespace

ClothElements::ClothElements(const Cloth& cloth)
    : cloth_(std::make_shared<const Cloth>(cloth)),
      shear_(cloth.stiffness / (2 * (1 + cloth.poisson))),
      lame_(cloth.stiffness * cloth.poisson / (1 - squared(cloth.poisson))),
      is_torn_(cloth.mesh->triangles.size()),
      creep_(cloth, is_torn_.size()) {
  if (cloth.deformation)
    for (const int triangle : cloth.deformation->torn) is_torn_[triangle] = true;
  // It has been stretched for long enough that its damping has caught up.
  for (std::size_t i = 0;
       !cloth.deformation && cloth.damping > 0 && i * kSimdWidth < is_torn_.size(); ++i)
    creep_[i][0] = creep_[i][1] = splat(0.5 * squared(1 + cloth.prestrain) - 0.5);
  lay_out();
}

void ClothElements::note_overstrained(std::size_t batch, const std::array<SimdDouble, 3>& metric) {
  const SimdDouble half_difference = 0.5 * (metric[0] - metric[1]);
  const SimdDouble most = 0.5 * (metric[0] + metric[1]) +
                          simd_sqrt(half_difference * half_difference + metric[2] * metric[2]);
  for (std::size_t lane = 0; lane < kSimdWidth; ++lane)
    if (most[lane] > squared(1 + *cloth_->tear))
      work_.overstrained.emplace_back(std::sqrt(most[lane]) - 1, kSimdWidth * batch + lane);
}

void ClothElements::place_triangles(PaddedVectors::Access places) {
  const PaddedVectors::Access normals = work_.normals.access();
  Placed* placed = work_.placed.data();
  std::size_t first = 0;
  for (const Triangles& batch : layout_->triangles) {
    const auto& [a, b, c] = batch.corners;
    const SimdVec3 u = places.span(a, b);
    const SimdVec3 v = places.span(a, c);
    const SimdVec3 normal = cross(u, v);
    const SimdDouble double_area = simd_sqrt(dot(normal, normal));
    placed->products = {dot(u, u), dot(v, v), dot(u, v)};
    placed++->double_area = double_area;
    normals.store(std::exchange(first, first + kSimdWidth),
                  PaddedVectors::rows_of(normal, double_area));
  }
}

// The stress is the second of Piola and Kirchhoff's, times the area. J's part in it is J·C⁻¹ for
// the metric C = FᵀF.
void ClothElements::stretch(const Viscosity& viscosity, Sums& sums) {
  const Shapes* shapes = layout_->shapes.data();
  Placed* placed = work_.placed.data();
  const auto [shear, lame, may_tear] = std::tuple(shear_, lame_, cloth_->tear.has_value());
  std::size_t index = 0;
  for (const Triangles& batch : layout_->triangles) {
    const SimdDouble& area = shapes[batch.shapes].area;
    const auto& [p, q, r] = shapes[batch.shapes].inverse;
    auto& [products, double_area, pulls, per_torque] = placed[index];
    const SimdDouble along_u = q * products[0] + r * products[2];
    const std::array metric{p * p * products[0],
                            q * along_u + r * (q * products[2] + r * products[1]), p * along_u};
    const SimdDouble trace = metric[0] + metric[1];
    const SimdDouble growth = p * r * double_area;
    const SimdDouble sum = simd_sqrt(trace + 2 * growth);
    sums.stretch = simd_max(sums.stretch, simd_max(metric[0], metric[1]) + simd_abs(metric[2]));
    if (may_tear) note_overstrained(index, metric);
    std::array<SimdDouble, 3> stress{};
    if (viscosity.share > 0) {
      CreepList<6>::Lanes& creep = creep_[index];
      const std::array lag{viscosity.relax(0.5 * metric[0] - 0.5, creep[0]),
                           viscosity.relax(0.5 * metric[1] - 0.5, creep[1]),
                           viscosity.relax(0.5 * metric[2], creep[2])};
      const SimdDouble pressure = viscosity.share * lame * (lag[0] + lag[1]);
      const double viscous = 2 * viscosity.share * shear;
      stress = {viscous * lag[0] + pressure, viscous * lag[1] + pressure, viscous * lag[2]};
      sums.viscous_energy +=
          area * (0.5 * (stress[0] * lag[0] + stress[1] * lag[1]) + stress[2] * lag[2]);
    }
    sums.energy += area * (shear * (trace - 2 * sum + 2) + lame / 2 * (sum - 2) * (sum - 2));

    // One division serves for three.
    const SimdDouble least = simd_max(growth, splat(kLeastAreaShare));
    const SimdDouble divisor = simd_max(growth, splat(kCrushedAreaShare));
    const SimdDouble inverse = 1 / (sum * least * divisor + kTinyExtent);
    const SimdDouble turning = (lame * (sum - 2) - 2 * shear) * least * inverse;
    const SimdDouble even = 2 * shear + turning * divisor;
    stress = {-area * (stress[0] + even + turning * metric[1]),
              -area * (stress[1] + even + turning * metric[0]),
              -area * (stress[2] - turning * metric[2])};
    const SimdDouble across = p * stress[2] + q * stress[1];
    pulls = {p * (p * stress[0] + q * stress[2]) + q * across, r * r * stress[1], r * across};
    per_torque = p * r * p * r * sum * inverse;
    sums.shrinkage = simd_max(sums.shrinkage, sum * divisor * inverse);
    ++index;
  }
}

void ClothElements::measure_hinges(PaddedVectors::Access places, Sums& sums) {
  constexpr std::size_t kBatchesAtOnce = 64;
  const PaddedVectors::Access normals = work_.normals.access();
  double* angles = work_.angles.data();
  double* slopes = work_.slopes.data();
  std::array<HingeProducts, kBatchesAtOnce> products;
  for (std::span<const Hinges> left = layout_->hinges; !left.empty();) {
    const std::size_t count = std::min(left.size(), kBatchesAtOnce);
    for (std::size_t i = 0; i < count; ++i) {
      const SimdVec3 edge = places.span(left[i].ends[0], left[i].ends[1]);
      const auto [first, first_size] = normals.gather_padded(left[i].sides[0]);
      const auto [second, second_size] = normals.gather_padded(left[i].sides[1]);
      products[i] = {dot(cross(first, second), edge), dot(first, second), first_size * second_size,
                     dot(edge, edge)};
    }
    for (std::size_t i = 0; i < count; ++i, angles += kSimdWidth, slopes += kSimdWidth) {
      const auto [angle, inverse_length] = products[i].measure();
      const SimdDouble slope = 1 + angle * angle * (1.0 / 16);
      sums.slope = simd_max(sums.slope, slope);
      simd_store(angles, angle);
      simd_store(slopes, slope * inverse_length);
    }
    left = left.subspan(count);
  }
}

void ClothElements::find_moments(const Viscosity& viscosity, Sums& sums) {
  const Layout& layout = *layout_;
  const double* all_angles = work_.angles.data();
  double* side_moments = work_.side_moments.data();
  for (std::size_t i = 0; i < layout.triangles.size(); ++i) {
    const Triangles& batch = layout.triangles[i];
    const Shapes& shapes = layout.shapes[batch.shapes];
    const std::array angles{gather(all_angles, batch.hinges[0]) - shapes.rest_angles[0],
                            gather(all_angles, batch.hinges[1]) - shapes.rest_angles[1],
                            gather(all_angles, batch.hinges[2]) - shapes.rest_angles[2]};
    std::array<SimdDouble, 3> moments = times_symmetric(shapes.bending, angles);
    sums.energy += 0.5 * dot_of(moments, angles);
    if (viscosity.share > 0) {
      CreepList<6>::Lanes& creep = creep_[i];
      const std::array lags{viscosity.relax(angles[0], creep[3]),
                            viscosity.relax(angles[1], creep[4]),
                            viscosity.relax(angles[2], creep[5])};
      const std::array<SimdDouble, 3> viscous = times_symmetric(shapes.bending, lags);
      for (std::size_t k = 0; k < 3; ++k) moments[k] += viscosity.share * viscous[k];
      sums.viscous_energy += viscosity.share / 2 * dot_of(viscous, lags);
    }
    for (std::size_t k = 0; k < 3; ++k)
      simd_store(side_moments + kSimdWidth * (1 + 3 * i + k), moments[k]);
  }
  const double* slopes = work_.slopes.data();
  double* moments = work_.moments.data();
  std::size_t at = 0;
  for (const Hinges& batch : layout.hinges) {
    simd_store(moments + at, simd_load(slopes + at) * (gather(side_moments, batch.moments[0]) +
                                                       gather(side_moments, batch.moments[1])));
    at += kSimdWidth;
  }
}

// The hinges' moments add up to a torque on each triangle, which its corners bear along its normal.
void ClothElements::push_corners(PaddedVectors::Access places, PaddedVectors::Access pushes) {
  const PaddedVectors::Access normals = work_.normals.access();
  const Placed* placed = work_.placed.data();
  const double* moments = work_.moments.data();
  std::uint32_t triangle = 0;
  for (const Triangles& batch : layout_->triangles) {
    const auto& [products, double_area, pulls, per_torque] = *placed++;
    const SimdDouble opposite = gather(moments, batch.hinges[0]);
    const SimdDouble about_u = per_torque * (gather(moments, batch.hinges[2]) - opposite);
    const SimdDouble about_v = per_torque * (opposite - gather(moments, batch.hinges[1]));
    const std::array lifts{-about_u * products[2] - about_v * products[1],
                           about_u * products[0] + about_v * products[2]};
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < kSimdWidth; ++lane) {
      const std::array at{batch.corners[0][lane], batch.corners[1][lane], batch.corners[2][lane]};
      const SimdDouble u = places[at[1]] - places[at[0]];
      const SimdDouble v = places[at[2]] - places[at[0]];
      const SimdDouble normal = normals[triangle++];
      const SimdDouble second = pulls[0][lane] * u + pulls[2][lane] * v + lifts[0][lane] * normal;
      const SimdDouble third = pulls[2][lane] * u + pulls[1][lane] * v + lifts[1][lane] * normal;
      pushes.add(at[0], -(second + third));
      pushes.add(at[1], second);
      pushes.add(at[2], third);
    }
  }
}

ElementReport ClothElements::pull(std::span<const Vec3> positions, Vec3* forces, double seconds) {
  const Viscosity viscosity(cloth_->damping, seconds);
  const PaddedVectors::Access places = work_.positions.copied(positions);
  Sums sums;
  place_triangles(places);
  stretch(viscosity, sums);
  if (cloth_->bending > 0) {
    measure_hinges(places, sums);
    find_moments(viscosity, sums);
  } else {
    std::ranges::fill(work_.moments, 0);
  }
  push_corners(places, work_.forces.resized(positions.size()));
  work_.forces.move_to(forces);
  const double viscous_energy = horizontal_sum(sums.viscous_energy);
  const double most = std::max(horizontal_max(sums.stretch), 1.0);
  const double rate = layout_->stretching_rate *
                          (1 + viscosity.share * most + lame_ / (lame_ + shear_) * (1 - 1 / most)) +
                      layout_->bending_rate * (1 + viscosity.share) *
                          squared(horizontal_max(sums.slope) * horizontal_max(sums.shrinkage));
  return {horizontal_sum(sums.energy) + viscous_energy, viscosity.loss(viscous_energy),
          std::sqrt(rate), layout_->longest_edge * std::sqrt(most)};
}

CAROM_AVX2 ElementReport ClothElements::pull_avx2(std::span<const Vec3> positions, Vec3* forces,
                                                  double seconds) {
  return pull(positions, forces, seconds);
}

ElementReport ClothElements::find_forces(std::span<const Vec3> positions, Vec3* forces,
                                         double seconds) {
  assert(seconds >= 0 && seconds <= Viscosity::kRelaxation);
  const std::size_t triangles = kSimdWidth * layout_->triangles.size();
  work_.normals.resized(triangles);
  work_.placed.resize(layout_->triangles.size());
  work_.side_moments.resize(kSimdWidth + 3 * triangles);
  for (std::vector<double>* list : {&work_.angles, &work_.slopes, &work_.moments})
    list->resize(kSimdWidth * (layout_->hinges.size() + 1));
  work_.overstrained.clear();
  return uses_avx2_ ? pull_avx2(positions, forces, seconds) : pull(positions, forces, seconds);
}

// An evenly loaded cloth reaches its limit everywhere at once, and would vanish. So the worst
// triangle tears first. Until sound has carried that relief across the cloth, others tear only if
// they are well past the limit, as those at the ends of a tear are.
std::optional<double> ClothElements::tear(std::span<const Vec3> positions, double seconds) {
  constexpr double kWellPast = 1.15;
  unloading_ -= seconds;
  if (work_.overstrained.empty()) return std::nullopt;
  const double worst = std::ranges::max(work_.overstrained).first;
  if (unloading_ > 0 && worst <= kWellPast * *cloth_->tear) return std::nullopt;
  for (const auto& [strain, triangle] : work_.overstrained)
    if (strain > kWellPast * *cloth_->tear) is_torn_[triangle] = true;
  is_torn_[std::ranges::max(work_.overstrained).second] = true;
  unloading_ = length(cloth_->mesh->bounds.size()) * std::sqrt(cloth_->density / cloth_->stiffness);
  std::vector<Vec3> unused(cloth_->mesh->vertices.size());
  const double before = find_forces(positions, unused.data(), 0).energy;
  lay_out();
  return before - find_forces(positions, unused.data(), 0).energy;
}

void ClothElements::write_to(Deformation& deformation) const {
  creep_.write_to(deformation);
  if (!cloth_->tear) return;
  deformation.torn = {};
  for (std::size_t i = 0; i < is_torn_.size(); ++i)
    if (is_torn_[i]) deformation.torn.edit().push_back(static_cast<int>(i));
}

}  // namespace carom
