#include "core/geometry/sphere_tree.hpp"

namespace carom {
namespace {

constexpr std::size_t kSamples = 1500;
constexpr std::size_t kSamplesPerCandidate = 2;
/// The share by which rounding may change a sum over the samples.
constexpr double kSumNoise = 1e-9;

struct Sample {
  Vec3 point;
  Vec3 inward;
};

Vec3 area_vector(const Triangle& t) {
  return cross(t[1] - t[0], t[2] - t[0]) / 2.0;
}

/// Halves a triangle across its longest edge until no edge is over `longest`.
void subdivide(Triangle t, double longest, std::vector<Triangle>& pieces) {
  for (int turn = 0;
       turn < 2 && distance(t[0], t[1]) < std::max(distance(t[1], t[2]), distance(t[2], t[0]));
       ++turn)
    t = {t[1], t[2], t[0]};
  if (distance(t[0], t[1]) <= longest) return pieces.push_back(t);
  const Vec3 middle = (t[0] + t[1]) / 2.0;
  subdivide({t[0], middle, t[2]}, longest, pieces);
  subdivide({middle, t[1], t[2]}, longest, pieces);
}

/// Points spread evenly by area.
std::vector<Sample> sample(const std::vector<Triangle>& pieces) {
  double total = 0;
  for (const Triangle& piece : pieces) total += length(area_vector(piece));
  std::vector<Sample> samples;
  double owed = 0;
  for (const Triangle& piece : pieces) {
    owed += length(area_vector(piece)) / total * kSamples;
    if (owed < 1) continue;
    owed -= std::floor(owed);
    samples.push_back({(piece[0] + piece[1] + piece[2]) / 3.0, -normalize(area_vector(piece))});
  }
  return samples;
}

/// The largest sphere inside the surface that touches it at one sample and holds no other.
Sphere inscribed_at(const Sample& at, const std::vector<Sample>& samples, double largest_radius) {
  double radius = largest_radius;
  for (const Sample& other : samples) {
    const double depth = dot(other.point - at.point, at.inward);
    const bool is_beside =
        dot(other.inward, at.inward) > 0.5;  // the next facet of a curve is no obstacle
    if (depth > 0 && !is_beside)
      radius = std::min(radius, squared(other.point - at.point) / (2 * depth));
  }
  return {at.point + radius * at.inward, radius};
}

/// Picks, one at a time, the candidate that most shrinks the samples' squared distances outside.
std::vector<Sphere> choose(const std::vector<Sphere>& candidates,
                           const std::vector<Sample>& samples, int most) {
  std::vector<std::vector<double>> misses;
  for (const Sphere& sphere : candidates) {
    std::vector<double>& row = misses.emplace_back();
    for (const Sample& each : samples)
      row.push_back(squared(std::max(0.0, distance(each.point, sphere.centre) - sphere.radius)));
  }
  std::vector<double> best(samples.size(), kInfinity);
  std::vector<Sphere> chosen;
  // A candidate's gain only falls as others are chosen, so its last one bounds it (Minoux's lazy
  // greedy).
  std::vector<std::pair<double, std::size_t>> gains;
  for (std::size_t c = 0; c < candidates.size(); ++c) gains.emplace_back(kInfinity, c);
  for (double before = kInfinity; static_cast<int>(chosen.size()) < most;) {
    std::pair<double, std::size_t> winner{before, candidates.size()};
    std::ranges::sort(gains, std::greater());
    for (auto& [gain, c] : gains) {
      if (gain < kInfinity && before - gain > winner.first + kSumNoise * (before + gain)) break;
      double total = 0;
      for (std::size_t s = 0; s < best.size(); ++s) total += std::min(best[s], misses[c][s]);
      gain = before - total;
      if (total < before) winner = std::min(winner, {total, c});
    }
    if (winner.second == candidates.size()) break;
    before = winner.first;
    chosen.push_back(candidates[winner.second]);
    for (std::size_t s = 0; s < best.size(); ++s)
      best[s] = std::min(best[s], misses[winner.second][s]);
  }
  return chosen;
}

/// Gives each piece to the sphere that must grow least to hold it.
std::vector<Sphere> grown_to_hold(const std::vector<Sphere>& spheres,
                                  const std::vector<Triangle>& pieces) {
  std::vector<Sphere> grown = spheres;
  for (const Triangle& piece : pieces) {
    std::pair<double, std::size_t> least{kInfinity, 0};
    for (std::size_t i = 0; i < spheres.size(); ++i) {
      const Vec3& centre = spheres[i].centre;
      const double reach = std::sqrt(std::max(
          {squared(piece[0] - centre), squared(piece[1] - centre), squared(piece[2] - centre)}));
      least = std::min(least, {reach - spheres[i].radius, i});
    }
    grown[least.second].radius =
        std::max(grown[least.second].radius, spheres[least.second].radius + least.first);
  }
  return grown;
}

/// Fills in a node, splitting its leaves in half along their widest axis.
void build(SphereTree& tree, std::size_t node, std::span<SphereNode> leaves) {
  Bounds bounds;
  for (const SphereNode& leaf : leaves) bounds.include(leaf.sphere.centre, leaf.sphere.radius);
  Sphere whole{bounds.enclosing_sphere().centre, 0};
  for (const SphereNode& leaf : leaves)
    whole.radius =
        std::max(whole.radius, distance(leaf.sphere.centre, whole.centre) + leaf.sphere.radius);
  tree[node].sphere = whole;
  tree[node].leaf = leaves[0].leaf;
  if (leaves.size() == 1) return;
  const Vec3 size = bounds.size();
  const int axis = largest_axis(size);
  std::ranges::stable_sort(leaves, {},
                           [&](const SphereNode& leaf) { return leaf.sphere.centre[axis]; });
  const std::size_t child = tree.size();
  tree[node].first_child = static_cast<std::uint32_t>(child);
  tree.resize(child + 2, {.depth = static_cast<std::uint16_t>(tree[node].depth + 1)});
  build(tree, child, leaves.first(leaves.size() / 2));
  build(tree, child + 1, leaves.subspan(leaves.size() / 2));
}

}  // namespace

std::vector<Sphere> cover_with_spheres(std::span<const Triangle> triangles, int most) {
  Bounds bounds;
  for (const Triangle& triangle : triangles)
    for (const Vec3& corner : triangle) bounds.include(corner);
  std::vector<Triangle> pieces;
  const double longest = length(bounds.size()) / (triangles.size() < 5000 ? 32 : 8);
  for (const Triangle& triangle : triangles) subdivide(triangle, longest, pieces);
  const std::vector<Sample> samples = sample(pieces);
  std::vector<Sphere> candidates;
  for (std::size_t i = 0; i < samples.size(); i += kSamplesPerCandidate)
    candidates.push_back(inscribed_at(samples[i], samples, smallest(bounds.size()) / 2));
  return grown_to_hold(choose(candidates, samples, most), pieces);
}

SphereTree build_sphere_tree(const std::vector<Sphere>& leaves) {
  SphereTree unsorted;
  for (const Sphere& leaf : leaves)
    unsorted.push_back({.sphere = leaf, .leaf = static_cast<std::uint32_t>(unsorted.size())});
  SphereTree tree(1);
  build(tree, 0, unsorted);
  return tree;
}

}  // namespace carom
