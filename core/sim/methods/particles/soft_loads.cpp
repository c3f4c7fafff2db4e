#include "core/sim/methods/particles/soft_loads.hpp"

#include "core/sim/dynamics/held_loads.hpp"
#include "core/sim/forces/soft_gravitation.hpp"
#include "core/sim/forces/wind.hpp"

namespace carom {

SoftLoads::SoftLoads(const Scene& scene, const ForceField& field)
    : generators_(scene.forces), influence_(field.influence_on_matter()) {
  constexpr double kReachOfPull = 1.6;  // spacings
  constexpr double kStrainOfPull = 0.5;
  field.apply(ForceField::Kind::Steady, ForceField::Matter(), {},
              [&](std::size_t /*matter*/, const SpecificForce& specific) {
                steady_ += specific.acceleration;
                drag_ += specific.drag;
              });
  std::uint32_t first = 0;
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    const SoftBody& soft = soft_at(scene, i);
    const std::vector<Vec3>& rest = soft.mesh->vertices;
    least_mass_per_area_ =
        std::min(least_mass_per_area_,
                 soft.density * (soft.mesh->cells.empty() ? 1 : soft.mesh->finest / 4));
    matters_.push_back(ForceField::matter_of(scene, i));
    if (soft.pull) {
      const double modulus = i < scene.cloths.size() ? scene.cloths[i].stiffness
                                                     : scene.solids[i - scene.cloths.size()].young;
      HeldVertices& held = pulls_.emplace_back(
          HeldVertices{{},
                       first + soft.pull->vertex,
                       soft.pull->to,
                       soft.pull->lag,
                       kStrainOfPull * modulus / (soft.density * soft.mesh->spacing)});
      for (std::uint32_t j = 0; j < rest.size(); ++j)
        if (distance(rest[j], rest[soft.pull->vertex]) < kReachOfPull * soft.mesh->spacing)
          held.vertices.push_back(first + j);
    }
    first += static_cast<std::uint32_t>(rest.size());
  }
}

double SoftLoads::work_of(std::span<const Vec3> forces, const SoftState& soft) {
  double sum = 0;
  for (std::size_t i = 0; i < forces.size(); ++i)
    sum += dot(forces[i], soft.before[i] + soft.after[i]);
  return sum * soft.seconds / 2;
}

void SoftLoads::add(std::uint32_t vertex, const Vec3& force, bool is_driven, bool is_resisting) {
  work_.forces[vertex] += force;
  if (!is_driven && !is_resisting) return;
  std::vector<Vec3>& part = is_driven ? work_.driven : work_.resisting;
  part.resize(work_.forces.size());
  part[vertex] += force;
}

/// Returns the longest step that they allow.
double SoftLoads::add_fields(const SoftState& soft, World& world, const ForceField::Query& query,
                             std::span<Obstacle> obstacles) {
  double longest = kInfinity;
  std::uint32_t vertex = 0;
  const ForceField::Receiver receive = [&](std::size_t object, const SpecificForce& specific) {
    const Vec3 force = soft.masses[vertex] * specific.acceleration;
    if (specific.fault != nullptr) world.fault = *specific.fault;
    longest = std::min(longest, specific.longest_step);
    if (object == ForceField::kMatter)
      return add(vertex, force, specific.is_driven, specific.is_resisting);
    Obstacle& puller = *std::ranges::lower_bound(obstacles, object, {}, &Obstacle::index);
    puller.impulse.linear += soft.seconds * force;
    puller.last.linear += soft.seconds * puller.inverse_mass * soft.freedom * force;
  };
  for (std::size_t i = 0; i < soft.pieces.size(); ++i)
    for (ForceField::Matter matter = matters_[i]; vertex < soft.pieces[i].end(); ++vertex) {
      matter.state = {soft.positions[vertex], soft.before[vertex]};
      for (const ForceField::Kind kind : {ForceField::Kind::Varying, ForceField::Kind::Mutual})
        world.field->apply(kind, matter, query, receive);
    }
  if (const std::optional<MutualForces> mutual =
          gravitation_within(generators_, soft.positions, soft.masses))
    for (std::size_t i = 0; i < soft.masses.size(); ++i)
      work_.forces[i] += soft.masses[i] * mutual->accelerations[i];
  return longest;
}

