// A triangle's curvature is the sum over its hinges of share · angle · length / area · t⊗t, where t
// lies across the hinge (Grinspun and others, 2006). Its energy is Kirchhoff's plate's,
//   ½ · area · bending · ((1 − ν) κ:κ + ν (tr κ)²),
// which is a quadratic form in the three angles. A free edge bears no moment, so its angle is
// eliminated.

#include <numeric>

#include "core/scene/soft_queries.hpp"
#include "core/sim/elements/cloth_elements.hpp"

namespace carom {

class ClothElements::LayoutBuilder {
 public:
  explicit LayoutBuilder(const ClothElements& elements)
      : elements_(elements),
        cloth_(*elements.cloth_),
        mesh_(*cloth_.mesh),
        stretching_(mesh_.vertices.size()),
        hinge_stiffnesses_(mesh_.edges.size()),
        hinge_gradients_(mesh_.edges.size()) {
    std::vector<bool> is_pinned(mesh_.vertices.size());
    for (const Pin& pin : cloth_.pins)
      for (const std::uint32_t vertex : vertices_held_by(pin, cloth_)) is_pinned[vertex] = true;
    for (const TriangleCorners& corners : mesh_.triangles) {
      const bool is_clamped =
          std::ranges::all_of(corners, [&](std::uint32_t each) { return is_pinned[each]; });
      bendable_areas_.push_back(
          is_clamped ? 0 : length(area_vector(triangle_at(corners, mesh_.vertices))));
    }
  }

  Layout build() {
    Layout layout;
    for (std::uint32_t first = 0; first < mesh_.triangles.size(); first += kFloatWidth)
      add_batch(first, layout);
    for (const auto& [ends, sides] : mesh_.edges)
      layout.longest_edge =
          std::max(layout.longest_edge, distance(mesh_.vertices[ends[0]], mesh_.vertices[ends[1]]));
    layout.stretching_rate = top_ratio(stretching_, mesh_, cloth_.density);
    layout.bending_rate = cloth_.bending > 0 ? bending_rate() : 0;
    return layout;
  }

 private:
  static bool are_same(const Shapes& a, const Shapes& b) {
    constexpr double kSameFloat = 2e-7;
    return are_alike(a.products[0], b.products[0]) && are_alike(a.products[1], b.products[1]) &&
           are_alike(a.bending, b.bending, kSameFloat) &&
           are_alike(a.rest_angles, b.rest_angles, kSameFloat);
  }

  void add_batch(std::uint32_t first, Layout& layout) {
    Triangles& batch = layout.triangles.emplace_back();
    for (EightIndices& neighbours : batch.neighbours)
      std::iota(neighbours.begin(), neighbours.end(), first);
    Shapes shapes;
    for (std::uint32_t i = first; i < std::min(first + kFloatWidth, mesh_.triangles.size()); ++i) {
      if (elements_.is_torn(i)) continue;
      add_stretching(i, batch, shapes);
      if (cloth_.bending > 0) add_bending(i, batch, shapes);
    }
    for (const EightIndices& neighbours : batch.neighbours)
      layout.bandwidth =
          std::max(layout.bandwidth, (std::ranges::max(neighbours) - first) / kFloatWidth);
    if (layout.shapes.empty() || !are_same(layout.shapes.back(), shapes))
      layout.shapes.push_back(shapes);
    batch.shapes = static_cast<std::uint32_t>(layout.shapes.size() - 1);
  }

  std::array<Vec3, 3> edges_at(std::uint32_t triangle) const {
    const auto [a, b, c] = triangle_at(mesh_.triangles[triangle], mesh_.vertices);
    return {c - b, a - c, b - a};
  }

  /// Of each hinge's angle, with each corner's height over the triangle.
  Mat3 gradients_of(std::uint32_t triangle) const {
    const std::array<Vec3, 3> edges = edges_at(triangle);
    const Mat3 rows =
        transpose(Mat3(edges[0], edges[1], edges[2])) / length(cross(edges[0], edges[1]));
    Mat3 gradients;
    for (int k = 0; k < 3; ++k) gradients[k] = abs(rows * normalize(edges[k]));
    return gradients;
  }

  void add_stretching(std::uint32_t triangle, Triangles& batch, Shapes& shapes) {
    const std::size_t lane = triangle % kFloatWidth;
    const std::array<Vec3, 3> edges = edges_at(triangle);
    const double base = length(edges[2]);
    const double height = length(cross(edges[2], edges[1])) / base;
    const Vec2 second(1 / base, dot(edges[1], edges[2]) / (base * base * height));
    const Vec2 third(0, 1 / height);
    const double unit = elements_.unit_;
    const Vec3 products(squared(edges[2]), squared(edges[1]), -dot(edges[1], edges[2]));
    const Vec3 inverse(second, third.y);
    shapes.area[lane] = static_cast<float>(base * height / (2 * squared(unit)));
    for (int k = 0; k < 3; ++k) {
      shapes.products[lane / kSimdWidth][k][lane % kSimdWidth] = products[k];
      shapes.inverse[k][lane] = static_cast<float>(unit * inverse[k]);
    }
    // The sum of its shape functions' gradients, each times itself, bounds its stiffness.
    Vec3 sum;
    for (const Vec2& each : {second, third, second + third})
      sum += Vec3(each.x * each.x, each.y * each.y, each.x * each.y);
    const double top = (sum.x + sum.y) / 2 + length(Vec2((sum.x - sum.y) / 2, sum.z));
    for (int k = 0; k < 3; ++k) {
      batch.corners[lane / kSimdWidth][k][lane % kSimdWidth] = mesh_.triangles[triangle][k];
      stretching_[mesh_.triangles[triangle][k]] +=
          base * height / 2 * (2 * elements_.shear_ * top + elements_.lame_ * (sum.x + sum.y));
    }
  }

