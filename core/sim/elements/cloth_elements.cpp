// Stretching is Hooke's law in the principal stretches σ, at any size:
//   μ Σ(σ − 1)² + ½ λ (Σσ − 2)²   for each unit of area,
// where Σσ = √(|F|² + 2J) for the deformation gradient F and the ratio of areas J. Its damping acts
// on Green's strain. cloth_layout.cpp derives the bending.
// Roots and quotients are slow to come, so they have short loops of their own, in which several
// batches are under way at once.
// The formulas are arranged in small quantities, so that single precision loses none of them.

#include "core/sim/elements/cloth_elements.hpp"

#include <bit>
#include <cassert>

namespace carom {
namespace {

constexpr std::size_t kBatchesAtOnce = 12;
/// A triangle's moments push no harder than if it had this share of its area.
constexpr float kLeastAreaShare = 0.1F;
/// Below this share, rounding blurs the direction in which it would open out.
constexpr float kCrushedShare = 1e-3F;

[[gnu::always_inline]] inline std::array<SimdFloat, 3> times_symmetric(
    const std::array<SimdFloat, 6>& m, const std::array<SimdFloat, 3>& v) {
  return {m[0] * v[0] + m[5] * v[1] + m[4] * v[2], m[5] * v[0] + m[1] * v[1] + m[3] * v[2],
          m[4] * v[0] + m[3] * v[1] + m[2] * v[2]};
}

[[gnu::always_inline]] inline SimdFloat dot_of(const std::array<SimdFloat, 3>& a,
                                               const std::array<SimdFloat, 3>& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

}  // namespace

ClothElements::ClothElements(const Cloth& cloth)
    : cloth_(std::make_shared<const Cloth>(cloth)),
      shear_(cloth.stiffness / (2 * (1 + cloth.poisson))),
      lame_(cloth.stiffness * cloth.poisson / (1 - squared(cloth.poisson))),
      unit_(length_unit_of(cloth)),
      is_torn_(cloth.mesh->triangles.size()),
      creep_(cloth, is_torn_.size()) {
  if (cloth.deformation)
    for (const int triangle : cloth.deformation->torn) is_torn_[triangle] = true;
  // It has been stretched for long enough that its damping has caught up.
  for (std::size_t i = 0; !cloth.deformation && cloth.damping > 0 && i < is_torn_.size(); ++i)
    for (const std::size_t axis : {0, 1})
      creep_[i / kFloatWidth][axis][i % kFloatWidth] =
          static_cast<float>(0.5 * squared(1 + cloth.prestrain) - 0.5);
  lay_out();
}

struct ClothElements::Pass {
  const Triangles* triangles;
  const Shapes* all_shapes;
  Placed* ring;
  std::size_t ring_mask;
  FourFloats* normals;
  float* moments;
  Creep::Lanes* creeps;
  const Vec3* places;
  PaddedVectors::Access pushes;
  Viscosity viscosity;
  float per_unit;
  float lame;
  float bending;
  Sums sums;

  const Shapes& shapes_of(std::size_t batch) const { return all_shapes[triangles[batch].shapes]; }
  Placed& placed(std::size_t batch) const { return ring[batch & ring_mask]; }

  void place(std::size_t batch) const {
    const Shapes& shapes = shapes_of(batch);
    std::array<SimdVec3, 2> us;
    std::array<SimdVec3, 2> vs;
    std::array<DoubleHalves, 3> changes{};
#pragma GCC unroll 2
    for (std::size_t half = 0; half < 2; ++half) {
      const auto& [a, b, c] = triangles[batch].corners[half];
      const SimdVec3 first = gather(places, a);
      us[half] = gather(places, b) - first;
      vs[half] = gather(places, c) - first;
      changes[0][half] = dot(us[half], us[half]) - shapes.products[half][0];
      changes[1][half] = dot(vs[half], vs[half]) - shapes.products[half][1];
      changes[2][half] = dot(us[half], vs[half]) - shapes.products[half][2];
    }
    const SimdFloat uu = per_unit * per_unit * narrowed(changes[0][0], changes[0][1]);
    const SimdFloat vv = per_unit * per_unit * narrowed(changes[1][0], changes[1][1]);
    const SimdFloat uv = per_unit * per_unit * narrowed(changes[2][0], changes[2][1]);
    const auto& [p, q, r] = shapes.inverse;
    const SimdFloat along_u = q * uu + r * uv;
    Placed& own = placed(batch);
    own.u = per_unit * narrowed(us[0], us[1]);
    own.v = per_unit * narrowed(vs[0], vs[1]);
    own.strain = {without_noise(p * p * uu), without_noise(q * along_u + r * (q * uv + r * vv)),
                  without_noise(p * along_u)};
  }

