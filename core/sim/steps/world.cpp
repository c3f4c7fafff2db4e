#include "core/sim/steps/world.hpp"

namespace carom {
namespace {

BodyState body_state_for(const Scene& scene, std::size_t index) {
  const Object& object = object_at(scene, index);
  const Placed place = placed(scene, index);
  BodyState body{.mass = object.mass,
                 .collider = place.collider,
                 .type = motion_type(scene, index),
                 .is_present = is_present(scene, index),
                 .is_planar = scene.planar,
                 .axes = place.pose.axes};
  body.motion = {{object.position}, orientation_of(object)};
  if (!body.is_dynamic()) return body;
  body.inverse_mass = 1 / object.mass;
  body.is_awake = true;
  body.inertia = inertia_of(scene, index);
  body.motion.path.velocity = object.velocity;
  body.motion.angular_momentum =
      body.inertia.angular_momentum_from(object.spin * kDegree, body.motion.orientation);
  return body;
}

}  // namespace

World::World(const Frame& from)
    : box(from.scene.box),
      materials(from.scene),
      hot_walls(from.scene),
      is_planar(from.scene.planar),
      time_scale(time_scale_of(from.scene)),
      objects_collide(from.scene.contact.pairs),
      may_merge(from.scene.contact.merge &&
                (from.scene.contact.rule != ContactRule::Mirror || from.scene.balls.size() < 2) &&
                !materials.has_heat()),
      has_platform(from.scene.platform.has_value()),
      statics(std::make_shared<const std::vector<StaticCollider>>(static_colliders_of(from.scene))),
      solid_owners(from.scene.bodies),
      ball_count(static_cast<BodyIndex>(from.scene.balls.size())),
      object_count(static_cast<BodyIndex>(carom::object_count(from.scene))),
      tally(from.tally),
      field(from.scene),
      mechanisms(mechanisms_of(from.scene)) {
  const Scene& scene = from.scene;
  const std::vector<std::uint32_t> structures = structures_of(scene);
  bodies.reserve(object_count + statics->size());
  for (BodyIndex i = 0; i < object_count; ++i)
    bodies.emplace_back(body_state_for(scene, i)).structure = structures[i];
  for (const StaticCollider& surface : *statics)
    bodies.push_back({.collider = surface.place.collider,
                      .motion = {{surface.place.pose.position}},
                      .axes = surface.place.pose.axes});
  for (std::uint32_t i = 0; i < mechanisms.size(); ++i) {
    mechanisms[i].factor(Mechanism::Rank::Find);
    for (const JointedBody& part : mechanisms[i].bodies)
      if (part.is_dynamic()) bodies[*part.object].mechanism = i;
  }
  if (scene.glide && scene.glide->seconds > 0) {
    BodyState& carried = bodies[index_of(scene, scene.glide->ball)];
    carried.motion.path.velocity =
        (scene.glide->to - carried.motion.path.position) / scene.glide->seconds;
    carried.is_awake = true;
  }
  field.apply(ForceField::Kind::Steady, {[&](std::size_t i) { return probe(i); }},
              [&](std::size_t i, const SpecificForce& specific) {
                bodies[i].steady += bodies[i].allowed_shift(specific.acceleration);
                top_drag = std::max(top_drag, bodies[i].drag += specific.drag);
              });
}

void World::write_to(Scene& scene) const {
  hot_walls.write_to(scene);
  for (const Mechanism& mechanism : mechanisms) mechanism.write_joints_to(scene);
  for (BodyIndex i = 0; i < object_count; ++i) {
    const BodyState& body = bodies[i];
    if (!body.is_dynamic() && !body.is_awake) continue;
    Object& object = edit_object(scene, i);
    object.position = body.motion.path.position;
    object.velocity = body.motion.path.velocity;
    if (!body.inertia.can_turn()) continue;
    object.spin = body.spin() / kDegree;
    if (body.motion.orientation != orientation_of(object))
      object.rotation = to_angles(body.motion.orientation);
  }
}

void World::load(Mechanism& mechanism, double time) const {
  for (JointedBody& part : std::span(mechanism.bodies).subspan(1)) {
    const BodyState& body = bodies[*part.object];
    const Path path = body.path_at(time);
    const double seconds = body.is_awake ? time - body.since : 0;
    std::tie(part.position, part.velocity) = std::pair(path.position, path.velocity);
    part.orientation = seconds == 0 ? body.motion.orientation : body.orientation_after(seconds);
    part.spin = body.inertia.angular_velocity(
        body.motion.angular_momentum + seconds * body.motion.torque, part.orientation);
  }
  mechanism.update_rows();
}

void World::store(const Mechanism& mechanism) {
  for (const JointedBody& part : mechanism.bodies) {
    if (!part.is_dynamic()) continue;
    BodyState& body = bodies[*part.object];
    body.displace(part.position - body.motion.path.position, {});
    body.motion.path.velocity = part.velocity;
    body.set_turning(part.orientation, part.spin);
  }
}

void World::advance(BodyState& body, double time) {
  const double seconds = time - std::exchange(body.since, time);
  if (seconds == 0 || !body.is_awake) return;
  Motion& motion = body.motion;
  const Vec3 shift = seconds * (motion.path.velocity + seconds / 2 * motion.path.acceleration);
  motion.path.position += shift;
  motion.path.velocity += seconds * motion.path.acceleration;
  body.travel += shift;
  const bool is_borne = body.is_supported && !body.is_in_crowd;
  if (is_borne) {
    contact_losses -= body.mass * dot(motion.path.acceleration - body.load.acceleration, shift) -
                      seconds * body.carried_power;
    tally.input += seconds * body.carried_power;
  }
  if (!body.is_spinning()) return;
  const Vec3 first_spin = body.spin();
  motion.orientation = body.orientation_after(seconds);
  motion.angular_momentum += seconds * motion.torque;
  if (body.collider.solid != nullptr) body.axes = to_matrix(motion.orientation);
  const Vec3 turn = seconds / 2 * (first_spin + body.spin());
  body.turn += turn;
  if (is_borne) contact_losses -= dot(motion.torque - body.load.torque, turn);
}

void World::book_losses() {
  for (double* losses : {&smooth_losses, &contact_losses})
    if (*losses > 0) tally.dissipated += std::exchange(*losses, 0);
}

double World::potential_of(const BodyState& body, const Vec3& shift) const {
  const auto shifted = [&](std::size_t i) {
    KinematicState each = probe(i);
    if (&bodies[i] == &body) each.position += shift;
    return each;
  };
  double sum = -body.mass * dot(body.steady, shift);
  field.apply(ForceField::Kind::Varying, {shifted},
              [&](std::size_t i, const SpecificForce& specific) {
                sum += bodies[i].mass * specific.potential;
              });
  return sum;
}

bool World::wrap(BodyState& body) {
  Vec3& position = body.motion.path.position;
  if (box.walls != Walls::Wrap || !body.is_present || largest(abs(position) - box.size / 2.0) <= 0)
    return false;
  const Vec3 inside = nearest_image(position, box.size);
  tally.input += potential_of(body, inside - position) - potential_of(body, Vec3(0));
  position = inside;
  return true;
}

}  // namespace carom
