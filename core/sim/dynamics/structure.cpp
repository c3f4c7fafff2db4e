#include "core/sim/dynamics/structure.hpp"

#include <map>

#include "core/scene/solids.hpp"

namespace carom {
namespace {

Structure structure_of(const Scene& scene, std::span<const std::uint32_t> indices) {
  std::vector<std::uint32_t> balls;
  for (const std::uint32_t index : indices)
    for (const std::size_t end : ends_of(scene.links[index], scene))
      balls.push_back(static_cast<std::uint32_t>(end));
  std::ranges::sort(balls);
  balls.erase(std::unique(balls.begin(), balls.end()), balls.end());
  const auto place_of = [&](std::size_t ball) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(balls, ball) - balls.begin());
  };
  const auto inverse_mass_of = [&](std::size_t ball) {
    return is_dynamic(scene, ball) ? 1 / scene.balls[ball].mass : 0;
  };
  std::vector<StructureLink> links;
  std::vector<double> row_sums(balls.size());
  for (const std::uint32_t index : indices) {
    const Link& link = scene.links[index];
    const auto [a, b] = ends_of(link, scene);
    const StructureLink& added = links.emplace_back(StructureLink{
        index,
        {place_of(a), place_of(b)},
        link.stiffness.value_or(scene.springs.stiffness),
        *link.relaxed,
        *link.relaxed > kShortestBreakable ? link.snap.value_or(scene.springs.snap) : kInfinity,
        length_of(link, scene)});
    const double both = std::sqrt(inverse_mass_of(a) * inverse_mass_of(b));
    row_sums[added.ends[0]] += added.stiffness * (inverse_mass_of(a) + both);
    row_sums[added.ends[1]] += added.stiffness * (inverse_mass_of(b) + both);
  }
  return {balls, LinkForces(scene, balls.size(), links), std::sqrt(std::ranges::max(row_sums)),
          scene.springs.return_factor == 1, Vec3Soa(balls.size())};
}

}  // namespace

std::vector<Structure> linked_structures_of(const Scene& scene) {
  if (scene.links.empty()) return {};
  const std::vector<std::uint32_t> roots = structures_of(scene);
  std::map<std::uint32_t, std::vector<std::uint32_t>> links;
  for (std::uint32_t i = 0; i < scene.links.size(); ++i)
    if (!scene.links[i].snapped) links[roots[ends_of(scene.links[i], scene)[0]]].push_back(i);
  std::vector<Structure> structures;
  structures.reserve(links.size());
  for (const auto& [root, indices] : links) structures.push_back(structure_of(scene, indices));
  return structures;
}

}  // namespace carom
