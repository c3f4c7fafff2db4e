// Impact zones (Provot, 1997). Each takes the rigid motion that has its momentum and its angular
// momentum. Its velocities are then linear in its positions, so no two of its parts can cross.

#include "core/sim/methods/particles/soft_solver.hpp"

namespace carom {
namespace {

/// Keeps a zone whose vertices are in a line from spinning about it, as a share of its inertia.
constexpr double kLeastInertia = 1e-9;

}  // namespace

/// `soft_->after` has only the vertices' turning meanwhile.
void SoftSolver::stop_zones_at_obstacles(std::vector<Zone>& zones,
                                         std::span<const std::uint32_t> zone_of) {
  for (SoftContact& contact : std::span(contacts).first(first_pair)) {
    const std::uint32_t index = zone_of[contact.vertices[0]];
    const auto is_in_zone = [&](std::uint32_t vertex) { return zone_of[vertex] == index; };
    Zone& zone = zones[index];
    if (contact.is_pin || zone.is_pinned ||
        !std::all_of(contact.vertices.begin(), contact.vertices.begin() + contact.count,
                     is_in_zone))
      continue;
    Obstacle& obstacle = obstacles_[contact.obstacle];
    const double closing = std::min(contact.least_opening, 0.0) -
                           dot(zone.velocity + velocity_of(contact), contact.normal);
    const Vec3 impulse =
        std::max(closing, 0.0) /
        (1 / zone.mass + obstacle.inverse_mass_along(contact.arm, contact.normal)) * contact.normal;
    contact.impulse += impulse;
    zone.velocity += soft_->freedom * impulse / zone.mass;
    obstacle.push(contact.arm, -impulse);
  }
}

/// A vertex that is in none has one of its own.
void SoftSolver::move_zones_rigidly() {
  constexpr int kPasses = 3;
  SoftState& soft = *soft_;
  const auto count = static_cast<std::uint32_t>(soft.after.size());
  std::vector<std::uint32_t> zone_of(count);
  std::vector<Zone> zones(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    Zone& zone = zones[zone_of[i] = zones_->root(i)];
    ++zone.size;
    zone.mass += soft.masses[i];
    zone.centre += soft.masses[i] / zone.mass * (soft.positions[i] - zone.centre);
    zone.velocity += soft.masses[i] / zone.mass * (soft.after[i] - zone.velocity);
    zone.is_pinned = zone.is_pinned || soft.inverse_masses[i] == 0;
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    Zone& zone = zones[zone_of[i]];
    if (zone.size == 1) continue;
    const Vec3 arm = soft.positions[i] - zone.centre;
    zone.inertia +=
        soft.masses[i] * (Mat3((1 + kLeastInertia) * squared(arm)) - outerProduct(arm, arm));
    zone.spin += soft.masses[i] * cross(arm, soft.after[i] - zone.velocity);
  }
  for (Zone& zone : zones) {
    if (zone.is_pinned) zone.velocity = zone.spin = {};
    if (zone.spin == Vec3(0)) continue;
    zone.spin = soft.freedom.z > 0 ? inverse(zone.inertia) * zone.spin
                                   : about_z(zone.spin) / zone.inertia[2][2];
  }
  for (std::uint32_t i = 0; i < count; ++i)
    soft.after[i] = cross(zones[zone_of[i]].spin, soft.positions[i] - zones[zone_of[i]].centre);
  for (int pass = 0; pass < kPasses; ++pass) stop_zones_at_obstacles(zones, zone_of);
  for (std::uint32_t i = 0; i < count; ++i) soft.after[i] += zones[zone_of[i]].velocity;
}

bool SoftSolver::merge(std::span<const std::array<std::uint32_t, 4>> crossing) {
  if (crossing.empty()) return false;
  if (!zones_) zones_.emplace(soft_->after.size());
  bool has_grown = false;
  for (const std::array<std::uint32_t, 4>& vertices : crossing)
    for (const std::uint32_t vertex : vertices) {
      has_grown = has_grown || zones_->root(vertex) != zones_->root(vertices[0]);
      zones_->join(vertices[0], vertex);
    }
  if (has_grown) move_zones_rigidly();
  return has_grown;
}

}  // namespace carom
