// The cells of a grid whose centres are inside a solid are kept. Each outer vertex is then moved to
// where the surface's planes near its faces meet, which keeps sharp edges, as dual contouring does
// (Ju and others, 2002).

#include "core/geometry/hex_mesh.hpp"

#include <glm/vec4.hpp>

#include <map>
#include <numeric>

#include "core/base/disjoint_sets.hpp"
#include "core/base/math.hpp"
#include "core/geometry/closest_points.hpp"
#include "core/geometry/sphere_grid.hpp"

namespace carom {
namespace {

constexpr int kFittingRounds = 10;
/// A fitted cell keeps this share of its volume, and a triangle this share of the shortest side.
constexpr double kLeastCellShare = 0.25;
/// The cells may miss the solid's volume by this share, and are then scaled to it.
constexpr double kMostVolumeMiss = 0.3;

using Quad = std::array<std::uint32_t, 4>;

Bounds bounds_of_surface(const Solid& solid) {
  Bounds bounds;
  for (const Vec3& vertex : solid.surface.vertices) bounds.include(vertex);
  return bounds;
}

class Voxels {
 public:
  Voxels(const Solid& solid, std::span<const Triangle> triangles, double cell)
      : bounds_(bounds_of_surface(solid)),
        counts_(grid_for(solid, cell)),
        windings_(static_cast<std::size_t>(counts_.x) * counts_.y * counts_.z) {
    for (const Triangle& triangle : triangles) cross_rows(triangle);
    for (auto row = windings_.begin(); row != windings_.end(); row += counts_.x)
      std::partial_sum(row, row + counts_.x, row);
  }

  const glm::ivec3& counts() const { return counts_; }
  Vec3 side() const { return bounds_.size() / Vec3(counts_); }
  Vec3 corner(const glm::ivec3& at) const {
    return bounds_.enclosing_sphere().centre + (Vec3(at) - Vec3(counts_) / 2.0) * side();
  }
  bool is_inside(const glm::ivec3& at) const {
    return at == clamp(at, glm::ivec3(0), counts_ - 1) && windings_[place_of(at)] > 0;
  }

 private:
  std::size_t place_of(const glm::ivec3& at) const {
    return at.x + counts_.x * (at.y + static_cast<std::size_t>(counts_.y) * at.z);
  }

  /// Notes where it enters or leaves each row of cells along x.
  void cross_rows(const Triangle& triangle) {
    constexpr Vec3 kOffEdges{0.5, 0.5 + 1.37e-7, 0.5 + 2.93e-7};  // so that no row meets an edge
    Triangle flat;
    Vec3 depths;
    Bounds reach;
    for (int i = 0; i < 3; ++i) {
      const Vec3 at = (triangle[i] - bounds_.low) / side() - kOffEdges;
      depths[i] = at.x;
      reach.include(flat[i] = {0, at.y, at.z});
    }
    const glm::ivec3 low = max(ceil(reach.low), 0.0);
    const glm::ivec3 high = min(floor(reach.high), Vec3(counts_ - 1));
    for (int z = low.z; z <= high.z; ++z)
      for (int y = low.y; y <= high.y; ++y) {
        const Vec3 weights = foot_in_plane({0, y, z}, flat);
        if (!is_within_triangle(weights)) continue;
        if (const int x = std::max(0, static_cast<int>(std::ceil(dot(weights, depths))));
            x < counts_.x)
          windings_[place_of({x, y, z})] += area_vector(flat).x < 0 ? 1 : -1;
      }
  }

  Bounds bounds_;
  glm::ivec3 counts_;
  std::vector<int> windings_;
};

class HexMesher {
 public:
  HexMesher(const Solid& solid, double cell)
      : triangles_(triangles_of(solid.surface)), voxels_(solid, triangles_, cell) {
    const glm::ivec3& counts = voxels_.counts();
    for (int z = 0; z < counts.z; ++z)
      for (int y = 0; y < counts.y; ++y)
        for (int x = 0; x < counts.x; ++x)
          if (voxels_.is_inside({x, y, z})) add_cell({x, y, z});
    on_grid_ = plan_.vertices;
  }