  /// The other triangle on a hinge, unless the edge is free.
  std::optional<std::uint32_t> across_from(std::uint32_t triangle, int k) const {
    const std::array<std::uint32_t, 2>& sides = mesh_.edges[mesh_.edges_of[triangle][k]].sides;
    const std::uint32_t other = sides[sides[0] == triangle ? 1 : 0];
    return other != triangle && !elements_.is_torn(other) ? std::optional(other) : std::nullopt;
  }

  /// For a `bending` of 1. Two triangles share an angle by their areas. One that is pinned flat
  /// takes none of it.
  Mat3 stiffness_of(std::uint32_t triangle) const {
    const std::array<Vec3, 3> edges = edges_at(triangle);
    const double own = bendable_areas_[triangle];
    Vec3 weights;
    for (int k = 0; k < 3; ++k) {
      const std::optional<std::uint32_t> other = across_from(triangle, k);
      weights[k] = 2 * length(edges[k]) / (own + (other ? bendable_areas_[*other] : 0));
    }
    Mat3 stiffness;
    for (int j = 0; j < 3; ++j)
      for (int k = 0; k < 3; ++k) {
        const double alike =
            squared(dot(edges[j], edges[k])) / (squared(edges[j]) * squared(edges[k]));
        stiffness[j][k] =
            own / 2 * weights[j] * weights[k] * ((1 - cloth_.poisson) * alike + cloth_.poisson);
      }
    for (int k = 0; k < 3; ++k)
      if (!across_from(triangle, k))
        stiffness -= outerProduct(stiffness[k], stiffness[k] / stiffness[k][k]);
    return stiffness;
  }

  float rest_angle(std::uint32_t triangle, std::uint32_t other, const Vec3& edge) const {
    std::array<SimdFloat3, 3> lanes;
    lanes[0].set(0, normalize(area_vector(triangle_at(mesh_.triangles[triangle], mesh_.vertices))));
    lanes[1].set(0, normalize(area_vector(triangle_at(mesh_.triangles[other], mesh_.vertices))));
    lanes[2].set(0, normalize(edge));
    return HingeAngle(lanes[0], lanes[1], lanes[2]).measure[0];
  }

  void add_bending(std::uint32_t triangle, Triangles& batch, Shapes& shapes) {
    const std::size_t lane = triangle % kFloatWidth;
    const Mat3 stiffness = bendable_areas_[triangle] > 0 ? stiffness_of(triangle) : Mat3(0);
    const Mat3 gradients = gradients_of(triangle);
    for (int k = 0; k < 3; ++k) {
      const std::optional<std::uint32_t> other = across_from(triangle, k);
      if (!other) continue;
      const std::uint32_t hinge = mesh_.edges_of[triangle][k];
      const auto& theirs = mesh_.edges_of[*other];
      batch.neighbours[k][lane] = *other;
      batch.their_moments[k][lane] = static_cast<std::uint32_t>(
          moment_at(*other, std::ranges::find(theirs, hinge) - theirs.begin()));
      shapes.rest_angles[k][lane] = rest_angle(triangle, *other, edges_at(triangle)[k]);
      shapes.bending[k][lane] = static_cast<float>(stiffness[k][k]);
      if (across_from(triangle, (k + 1) % 3))
        shapes.bending[3 + (k + 2) % 3][lane] = static_cast<float>(stiffness[k][(k + 1) % 3]);
      hinge_stiffnesses_[hinge] += cloth_.bending * dot(abs(stiffness[k]), Vec3(1));
      hinge_gradients_[hinge] += dot(gradients[k], Vec3(1));
    }
  }

  /// By Gershgorin's theorem.
  double bending_rate() const {
    std::vector<double> sums(mesh_.vertices.size());
    for (std::uint32_t i = 0; i < mesh_.triangles.size(); ++i) {
      Vec3 weights;
      for (int k = 0; k < 3; ++k)
        weights[k] =
            hinge_stiffnesses_[mesh_.edges_of[i][k]] * hinge_gradients_[mesh_.edges_of[i][k]];
      const Vec3 at_corners = gradients_of(i) * weights;
      for (int k = 0; k < 3; ++k) sums[mesh_.triangles[i][k]] += at_corners[k];
    }
    return top_ratio(sums, mesh_, cloth_.density);
  }

  const ClothElements& elements_;
  const Cloth& cloth_;
  const SoftMesh& mesh_;
  std::vector<double> bendable_areas_;  ///< twice over
  std::vector<double> stretching_;      ///< at each vertex
  std::vector<double> hinge_stiffnesses_;
  std::vector<double> hinge_gradients_;
};

void ClothElements::lay_out() {
  layout_ = std::make_shared<const Layout>(LayoutBuilder(*this).build());
}

}  // namespace carom
