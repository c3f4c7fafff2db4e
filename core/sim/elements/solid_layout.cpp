// What a soft solid's cells are like at rest.

#include "core/sim/elements/solid_elements.hpp"

namespace carom {
namespace {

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

/// Whether a cell with those modes is a box along the axes.
bool is_box(std::array<Vec3, 8> modes) {
  const double size = std::min({modes[1].x, modes[2].y, modes[4].z});
  modes[0] = {};
  modes[1].x = modes[2].y = modes[4].z = 0;
  return std::ranges::all_of(
      modes, [&](const Vec3& mode) { return largest(abs(mode)) <= kSameShape * size; });
}

}  // namespace

/// Returns a bound on its stiffness at each corner.
double SolidElements::lay_out_cell(const SoftSolid& solid, std::size_t index,
                                   Shapes& shapes) const {
  const std::size_t lane = index % kFloatWidth;
  Geometry<SimdVec3>& half = shapes.halves[lane / kSimdWidth];
  const Hexahedron& cell = solid.mesh->cells[index];
  const double volume = volume_of(cell, solid.mesh->vertices);
  shapes.volume[lane] = static_cast<float>(volume / (unit_ * squared(unit_)));
  std::array<Vec3, 8> modes;
  for (std::size_t i = 0; i < 8; ++i) modes[i] = solid.mesh->vertices[cell[i]];
  to_modes(modes);
  shapes.are_boxes = shapes.are_boxes && is_box(modes);
  std::array<Vec3, 8> gradients = volume_gradients(modes);
  Mat3 sum(0);
  for (std::size_t i = 1; i < 7; ++i) {
    set_lane(half.gradients[i - 1], lane % kSimdWidth, gradients[i] /= volume);
    shapes.geometry.gradients[i - 1].set(lane, unit_ * gradients[i]);
    sum += 8.0 * outerProduct(gradients[i], gradients[i]);
  }
  double hourglass = 0;
  for (std::size_t i = 0; i < kHourglassModes.size(); ++i) {
    const std::size_t mode = kHourglassModes[i];
    double longest = 0;  // of the mode's sides, times four and squared
    for (const std::size_t side : {1, 2, 4})
      if ((mode & side) != 0) longest = std::max(longest, squared(modes[side]));
    const double stiffness = solid.young * volume / ((mode == 7 ? 9 : 3) * longest);
    set_lane(half.hourglass[i], lane % kSimdWidth, modes[mode]);
    shapes.geometry.hourglass[i].set(lane, modes[mode] / unit_);
    shapes.hourglass_stiffness[i][lane] = static_cast<float>(stiffness / (shear_ * unit_));
    hourglass = std::max(hourglass, stiffness * (8 + dot(modes[mode], sum * modes[mode])));
  }
  shapes.gentle_energy[lane] = gentle_energy_of(shapes, lane);
  const Vec2 lame = lame_constants(solid);
  const double uniform = volume * (2 * lame.x * largest(abs(sum[0]) + abs(sum[1]) + abs(sum[2])) +
                                   lame.y * (sum[0][0] + sum[1][1] + sum[2][2]));
  // A box's hourglass modes are square to its uniform strains, so their stiffnesses do not add.
  return is_box(modes) ? std::max(hourglass, uniform) : hourglass + uniform;
}

SolidElements::Layout SolidElements::layout_of(const SoftSolid& solid) const {
  const SoftMesh& mesh = *solid.mesh;
  const auto are_same_boxes = [](const Shapes& a, const Shapes& b) {
    const auto sides_of = [](const Shapes& own) {
      const auto& [low, high] = own.halves;
      return std::array{low.gradients[0].x,  low.gradients[1].y,  low.gradients[3].z,
                        high.gradients[0].x, high.gradients[1].y, high.gradients[3].z};
    };
    return a.are_boxes && b.are_boxes && are_alike(sides_of(a), sides_of(b));
  };
  Layout layout;
  std::vector<double> stiffnesses(mesh.vertices.size());
  for (std::size_t first = 0; first < mesh.cells.size(); first += kFloatWidth) {
    Batch& batch = layout.batches.emplace_back();
    Shapes shapes;
    for (std::size_t i = first; i < std::min(first + kFloatWidth, mesh.cells.size()); ++i) {
      const double stiffness = lay_out_cell(solid, i, shapes);
      for (std::size_t corner = 0; corner < 8; ++corner)
        stiffnesses[batch.corners[(i - first) / kSimdWidth][corner][i % kSimdWidth] =
                        mesh.cells[i][corner]] += stiffness;
    }
    if (layout.shapes.empty() || !are_same_boxes(layout.shapes.back(), shapes))
      layout.shapes.push_back(shapes);
    batch.shapes = static_cast<std::uint32_t>(layout.shapes.size() - 1);
  }
  layout.rate = top_ratio(stiffnesses, mesh, solid.density);
  return layout;
}

}  // namespace carom
