// Stretching is Hooke's law in the principal stretches σ, at any size:
//   μ Σ(σ − 1)² + ½ λ (Σσ − 2)²   for each unit of area,
// where Σσ = √(|F|² + 2J) for the deformation gradient F and the ratio of areas J. Its damping acts
// on Green's strain. cloth_layout.cpp derives the bending.

#include "core/sim/elements/cloth_elements.hpp"

#include <cassert>

namespace carom {
namespace {

/// Keeps a lane that has no triangle, or a crushed one, from dividing by zero.
constexpr double kTinyExtent = 1e-150;
/// A triangle's moments push no harder than if it had this share of its area.
constexpr double kLeastAreaShare = 0.1;

[[gnu::always_inline]] inline std::array<SimdDouble, 3> times_symmetric(
    const std::array<SimdDouble, 6>& m, const std::array<SimdDouble, 3>& v) {
  return {m[0] * v[0] + m[5] * v[1] + m[4] * v[2], m[5] * v[0] + m[1] * v[1] + m[3] * v[2],
          m[4] * v[0] + m[3] * v[1] + m[2] * v[2]};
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

void ClothElements::place_triangles(const Vec3* positions) {
  for (std::size_t i = 0; i < layout_->triangles.size(); ++i) {
    const Triangles& batch = layout_->triangles[i];
    Placed& placed = work_.placed[i];
    const SimdVec3 first = gather(positions, batch.corners[0]);
    placed.u = gather(positions, batch.corners[1]) - first;
    placed.v = gather(positions, batch.corners[2]) - first;
    const SimdVec3 normal = cross(placed.u, placed.v);
    placed.double_area = simd_sqrt(dot(normal, normal));
    placed.normal = 1 / (placed.double_area + kTinyExtent) * normal;
    for (std::size_t lane = 0; lane < kSimdWidth; ++lane)
      work_.normals[kSimdWidth * i + lane] = placed.normal[lane];
  }
}

void ClothElements::measure_hinges(const Vec3* positions, Sums& sums) {
  for (std::size_t i = 0; i < layout_->hinges.size(); ++i) {
    const Hinges& batch = layout_->hinges[i];
    const SimdVec3 edge = gather(positions, batch.ends[1]) - gather(positions, batch.ends[0]);
    const SimdVec3 first = gather(work_.normals.data(), batch.sides[0]);
    const SimdVec3 second = gather(work_.normals.data(), batch.sides[1]);
    const SimdDouble inverse_length = 1 / (simd_sqrt(dot(edge, edge)) + kTinyExtent);
    const SimdDouble angle =
        hinge_angle(dot(cross(first, second), edge) * inverse_length, dot(first, second));
    const SimdDouble slope = 1 + angle * angle * (1.0 / 16);
    sums.slope = simd_max(sums.slope, slope);
    simd_store(&work_.angles[kSimdWidth * i], angle);
    simd_store(&work_.slopes[kSimdWidth * i], slope * inverse_length);
    simd_store(&work_.moments[kSimdWidth * i], SimdDouble{});
  }
}

void ClothElements::add_moments(const Viscosity& viscosity, Sums& sums) {
  for (std::size_t i = 0; i < layout_->triangles.size(); ++i) {
    const Triangles& batch = layout_->triangles[i];
    std::array<SimdDouble, 3> angles;
    for (std::size_t k = 0; k < 3; ++k)
      angles[k] = gather(work_.angles.data(), batch.hinges[k]) - batch.rest_angles[k];
    std::array<SimdDouble, 3> moments = times_symmetric(batch.bending, angles);
    for (std::size_t k = 0; k < 3; ++k) sums.energy += 0.5 * moments[k] * angles[k];
    if (viscosity.share > 0) {
      for (std::size_t k = 0; k < 3; ++k) angles[k] = viscosity.relax(angles[k], creep_[i][3 + k]);
      const std::array<SimdDouble, 3> weak = times_symmetric(batch.bending, angles);
      for (std::size_t k = 0; k < 3; ++k) {
        moments[k] += viscosity.share * weak[k];
        sums.weak_energy += viscosity.share / 2 * weak[k] * angles[k];
      }
    }
    for (std::size_t k = 0; k < 3; ++k)
      for (std::size_t lane = 0; lane < kSimdWidth; ++lane)
        work_.moments[batch.hinges[k][lane]] += moments[k][lane];
  }
}

void ClothElements::note_overstrained(std::size_t batch, const std::array<SimdDouble, 3>& metric) {
  const double limit = squared(1 + *cloth_->tear);
  const SimdDouble first = limit - metric[0];
  const SimdDouble second = limit - metric[1];
  const SimdDouble margin = simd_min(first + second, first * second - metric[2] * metric[2]);
  for (std::size_t lane = 0; lane < kSimdWidth; ++lane)
    if (margin[lane] < 0)
      work_.overstrained.push_back(static_cast<std::uint32_t>(kSimdWidth * batch + lane));
}

/// Returns the forces on the second and third corners.
std::array<SimdVec3, 2> ClothElements::stretch(std::size_t batch, const Viscosity& viscosity,
                                               Sums& sums) {
  const Triangles& own = layout_->triangles[batch];
  const Placed& placed = work_.placed[batch];
  const SimdVec3 x = own.inverse[0] * placed.u;
  const SimdVec3 y = own.inverse[1] * placed.u + own.inverse[2] * placed.v;
  const std::array metric{dot(x, x), dot(y, y), dot(x, y)};
  const SimdDouble trace = metric[0] + metric[1];
  const SimdDouble sum =
      simd_sqrt(trace + 2 * placed.double_area * own.inverse[0] * own.inverse[2]);
  sums.energy += own.area * (shear_ * (trace - 2 * sum + 2) + lame_ / 2 * (sum - 2) * (sum - 2));
  sums.stretch = simd_max(sums.stretch, simd_max(metric[0], metric[1]) + simd_abs(metric[2]));
  if (cloth_->tear) note_overstrained(batch, metric);

  const SimdDouble turning = (lame_ * (sum - 2) - 2 * shear_) / (sum + kTinyExtent);
  std::array stress{2 * shear_ + turning, 2 * shear_ + turning, SimdDouble{}};
  if (viscosity.share > 0) {
    const std::array lag{viscosity.relax(0.5 * metric[0] - 0.5, creep_[batch][0]),
                         viscosity.relax(0.5 * metric[1] - 0.5, creep_[batch][1]),
                         viscosity.relax(0.5 * metric[2], creep_[batch][2])};
    const SimdDouble pressure = viscosity.share * lame_ * (lag[0] + lag[1]);
    const double shear = 2 * viscosity.share * shear_;
    const std::array weak{shear * lag[0] + pressure, shear * lag[1] + pressure, shear * lag[2]};
    sums.weak_energy += own.area * (0.5 * (weak[0] * lag[0] + weak[1] * lag[1]) + weak[2] * lag[2]);
    for (std::size_t k = 0; k < 3; ++k) stress[k] += weak[k];
  }
  const SimdVec3 along_x = stress[0] * x + stress[2] * y + turning * cross(y, placed.normal);
  const SimdVec3 along_y = stress[2] * x + stress[1] * y + turning * cross(placed.normal, x);
  return {-own.area * own.inverse[0] * along_x - own.area * own.inverse[1] * along_y,
          -own.area * own.inverse[2] * along_y};
}

// The hinges' moments add up to a torque on each triangle, which its corners bear along its normal.
ElementReport ClothElements::pull(const Vec3* positions, Vec3* forces, double seconds) {
  const Viscosity viscosity(cloth_->damping, seconds);
  const bool bends = cloth_->bending > 0;
  Sums sums;
  place_triangles(positions);
  if (bends) {
    measure_hinges(positions, sums);
    add_moments(viscosity, sums);
    for (std::size_t i = 0; i < work_.moments.size(); ++i) work_.moments[i] *= work_.slopes[i];
  }
  for (std::size_t i = 0; i < layout_->triangles.size(); ++i) {
    const Triangles& batch = layout_->triangles[i];
    std::array<SimdVec3, 2> pulls = stretch(i, viscosity, sums);
    if (bends) {
      const auto& [u, v, normal, double_area] = work_.placed[i];
      std::array<SimdDouble, 3> moments;
      for (std::size_t k = 0; k < 3; ++k)
        moments[k] = gather(work_.moments.data(), batch.hinges[k]);
      const SimdVec3 torque = (moments[2] - moments[0]) * u + (moments[0] - moments[1]) * v;
      const SimdDouble inverse =
          1 / simd_max(double_area, 2 * kLeastAreaShare * batch.area + kTinyExtent);
      sums.shrinkage = simd_max(sums.shrinkage, 2 * batch.area * inverse);
      pulls[0] = pulls[0] - dot(torque, v) * inverse * normal;
      pulls[1] = pulls[1] + dot(torque, u) * inverse * normal;
    }
    scatter_add(forces, batch.corners[0], SimdVec3{} - pulls[0] - pulls[1]);
    scatter_add(forces, batch.corners[1], pulls[0]);
    scatter_add(forces, batch.corners[2], pulls[1]);
  }
  const double weak_energy = horizontal_sum(sums.weak_energy);
  const double stretch = std::max(horizontal_max(sums.stretch), 1.0);
  const double rate = layout_->stretching_rate * (1 + viscosity.share * stretch +
                                                  lame_ / (lame_ + shear_) * (1 - 1 / stretch)) +
                      layout_->bending_rate * (1 + viscosity.share) *
                          squared(horizontal_max(sums.slope) * horizontal_max(sums.shrinkage));
  return {horizontal_sum(sums.energy) + weak_energy, viscosity.loss(weak_energy), std::sqrt(rate)};
}

CAROM_AVX2 ElementReport ClothElements::pull_avx2(const Vec3* positions, Vec3* forces,
                                                  double seconds) {
  return pull(positions, forces, seconds);
}

ElementReport ClothElements::add_forces(const Vec3* positions, Vec3* forces, double seconds) {
  assert(seconds >= 0 && seconds <= Viscosity::kShortestRelaxation);
  work_.placed.resize(layout_->triangles.size());
  work_.normals.resize(kSimdWidth * layout_->triangles.size());
  for (std::vector<double>* list : {&work_.angles, &work_.slopes, &work_.moments})
    list->resize(kSimdWidth * (layout_->hinges.size() + 1));
  work_.overstrained.clear();
  return uses_avx2_ ? pull_avx2(positions, forces, seconds) : pull(positions, forces, seconds);
}

std::optional<double> ClothElements::tear(const Vec3* positions) {
  if (work_.overstrained.empty()) return std::nullopt;
  for (const std::uint32_t triangle : work_.overstrained) is_torn_[triangle] = true;
  std::vector<Vec3> unused(cloth_->mesh->vertices.size());
  const double before = add_forces(positions, unused.data(), 0).energy;
  lay_out();
  return before - add_forces(positions, unused.data(), 0).energy;
}

void ClothElements::write_to(Deformation& deformation) const {
  creep_.write_to(deformation);
  if (!cloth_->tear) return;
  deformation.torn = {};
  for (std::size_t i = 0; i < is_torn_.size(); ++i)
    if (is_torn_[i]) deformation.torn.edit().push_back(static_cast<int>(i));
}

}  // namespace carom
