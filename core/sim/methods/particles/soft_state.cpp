#include "core/sim/methods/particles/soft_state.hpp"

#include "core/sim/methods/particles/constants.hpp"

namespace carom {

SoftPiece::SoftPiece(const Scene& scene, std::size_t soft, std::uint32_t first_vertex)
    : mesh(soft_at(scene, soft).mesh),
      first(first_vertex),
      elements(elements_of(scene, soft)),
      radius(margin_of(scene, soft)),
      touches_itself(soft_at(scene, soft).self_contact && scene.contact.pairs) {}

Vec3 SoftPiece::normal_at(std::uint32_t vertex, std::span<const Vec3> positions) const {
  Vec3 sum;
  for (const std::uint32_t triangle : mesh->triangles_at[vertex - first])
    sum += area_vector(triangle_at(corners_of(triangle), positions));
  return unit_or(sum, Vec3(0));
}

SoftState::SoftState(const Scene& scene) : freedom(1, 1, scene.planar ? 0 : 1) {
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    const SoftBody& soft = soft_at(scene, i);
    const SoftMotion motion = motion_of(scene, i);
    SoftPiece& piece = pieces.emplace_back(scene, i, static_cast<std::uint32_t>(positions.size()));
    positions.insert(positions.end(), motion.positions.begin(), motion.positions.end());
    after.insert(after.end(), motion.velocities.begin(), motion.velocities.end());
    masses.insert(masses.end(), motion.masses.begin(), motion.masses.end());
    for (const double each : motion.masses) {
      inverse_masses.push_back(1 / each);
      mass += each;
    }
    anchors.resize(positions.size(), kNoAnchor);
    is_crumb.resize(positions.size());
    for (const Pin& pin : soft.pins)
      for (const std::uint32_t vertex : vertices_held_by(pin, soft)) {
        if (!carrier_of(pin, scene)) inverse_masses[piece.first + vertex] = 0;
        if (pin.to)
          anchors[piece.first + vertex] = static_cast<BodyIndex>(index_of(scene, pin.to->id));
      }
    if (soft.deformation && !soft.deformation->torn.empty()) find_crumbs(piece);
    spacing = std::min(spacing, soft.mesh->spacing);
  }
  before = after;
  measure_velocities();
  measure_velocities();  // from their own mean
}

void SoftState::find_crumbs(SoftPiece& piece) {
  piece.has_torn = true;
  std::fill(is_crumb.begin() + piece.first, is_crumb.begin() + piece.end(), 1);
  for (std::uint32_t i = 0; i < piece.mesh->triangles.size(); ++i)
    if (!piece.is_torn(i))
      for (const std::uint32_t corner : piece.corners_of(i)) is_crumb[corner] = 0;
  piece.crumbs.clear();
  for (std::uint32_t i = piece.first; i < piece.end(); ++i)
    if (is_crumb[i] != 0) piece.crumbs.push_back(i);
}

// The spread is measured from the last mean, which saves a second pass.
void SoftState::measure_velocities() {
  const Vec3 last = mean_velocity;
  Vec3 sum;
  double count = 0;
  double most = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (is_crumb[i] != 0) continue;
    const Vec3 apart = after[i] - last;
    sum += apart;
    most = std::max(most, squared(apart));
    ++count;
  }
  mean_velocity = last + sum / std::max(count, 1.0);
  spread = std::sqrt(most) + distance(mean_velocity, last);
}

double SoftState::least_opening(double gap, double wanted) const {
  if (gap >= wanted) return (wanted - gap) / horizon;
  const double depth = (1 - particles::kSoftSlop) * wanted - gap;
  const double push = std::max(particles::kPushOutShare * depth, 0.0);
  const double longest = particles::kLongestPushOut * spacing;
  // A rattling obstacle sinks in a little at every step, which can outrun the longest push.
  return std::min(push, longest) / stable_seconds +
         std::clamp((push - longest) / horizon, 0.0, jolt);
}

}  // namespace carom
