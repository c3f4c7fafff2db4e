#pragma once

#include <variant>

#include "core/scene/soft_queries.hpp"
#include "core/sim/elements/cloth_elements.hpp"
#include "core/sim/elements/solid_elements.hpp"

namespace carom {

using SoftElements = std::variant<ClothElements, SolidElements>;

inline SoftElements elements_of(const Scene& scene, std::size_t soft) {
  if (const Cloth* cloth = cloth_at(scene, soft)) return ClothElements(*cloth);
  return SolidElements(scene.solids[soft - scene.cloths.size()]);
}

inline ElementReport find_forces(SoftElements& elements, std::span<const Vec3> positions,
                                 Vec3* forces, double seconds) {
  return std::visit([&](auto& kind) { return kind.find_forces(positions, forces, seconds); },
                    elements);
}

/// How far other things keep from a soft body's triangles.
inline double margin_of(const Scene& scene, std::size_t soft) {
  // As shares of the spacing.
  constexpr double kThinnestCloth = 0.02;
  constexpr double kSolidMargin = 0.005;
  const double spacing = soft_at(scene, soft).mesh->spacing;
  const Cloth* cloth = cloth_at(scene, soft);
  return cloth != nullptr ? std::max(cloth->thickness / 2, kThinnestCloth * spacing)
                          : kSolidMargin * spacing;
}

/// Of a soft body as the scene has it.
inline ElementReport report_on(const Scene& scene, std::size_t soft) {
  SoftElements elements = elements_of(scene, soft);
  const std::vector<Vec3> positions = positions_of(soft_at(scene, soft));
  std::vector<Vec3> unused(positions.size());
  return find_forces(elements, positions, unused.data(), 0);
}

}  // namespace carom