  void find_normals(std::size_t batch) const {
    const auto& [p, q, r] = shapes_of(batch).inverse;
    Placed& own = placed(batch);
    const SimdFloat3 area = cross(own.u, own.v);
    const SimdFloat double_area = square_root(dot(area, area));
    own.ratio = p * r * double_area;
    own.normal = 1 / (double_area + kTinyExtent) * area;
    store_rows(own.normal, normals + kFloatWidth * batch);
  }

  // One division serves for four.
  void find_stretches(std::size_t batch) const {
    Placed& own = placed(batch);
    const auto& [xx, yy, xy] = own.strain;
    const SimdFloat sum =
        square_root(simd_max(xx + yy + 2 * own.ratio + 2, kCrushedShare * kCrushedShare));
    const SimdFloat least = simd_max(own.ratio, kLeastAreaShare);
    const SimdFloat size = sum * simd_max(own.ratio, kCrushedShare);
    const SimdFloat conjugates = (own.ratio + 1) * (sum + 2);
    const SimdFloat inverse = 1 / (conjugates * least * size);
    const SimdFloat per_conjugates = least * size * inverse;
    own.growth = (xx + yy + (xx * yy - xy * xy)) * (sum + 2) * per_conjugates;
    own.extension = (xx + yy + 2 * own.growth) * (own.ratio + 1) * per_conjugates;
    own.shrinkage = conjugates * size * inverse;
    own.per_size = conjugates * least * inverse;
  }

  // Each side of a hinge measures its angle for itself, which is quicker than fetching it.
  template <std::size_t kEdge>
  void find_angles(std::size_t batch) {
    Placed& own = placed(batch);
    const HingeAngle angle(own.normal, gather(normals, triangles[batch].neighbours[kEdge]),
                           kEdge == 0   ? own.v - own.u
                           : kEdge == 1 ? -own.v
                                        : own.u);
    const SimdFloat slope = 1 + angle.measure * angle.measure * (1.0F / 16);
    sums.slope = simd_max(sums.slope, slope);
    own.angles[kEdge] = angle.measure - shapes_of(batch).rest_angles[kEdge];
    own.slopes[kEdge] = slope * angle.inverse_length;
  }

  void find_moments(std::size_t batch) {
    const Shapes& shapes = shapes_of(batch);
    const Triple& angles = placed(batch).angles;
    Triple own = times_symmetric(shapes.bending, angles);
    sums.bending.elastic += partial_sums(0.5F * dot_of(own, angles));
    if (viscosity.share > 0) {
      Creep::Lanes& creep = creeps[batch];
      const Triple lags{viscosity.relax(angles[0], creep[3]), viscosity.relax(angles[1], creep[4]),
                        viscosity.relax(angles[2], creep[5])};
      const Triple viscous = times_symmetric(shapes.bending, lags);
      for (std::size_t k = 0; k < 3; ++k) own[k] += viscosity.share * viscous[k];
      sums.bending.viscous += partial_sums(viscosity.share / 2 * dot_of(viscous, lags));
    }
    for (std::size_t k = 0; k < 3; ++k)
      store_floats(moments + moment_at(kFloatWidth * batch, k), placed(batch).slopes[k] * own[k]);
  }