  bool is_one_piece() const {
    DisjointSets pieces(plan_.vertices.size());
    for (const Hexahedron& cell : plan_.cells)
      for (const std::uint32_t corner : cell) pieces.join(cell[0], corner);
    return !plan_.cells.empty() && std::ranges::all_of(plan_.cells, [&](const Hexahedron& cell) {
      return pieces.root(cell[0]) == pieces.root(0);
    });
  }

  double volume() const {
    double sum = 0;
    for (const Hexahedron& cell : plan_.cells) sum += volume_of(cell, plan_.vertices);
    return sum;
  }

  void fit_to_surface() {
    SphereGrid grid(triangles_.size(), std::nullopt);
    for (std::uint32_t i = 0; i < triangles_.size(); ++i)
      grid.place(i, sphere_around(triangles_[i]));
    for (int round = 0; round < kFittingRounds; ++round) {
      const std::vector<Planes> planes = planes_near_faces(grid);
      const std::vector<Vec3> smoothed = smoothed_vertices();
      for (std::size_t i = 0; i < smoothed.size(); ++i) {
        const Vec3 shift = planes[i].meeting_near(smoothed[i]) - on_grid_[i];
        plan_.vertices[i] = on_grid_[i] + clamp(shift, -voxels_.side(), voxels_.side());
      }
    }
    while (draw_back_crushed()) {
    }
  }

  SoftPlan finish(double scale) {
    for (const Quad& face : faces_)
      std::ranges::copy(halves_of(face), std::back_inserter(plan_.triangles));
    for (Vec3& vertex : plan_.vertices) vertex *= scale;
    return std::move(plan_);
  }

 private:
  /// The normal equations for the point that is nearest some planes.
  struct Planes {
    Mat3 matrix{0};
    Vec3 right;

    /// Along the ways that they hardly fix, it stays where it starts.
    Vec3 meeting_near(Vec3 point) const {
      constexpr double kRegularisation = 0.15;
      constexpr int kRefinements = 5;
      const Mat3 solve = inverse(matrix + Mat3(kRegularisation));
      for (int i = 0; i < kRefinements; ++i) point += solve * (right - matrix * point);
      return point;
    }
  };

  void add_cell(const glm::ivec3& at) {
    Hexahedron& cell = plan_.cells.emplace_back();
    for (int i = 0; i < 8; ++i) {
      const glm::ivec3 corner = at + glm::ivec3(i % 2, i / 2 % 2, i / 4);
      const auto [known, is_new] =
          numbers_.try_emplace({corner.x, corner.y, corner.z}, plan_.vertices.size());
      if (is_new) plan_.vertices.push_back(voxels_.corner(corner));
      cell[i] = known->second;
    }
    for (int side = 0; side < 6; ++side) {
      const Vec3 outward = axis_vector(side / 2, side % 2 * 2 - 1);
      if (voxels_.is_inside(at + glm::ivec3(outward))) continue;
      faces_.push_back(face_of(cell, side / 2, side % 2 == 1));
      outwards_.push_back(outward);
    }
  }

  /// Each face takes the plane of the nearest triangle that faces somewhat as it does.
  std::vector<Planes> planes_near_faces(const SphereGrid& grid) const {
    constexpr double kLeastAlignment = 0.05;
    std::vector<Planes> planes(plan_.vertices.size());
    for (std::size_t i = 0; i < faces_.size(); ++i) {
      Vec3 middle;
      for (const std::uint32_t corner : faces_[i]) middle += plan_.vertices[corner] / 4.0;
      std::pair<double, std::uint32_t> best{kInfinity, 0};
      grid.for_each_overlap(
          {middle, largest(voxels_.side())}, [&](std::uint32_t j, const Vec3& /*shift*/) {
            const Triangle& triangle = triangles_[j];
            if (dot(unit_or(area_vector(triangle), Vec3(0)), outwards_[i]) > kLeastAlignment)
              best = std::min(
                  best,
                  {distance(middle, point_of(triangle, closest_on_triangle(middle, triangle))), j});
          });
      if (best.first > largest(voxels_.side())) continue;
      const Vec3 normal = normalize(area_vector(triangles_[best.second]));
      for (const std::uint32_t corner : faces_[i]) {
        planes[corner].matrix += outerProduct(normal, normal);
        planes[corner].right += dot(normal, triangles_[best.second][0]) * normal;
      }
    }
    return planes;
  }

