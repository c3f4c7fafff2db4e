#include "core/sim/world/world.hpp"

#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

BodyState body_state_for(const Scene& scene, std::size_t index) {
  const Object& object = object_at(scene, index);
  const Placed place = placed(scene, index);
  BodyState body{.collider = place.collider,
                 .can_move = can_move(scene, index),
                 .is_present = is_present(scene, index),
                 .is_planar = scene.planar,
                 .motion = {{object.position}, orientation_of(object)},
                 .mass = object.mass,
                 .axes = place.pose.axes,
                 .stay = {object.position}};
  if (!body.can_move) return body;
  body.until = 0;
  if (!is_dynamic(scene, index)) {
    body.motion.path.velocity = (scene.glide->to - object.position) / scene.glide->seconds;
    return body;
  }
  body.inverse_mass = 1 / object.mass;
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
      platform(from.scene.platform),
      is_planar(from.scene.planar),
      first_time(from.scene.time),
      time_step(from.scene.time_step),
      time_scale(time_scale_of(from.scene)),
      objects_collide(from.scene.contact.pairs),
      may_be_heap(from.scene.contact.merge &&
                  (from.scene.contact.rule != ContactRule::Mirror || from.scene.balls.size() < 2) &&
                  !materials.has_heat()),
      has_soft_bodies(soft_count(from.scene) > 0),
      statics(std::make_shared<const std::vector<StaticCollider>>(static_colliders_of(from.scene))),
      solid_owners(from.scene.bodies),
      ball_count(static_cast<BodyIndex>(from.scene.balls.size())),
      object_count(static_cast<BodyIndex>(carom::object_count(from.scene))),
      tally(from.tally),
      field(std::make_shared<const ForceField>(from.scene)),
      mechanisms(mechanisms_of(from.scene, Mover::Run)),
      structures(linked_structures_of(from.scene)) {
  const Scene& scene = from.scene;
  const std::vector<std::uint32_t> roots = structures_of(scene);
  bodies.reserve(object_count + statics->size());
  std::vector<Quat> orientations(object_count);
  for (BodyIndex i = 0; i < object_count; ++i) {
    bodies.emplace_back(body_state_for(scene, i)).structure = roots[i];
    orientations[i] = bodies[i].motion.orientation;
  }
  first_orientations_ = std::make_shared<const std::vector<Quat>>(std::move(orientations));
  for (const StaticCollider& surface : *statics)
    bodies.push_back({.collider = surface.place.collider,
                      .motion = {{surface.place.pose.position}},
                      .axes = surface.place.pose.axes});
  field->apply(ForceField::Kind::Steady, {[&](std::size_t i) { return probe(i); }},
               [&](std::size_t i, const SpecificForce& specific) {
                 BodyState& body = bodies[i];
                 body.steady += is_planar ? in_plane(specific.acceleration) : specific.acceleration;
                 body.drag += specific.drag;
                 body.motion.path.acceleration = body.load.acceleration = body.steady;
               });
  for (Structure& structure : structures)
    dissipate(structure.snap(0, [&](BodyIndex ball) { return bodies[ball].motion.path.position; }));
  find_groups();
}

void World::find_groups() {
  DisjointSets sets(object_count);
  field->join_coupled(sets);
  std::vector<BodyIndex> coupled;
  for (BodyIndex i = 0; i < object_count; ++i)
    if (sets.root(i) != i) coupled.push_back(i);
  const auto join_movers = [&](std::span<const BodyIndex> objects) {
    std::optional<BodyIndex> first;
    for (const BodyIndex object : objects)
      if (bodies[object].can_move) sets.join(*(first = first.value_or(object)), object);
    return first;
  };
  for (const Mechanism& mechanism : mechanisms) join_movers(mechanism.objects());
  for (const Structure& structure : structures) join_movers(structure.balls);

  std::vector<Group> found;
  const auto group_of = [&](BodyIndex object) -> Group& {
    std::optional<std::uint32_t>& group = bodies[sets.root(object)].group;
    if (group) return found[*group];
    group = static_cast<std::uint32_t>(found.size());
    return found.emplace_back();
  };
  if (!mechanisms.empty()) is_jointed_.resize(object_count);
  for (std::uint32_t i = 0; i < mechanisms.size(); ++i) {
    group_of(*join_movers(mechanisms[i].objects())).mechanisms.push_back(i);
    group_of(*join_movers(mechanisms[i].objects())).depends_on_time |=
        mechanisms[i].depends_on_time();
    for (const BodyIndex object : mechanisms[i].objects()) is_jointed_[object] = true;
  }
  for (std::uint32_t i = 0; i < structures.size(); ++i)
    if (const std::optional<BodyIndex> mover = join_movers(structures[i].balls))
      group_of(*mover).structures.push_back(i);
  for (const BodyIndex object : coupled) group_of(object).exchanges_forces = true;
  for (BodyIndex i = 0; i < object_count; ++i)
    if ((bodies[i].group = bodies[sets.root(i)].group)) group_of(i).members.push_back(i);
  groups = std::make_shared<const std::vector<Group>>(std::move(found));
}

void World::write_to(Frame& frame, double elapsed) const {
  Scene& scene = frame.scene;
  hot_walls.write_to(scene);
  frame.joint_loads.assign(scene.joints.size(), {});
  for (const Mechanism& mechanism : mechanisms) {
    std::vector<RigidBody> ends(1);
    for (const BodyIndex object : mechanism.objects()) {
      ends.push_back(bodies[object].rigid());
      ends.back().set_orientation(ends.back().orientation);
    }
    mechanism.write_joints_to({ends, {}, first_time + elapsed}, scene);
    mechanism.write_loads_to({ends, {}, first_time + elapsed}, frame);
  }
  for (const Structure& structure : structures) structure.links.write_to(scene);
  for (BodyIndex i = 0; i < object_count; ++i) {
    const BodyState& body = bodies[i];
    if (!body.can_move) continue;
    Object& object = edit_object(scene, i);
    object.position = body.motion.path.position;
    object.velocity = body.motion.path.velocity;
    if (!body.inertia.can_turn()) continue;
    object.spin = body.spin() / kDegree;
    if (body.motion.orientation != first_orientation(i))
      turn_to(object, to_angles(body.motion.orientation),
              (body.earlier_turn + body.turn.z) / kDegree);
  }
  field->burn(scene, elapsed);
  frame.tally = tally;
  if (warning) frame.warning = warning;
}

std::optional<Vec2> World::coordinate_of(std::size_t joint,
                                         const ForceField::StateOf& state_of) const {
  for (const Mechanism& mechanism : mechanisms)
    if (std::optional<Vec2> found = mechanism.coordinate_of(joint, state_of)) return found;
  return std::nullopt;
}

double World::energy_per_mass(BodyIndex body, const ForceField::Query& query) const {
  const auto [position, velocity, orientation, spin] = query.state_of(body);
  const BodyState& own = bodies[body];
  return (squared(velocity) +
          dot(spin, own.inertia.angular_momentum_from(spin, orientation)) / own.mass) /
             2 -
         dot(own.steady, position) + field->potential_per_mass(body, query);
}

// The fuel leaves from all through the object, so its spin stays as it was.
void World::burn(BodyIndex body, double time) {
  BodyState& own = bodies[body];
  const double share = field->mass_at(body, time) / own.mass;
  own.mass = field->mass_at(body, time);
  own.inverse_mass = 1 / own.mass;
  own.inertia = own.inertia.for_mass(share);
  own.motion.angular_momentum *= share;
}

double World::potential_of(const BodyState& body, const Vec3& shift) const {
  const auto index = static_cast<BodyIndex>(&body - bodies.data());
  const auto shifted = [&](std::size_t i) {
    KinematicState each = probe(i);
    if (i == index) each.position += shift;
    return each;
  };
  double sum = -body.mass * dot(body.steady, shift);
  field->apply_varying({&index, 1}, {shifted}, [&](std::size_t i, const SpecificForce& specific) {
    sum += bodies[i].mass * specific.potential;
  });
  return sum;
}

Vec3 World::wrap(BodyState& body) {
  Vec3& position = body.motion.path.position;
  if (!has_left_box(position)) return {};
  const Vec3 jump = box.size * round((nearest_image(position, box.size) - position) / box.size);
  tally.input += potential_of(body, jump) - potential_of(body, Vec3(0));
  position = nearest_image(position, box.size);
  return jump;
}

}  // namespace carom