/// Returns the longest step that it allows.
double SoftLoads::add_wind(const SoftState& soft, const Wind& wind, double time) {
  const Air air(wind, time);
  std::vector<Vec3>& flows = work_.flows;
  flows.resize(soft.positions.size());
  double fastest = 0;
  for (std::size_t i = 0; i < flows.size(); ++i)
    fastest =
        std::max(fastest, squared(flows[i] = air.velocity_at(soft.positions[i]) - soft.before[i]));
  std::vector<Vec3>& part = wind.velocity == Vec3(0) ? work_.resisting : work_.driven;
  part.resize(flows.size());
  for (std::size_t i = 0; i < flows.size(); ++i) work_.forces[i] -= part[i];
  for (const SoftPiece& piece : soft.pieces)
    for (std::uint32_t i = 0; i < piece.mesh->triangles.size(); ++i) {
      if (piece.is_torn(i)) continue;
      const auto [a, b, c] = piece.corners_of(i);
      // Three times the flow and twice the area give eighteen times the force, which three share.
      const Vec3 share =
          air.force_on(flows[a] + flows[b] + flows[c],
                       area_vector(triangle_at({a, b, c}, soft.positions)), piece.is_cloth()) *
          (1.0 / 54);
      for (const std::uint32_t corner : {a, b, c}) part[corner] += share;
    }
  for (std::size_t i = 0; i < flows.size(); ++i) work_.forces[i] += part[i];
  return least_mass_per_area_ / (4 * wind.density * std::sqrt(fastest));
}

// The mouse is a strong damper toward the velocity that would take them there, with a limit to its
// force.
void SoftLoads::add_pulls(const SoftState& soft) {
  for (const HeldVertices& held : pulls_)
    for (const std::uint32_t vertex : held.vertices) {
      const Vec3 wanted =
          ((held.to - soft.positions[held.centre]) / std::max(held.lag, 20 * soft.stable_seconds) -
           soft.before[vertex]) /
          (4 * soft.stable_seconds);
      add(vertex,
          soft.masses[vertex] * std::min(1.0, held.top_acceleration / length(wanted)) * wanted,
          true, false);
    }
}

// Linear drag is applied exactly.
void SoftLoads::apply(SoftState& soft) {
  const Vec3 seconds = soft.seconds * soft.freedom;
  const auto [steady, drag] = std::pair(steady_, drag_);  // which the loop can keep in registers
  const double left = share_left_by_drag(drag, soft.seconds);
  if (drag > 0) work_.resisting.resize(work_.forces.size());
  for (std::size_t i = 0; i < soft.after.size(); ++i) {
    Vec3 acceleration =
        soft.inverse_masses[i] > 0 ? steady + soft.inverse_masses[i] * work_.forces[i] : Vec3(0);
    if (drag > 0) {
      const Vec3 dragged = left * (acceleration - drag * soft.before[i]);
      work_.resisting[i] += soft.masses[i] * (dragged - acceleration);
      acceleration = dragged;
    }
    soft.after[i] = soft.before[i] + seconds * acceleration;
  }
}

SoftLoads::Outcome SoftLoads::accelerate(SoftState& soft, World& world,
                                         const ForceField::Query& query,
                                         std::span<Obstacle> obstacles) {
  work_.forces.resize(soft.positions.size());
  work_.driven.clear();
  work_.resisting.clear();
  Outcome outcome;
  for (SoftPiece& piece : soft.pieces) {
    const ElementReport report = find_forces(piece.elements, piece.part_of(soft.positions),
                                             &work_.forces[piece.first], soft.seconds);
    outcome.elements = {outcome.elements.energy + report.energy,
                        outcome.elements.dissipated + report.dissipated,
                        std::max(outcome.elements.frequency, report.frequency)};
    piece.longest_edge = report.longest_edge;
    piece.is_tangled = report.is_tangled;
    auto* cloth = std::get_if<ClothElements>(&piece.elements);
    if (const std::optional<double> freed =
            cloth != nullptr ? cloth->tear(piece.part_of(soft.positions), soft.seconds)
                             : std::nullopt) {
      outcome.torn_energy += *freed;
      outcome.has_torn = true;
      soft.find_crumbs(piece);
    }
  }
  if (influence_.varies) outcome.longest_step = add_fields(soft, world, query, obstacles);
  for (const Force& force : generators_)
    if (const auto* wind = std::get_if<Wind>(&force); wind != nullptr && wind->enabled)
      outcome.longest_step =
          std::min(outcome.longest_step, add_wind(soft, *wind, world.first_time + query.time));
  add_pulls(soft);
  apply(soft);
  return outcome;
}

}  // namespace carom