  /// Each goes halfway to the mean of its neighbours: on the surface if it is there.
  std::vector<Vec3> smoothed_vertices() const {
    std::vector<glm::dvec4> sums(plan_.vertices.size(), glm::dvec4(0));
    for (const Quad& face : faces_)
      for (int i = 0; i < 4; ++i) sums[face[i]] += glm::dvec4(plan_.vertices[face[(i + 1) % 4]], 1);
    const std::vector<glm::dvec4> on_surface = sums;
    for (const Hexahedron& cell : plan_.cells)
      for (unsigned i = 0; i < 8; ++i)
        for (const unsigned bit : {1U, 2U, 4U})
          if (on_surface[cell[i]].w == 0)
            sums[cell[i]] += glm::dvec4(plan_.vertices[cell[i ^ bit]], 1);
    std::vector<Vec3> smoothed = plan_.vertices;
    for (std::size_t i = 0; i < sums.size(); ++i)
      smoothed[i] = mix(smoothed[i], Vec3(sums[i]) / sums[i].w, 0.5);
    return smoothed;
  }

  /// Of the diagonal that gives the better triangles.
  std::array<TriangleCorners, 2> halves_of(const Quad& face) const {
    const std::array<TriangleCorners, 2> first{
        {{face[0], face[1], face[2]}, {face[2], face[3], face[0]}}};
    const std::array<TriangleCorners, 2> second{
        {{face[1], face[2], face[3]}, {face[3], face[0], face[1]}}};
    constexpr double kWorthTurning = 1.01;
    return height_of(second) > kWorthTurning * height_of(first) ? second : first;
  }

  /// Zero if they are folded over each other.
  double height_of(const std::array<TriangleCorners, 2>& halves) const {
    const Triangle first = triangle_at(halves[0], plan_.vertices);
    const Triangle second = triangle_at(halves[1], plan_.vertices);
    return dot(area_vector(first), area_vector(second)) > 0
               ? std::min(least_height(first), least_height(second))
               : 0;
  }

  /// Takes the corners of crushed cells and faces back toward the grid. Returns whether there were
  /// any.
  bool draw_back_crushed() {
    constexpr double kRetreat = 0.15;
    const Vec3 side = voxels_.side();
    std::vector<bool> is_crushed(plan_.vertices.size());
    for (const Hexahedron& cell : plan_.cells)
      if (volume_of(cell, plan_.vertices) < kLeastCellShare * side.x * side.y * side.z)
        for (const std::uint32_t corner : cell) is_crushed[corner] = true;
    for (const Quad& face : faces_)
      if (height_of(halves_of(face)) < kLeastCellShare * smallest(side))
        for (const std::uint32_t corner : face) is_crushed[corner] = true;
    for (std::size_t i = 0; i < is_crushed.size(); ++i)
      if (is_crushed[i]) plan_.vertices[i] = mix(plan_.vertices[i], on_grid_[i], kRetreat);
    return std::count(is_crushed.begin(), is_crushed.end(), true) > 0;
  }

  std::vector<Triangle> triangles_;
  Voxels voxels_;
  SoftPlan plan_;
  std::map<std::array<int, 3>, std::uint32_t> numbers_;  ///< of the grid's corners that are used
  std::vector<Vec3> on_grid_;
  std::vector<Quad> faces_;  ///< on the outside
  std::vector<Vec3> outwards_;
};

}  // namespace

Vec3 grid_for(const Solid& solid, double cell) {
  return max(round(bounds_of_surface(solid).size() / cell), 1.0);
}

std::optional<SoftPlan> hexahedral_plan(const Solid& solid, double cell) {
  constexpr double kSameVolume = 1e-9;
  HexMesher mesher(solid, cell);
  if (!mesher.is_one_piece()) return std::nullopt;
  const Vec3 size = bounds_of_surface(solid).size();
  if (std::abs(solid.mass.volume / (size.x * size.y * size.z) - 1) < kSameVolume)
    return mesher.finish(1);  // a box is its grid
  mesher.fit_to_surface();
  const double ratio = solid.mass.volume / mesher.volume();
  // A compound's own volume counts twice where its parts overlap.
  if (solid.form == SolidForm::Compound) return mesher.finish(1);
  if (std::abs(ratio - 1) > kMostVolumeMiss) return std::nullopt;
  return mesher.finish(math::cbrt(ratio));
}

}  // namespace carom
