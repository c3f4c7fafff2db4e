#include "core/sim/steps/world.hpp"

namespace carom {
namespace {

Inertia inertia_of_object(const Scene& scene, std::size_t object) {
  const Body* body = body_at(scene, object);
  if (body == nullptr) return {Vec3(1 / inertia_of(scene.balls[object]))};
  return body->tumbles ? body->solid->mass.inertia.for_mass(body->mass) : Inertia();
}

Quat orientation_of(const Object& object) {
  return object.rotation == Vec3(0) ? Quat(1, 0, 0, 0) : from_angles(object.rotation);
}

Mover mover_for(const Scene& scene, std::size_t index) {
  const Object& object = object_at(scene, index);
  const Placed place = placed(scene, index);
  Mover mover{.mass = object.mass,
              .collider = place.collider,
              .is_present = is_present(scene, index),
              .axes = place.pose.axes};
  mover.motion = {{object.position}, orientation_of(object)};
  if (is_held(scene, index) || !mover.is_present) return mover;
  mover.inverse_mass = 1 / object.mass;
  mover.is_awake = true;
  mover.inertia = inertia_of_object(scene, index);
  mover.motion.path.velocity = object.velocity;
  mover.motion.momentum =
      mover.inertia.momentum_from(object.spin * kDegree, mover.motion.orientation);
  return mover;
}

}  // namespace

World::World(const Frame& from)
    : box(from.scene.box),
      contact(from.scene.contact),
      fixtures(std::make_shared<const std::vector<Fixture>>(fixtures_of(from.scene))),
      bodies(from.scene.bodies),
      ball_count(static_cast<MoverIndex>(from.scene.balls.size())),
      object_count(static_cast<MoverIndex>(carom::object_count(from.scene))),
      tally(from.tally),
      field(from.scene) {
  const Scene& scene = from.scene;
  const std::vector<std::uint32_t> structures = structures_of(scene);
  movers.reserve(object_count + fixtures->size());
  for (MoverIndex i = 0; i < object_count; ++i)
    movers.emplace_back(mover_for(scene, i)).structure = structures[i];
  for (const Fixture& fixture : *fixtures)
    movers.push_back({.collider = fixture.place.collider,
                      .motion = {{fixture.place.pose.position}},
                      .axes = fixture.place.pose.axes});
  if (scene.glide && scene.glide->seconds > 0) {
    Mover& carried = movers[scene.glide->ball];
    carried.motion.path.velocity =
        (scene.glide->to - carried.motion.path.position) / scene.glide->seconds;
    carried.is_awake = true;
  }
  field.apply(
      ForceField::Kind::Steady, [&](std::size_t i) { return probe(i); },
      [&](std::size_t i, const Pull& pull) {
        movers[i].steady += pull.acceleration;
        movers[i].drag += pull.drag;
      });
}

void World::write_to(Scene& scene) const {
  for (MoverIndex i = 0; i < object_count; ++i) {
    const Mover& mover = movers[i];
    if (!mover.is_free() && !mover.is_awake) continue;
    Object& object = edit_object(scene, i);
    object.position = mover.motion.path.position;
    object.velocity = mover.motion.path.velocity;
    if (!mover.inertia.can_turn()) continue;
    object.spin = mover.spin() / kDegree;
    if (mover.motion.orientation != orientation_of(object))
      object.rotation = to_angles(mover.motion.orientation);
  }
}

void World::advance(Mover& mover, double time) {
  const double seconds = time - std::exchange(mover.since, time);
  if (seconds == 0 || !mover.is_awake) return;
  Motion& motion = mover.motion;
  const Vec3 shift = seconds * (motion.path.velocity + seconds / 2 * motion.path.acceleration);
  motion.path.position += shift;
  motion.path.velocity += seconds * motion.path.acceleration;
  mover.travel += shift;
  if (mover.is_free())
    tally.dissipated -= mover.mass * dot(motion.path.acceleration - mover.load.acceleration, shift);
  if (!mover.is_spinning()) return;
  const Vec3 first_spin = mover.spin();
  motion.orientation = mover.orientation_after(seconds);
  motion.momentum += seconds * motion.torque;
  if (mover.collider.solid != nullptr) mover.axes = to_matrix(motion.orientation);
  const Vec3 turn = seconds / 2 * (first_spin + mover.spin());
  mover.turn += turn;
  tally.dissipated -= dot(motion.torque - mover.load.torque, turn);
}

void World::push_to(Mover& mover, const Vec3& position) {
  const Vec3 shift = position - std::exchange(mover.motion.path.position, position);
  tally.dissipated += mover.mass * dot(mover.load.acceleration, shift);
}

double World::potential_of(const Mover& mover, const Vec3& shift) const {
  const auto shifted = [&](std::size_t i) {
    Probe each = probe(i);
    if (&movers[i] == &mover) each.position += shift;
    return each;
  };
  double sum = -mover.mass * dot(mover.steady, shift);
  field.apply(ForceField::Kind::Varying, shifted,
              [&](std::size_t i, const Pull& pull) { sum += movers[i].mass * pull.potential; });
  return sum;
}

bool World::wrap(Mover& mover) {
  Vec3& position = mover.motion.path.position;
  if (box.walls != Walls::Wrap || !mover.is_present || largest(abs(position) - box.size / 2.0) <= 0)
    return false;
  const Vec3 inside = nearest_image(position, box.size);
  tally.input += potential_of(mover, inside - position) - potential_of(mover, Vec3(0));
  position = inside;
  return true;
}

// Until the substep ends, those woken stand still as if their contacts held them exactly.
void World::wake(const Mover& sleeper) {
  if (!sleeper.is_asleep()) return;
  const std::uint32_t island = sleeper.island;
  for (Mover& mover : objects()) {
    if (!mover.is_asleep() || mover.island != island) continue;
    mover.is_awake = true;
    mover.quiet_time = 0;
    mover.since = 0;
    mover.travel = mover.turn = Vec3(0);
  }
}

}  // namespace carom
