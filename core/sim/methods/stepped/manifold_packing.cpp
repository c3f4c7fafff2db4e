#include "core/sim/methods/stepped/manifold_packing.hpp"

namespace carom {
namespace {

/// A point's torsion is a force at this arm, which is the pair's size unless it has a ball.
float torsion_arm_of(const PackedManifold& manifold) {
  return manifold.twisting_arm > 0 ? manifold.twisting_arm : manifold.slop / stepped::kSlop;
}

}  // namespace

PackedManifold blank_manifold(const World& world, const HeapBodies& heap, const HeapPair& pair,
                              std::uint32_t source, double step) {
  const HeapBody& a = heap.bodies[pair.a];
  const HeapBody& b = heap.bodies[pair.b];
  const PairMaterial material = world.material_of(heap.index_of(pair.a), heap.index_of(pair.b));
  const float size = std::min(a.size, b.size);
  const bool is_wall = std::isinf(b.radius);
  return {.slop = stepped::kSlop * size,
          .overlap = is_wall ? 0 : stepped::kSlop * size,
          .friction = static_cast<float>(material.friction),
          .static_friction = static_cast<float>(material.static_friction),
          .restitution = static_cast<float>(material.restitution),
          .restitution_threshold = static_cast<float>(2 * step) * std::max(a.pull, b.pull),
          .twisting_arm = a.is_ball ? static_cast<float>(material.twisting_friction) * size : 0,
          .rolling_arm = static_cast<float>(material.rolling_friction),
          .a = heap.slot_of(pair.a),
          .b = heap.slot_of(pair.b),
          .source = source};
}

void pack_points(const World& world, const Pair& pair, std::span<const CachedPoint> points,
                 const PackedManifold& blank, double unit_mass,
                 std::vector<PackedManifold>& manifolds) {
  const std::size_t first = manifolds.size();
  for (const CachedPoint& point : points) {
    const glm::vec3 normal = point.normal;
    const auto has_room = [&](const PackedManifold& each) {
      const glm::vec3 difference = each.normal - normal;
      return each.count < PackedManifold::kMostPoints &&
             dot(difference, difference) <= stepped::kPrecision * stepped::kPrecision;
    };
    const auto found = std::find_if(manifolds.begin() + static_cast<std::ptrdiff_t>(first),
                                    manifolds.end(), has_room);
    PackedManifold& manifold = found != manifolds.end() ? *found : manifolds.emplace_back(blank);
    if (manifold.count == 0) {
      manifold.normal = normal;
      manifold.offset = point.arm_b - point.arm_a;
      if (blank.rolling_arm > 0)
        manifold.rolling_arm *= static_cast<float>(rolling_radius(world, pair, point));
    }
    const glm::vec3 force = point.force * (1 / unit_mass);
    const float pressing = std::max(dot(force, normal), 0.0F);
    manifold.tangent_force += force - dot(force, normal) * normal;
    manifold.torque += static_cast<float>(point.torsion / unit_mass) * torsion_arm_of(blank);
    manifold.forces[manifold.count] = pressing;
    manifold.points[manifold.count++] = {point.arm_a, static_cast<float>(point.gap)};
  }
}

void unpack_points(std::span<const PackedManifold> manifolds, double unit_mass,
                   std::vector<CachedPoint>& points) {
  for (const PackedManifold& manifold : manifolds) {
    const float load = manifold.normal_force();
    for (std::uint32_t i = 0; i < manifold.count; ++i) {
      const auto& [arm, gap] = manifold.points[i];
      const float share = load > 0 ? manifold.forces[i] / load : 0;
      points.push_back(
          {arm, arm + manifold.offset, manifold.normal, gap,
           unit_mass * Vec3(manifold.forces[i] * manifold.normal + share * manifold.tangent_force),
           unit_mass * share * manifold.torque / torsion_arm_of(manifold)});
    }
  }
}

}  // namespace carom