  // It is the second of Piola and Kirchhoff's. J's part in it is J·C⁻¹ for the metric C = FᵀF.
  Triple find_stress(std::size_t batch) {
    const SimdFloat& area = shapes_of(batch).area;
    const Placed& own = placed(batch);
    const auto& [xx, yy, xy] = own.strain;
    sums.stretch = simd_max(sums.stretch, simd_max(xx, yy) + simd_abs(xy));
    sums.shrinkage = simd_max(sums.shrinkage, area > 0 ? own.shrinkage : SimdFloat{});
    sums.stretching.elastic += partial_sums(0.5F * area *
                                            (own.growth * own.growth - (xx * yy - xy * xy) +
                                             (1 + lame) * own.extension * own.extension));
    const SimdFloat ratio = simd_max(own.ratio, kCrushedShare);
    const SimdFloat turning = (lame * own.extension - 2) * own.per_size;
    const SimdFloat even = (2 * (own.extension * ratio + simd_max(own.growth, kCrushedShare - 1)) +
                            lame * own.extension * (ratio + 1)) *
                           own.per_size;
    const Triple elastic{even + turning * yy, even + turning * xx, -turning * xy};
    if (!(viscosity.share > 0)) return elastic;
    Creep::Lanes& creep = creeps[batch];
    const Triple lag{viscosity.relax(0.5F * xx, creep[0]), viscosity.relax(0.5F * yy, creep[1]),
                     viscosity.relax(0.5F * xy, creep[2])};
    const SimdFloat pressure = viscosity.share * lame * (lag[0] + lag[1]);
    const float shear = 2 * viscosity.share;
    const Triple viscous{shear * lag[0] + pressure, shear * lag[1] + pressure, shear * lag[2]};
    sums.stretching.viscous += partial_sums(
        area * (0.5F * (viscous[0] * lag[0] + viscous[1] * lag[1]) + viscous[2] * lag[2]));
    return {elastic[0] + viscous[0], elastic[1] + viscous[1], elastic[2] + viscous[2]};
  }

