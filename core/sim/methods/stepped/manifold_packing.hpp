#pragma once

#include "core/sim/methods/stepped/heap_pairs.hpp"

namespace carom {

// Between the points that every method keeps, and the manifolds of a heap's solver.

/// A pair's bodies and material, with no points. Its rolling arm is for a radius of 1.
PackedManifold blank_manifold(const World& world, const HeapBodies& heap, const HeapPair& pair,
                              std::uint32_t source, double step);

/// Appends copies of a blank manifold, enough to hold some points.
void pack_points(const World& world, const Pair& pair, std::span<const CachedPoint> points,
                 const PackedManifold& blank, double unit_mass,
                 std::vector<PackedManifold>& manifolds);

/// Appends the points of some manifolds. Each has the share of the friction that it has of the
/// load.
void unpack_points(std::span<const PackedManifold> manifolds, double unit_mass,
                   std::vector<CachedPoint>& points);

}  // namespace carom