  // The hinges' moments add up to a torque on each triangle, which its corners bear along its
  // normal.
  void push_corners(std::size_t batch) {
    const Triple stress = find_stress(batch);
    const Shapes& shapes = shapes_of(batch);
    const Placed& own = placed(batch);
    const auto& [p, q, r] = shapes.inverse;
    const SimdFloat across = p * stress[2] + q * stress[1];
    const SimdFloat by_u = -shapes.area * (p * (p * stress[0] + q * stress[2]) + q * across);
    const SimdFloat by_v = -shapes.area * r * r * stress[1];
    const SimdFloat by_other = -shapes.area * r * across;
    const auto moment = [&](std::size_t k) {
      return load_floats(moments + moment_at(kFloatWidth * batch, k)) +
             gather(moments, triangles[batch].their_moments[k]);
    };
    const SimdFloat opposite = moment(0);
    const SimdFloat3 torque = (moment(2) - opposite) * own.u + (opposite - moment(1)) * own.v;
    const SimdFloat per_torque = bending * p * r * own.shrinkage;
    const auto seconds = double_rows_of(by_u * own.u + by_other * own.v -
                                        per_torque * dot(torque, own.v) * own.normal);
    const auto thirds = double_rows_of(by_other * own.u + by_v * own.v +
                                       per_torque * dot(torque, own.u) * own.normal);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kFloatWidth; ++i) {
      const std::size_t half = i % 2;
      const std::size_t lane = i / 2;
      const auto& [a, b, c] = triangles[batch].corners[half];
      const std::array at{a[lane], b[lane], c[lane]};
      pushes.add(at[0], -(seconds[lane][half] + thirds[lane][half]));
      pushes.add(at[1], seconds[lane][half]);
      pushes.add(at[2], thirds[lane][half]);
    }
  }
};

void ClothElements::note_overstrained(std::size_t batch, const Triple& strain) {
  const SimdFloat half_difference = 0.5F * (strain[0] - strain[1]);
  const SimdFloat most = 0.5F * (strain[0] + strain[1]) +
                         square_root(half_difference * half_difference + strain[2] * strain[2]);
  for (std::size_t lane = 0; lane < kFloatWidth; ++lane)
    if (1.0 + most[lane] > squared(1 + *cloth_->tear))
      work_.overstrained.emplace_back(std::sqrt(1.0 + most[lane]) - 1, kFloatWidth * batch + lane);
}

// Bending needs the neighbours' normals, and pushing needs their moments. So each follows the stage
// before it as closely as the mesh allows, while its numbers are still in the cache.
ClothElements::Sums ClothElements::pull(std::span<const Vec3> positions, Vec3* forces,
                                        double seconds) {
  const Layout& layout = *layout_;
  const std::size_t count = layout.triangles.size();
  work_.placed.resize(std::bit_ceil(std::min(2 * layout.bandwidth + kBatchesAtOnce, count)));
  Pass pass{layout.triangles.data(),
            layout.shapes.data(),
            work_.placed.data(),
            work_.placed.size() - 1,
            work_.normals.data(),
            work_.moments.data(),
            creep_.data(),
            positions.data(),
            work_.forces.resized(positions.size()),
            {cloth_->damping, seconds},
            static_cast<float>(1 / unit_),
            static_cast<float>(lame_ / shear_),
            static_cast<float>(cloth_->bending / (shear_ * squared(unit_)))};
  for (std::size_t front = 0; front < count + 2 * layout.bandwidth; front += kBatchesAtOnce) {
    const auto run = [&](std::size_t lag, const auto&... stages) {
      const std::size_t first = std::max(front, lag) - lag;
      const std::size_t end = std::min(std::max(front + kBatchesAtOnce, lag) - lag, count);
      const auto loop = [&](const auto& stage) {
        for (std::size_t i = first; i < end; ++i) stage(i);
      };
      (loop(stages), ...);
    };
    run(
        0, [&](std::size_t i) { pass.place(i); }, [&](std::size_t i) { pass.find_normals(i); },
        [&](std::size_t i) { pass.find_stretches(i); });
    if (cloth_->tear) run(0, [&](std::size_t i) { note_overstrained(i, pass.placed(i).strain); });
    if (cloth_->bending > 0)
      run(
          layout.bandwidth, [&](std::size_t i) { pass.find_angles<0>(i); },
          [&](std::size_t i) { pass.find_angles<1>(i); },
          [&](std::size_t i) { pass.find_angles<2>(i); },
          [&](std::size_t i) { pass.find_moments(i); });
    run(2 * layout.bandwidth, [&](std::size_t i) { pass.push_corners(i); });
  }
  work_.forces.move_to(forces, shear_ * unit_);
  return pass.sums;
}

CAROM_AVX2 ClothElements::Sums ClothElements::pull_avx2(std::span<const Vec3> positions,
                                                        Vec3* forces, double seconds) {
  return pull(positions, forces, seconds);
}

ElementReport ClothElements::find_forces(std::span<const Vec3> positions, Vec3* forces,
                                         double seconds) {
  assert(seconds >= 0 && seconds <= kRelaxationTime);
  const std::size_t triangles = kFloatWidth * layout_->triangles.size();
  work_.normals.resize(triangles);
  work_.moments.resize(moment_at(triangles, 0));
  work_.overstrained.clear();
  const Sums sums =
      uses_avx2_ ? pull_avx2(positions, forces, seconds) : pull(positions, forces, seconds);
  const auto joules = [&](SimdDouble Energies::*kind) {
    return shear_ * squared(unit_) * horizontal_sum(sums.stretching.*kind) +
           cloth_->bending * horizontal_sum(sums.bending.*kind);
  };
  const Viscosity viscosity(cloth_->damping, seconds);
  const double most = 1 + horizontal_max(sums.stretch);
  const double rate = layout_->stretching_rate *
                          (1 + viscosity.share * most + lame_ / (lame_ + shear_) * (1 - 1 / most)) +
                      layout_->bending_rate * (1 + viscosity.share) *
                          squared(horizontal_max(sums.slope) * horizontal_max(sums.shrinkage));
  return {joules(&Energies::elastic) + joules(&Energies::viscous),
          viscosity.loss(joules(&Energies::viscous)), std::sqrt(rate),
          layout_->longest_edge * std::sqrt(most)};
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
