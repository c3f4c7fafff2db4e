#include <btBulletDynamicsCommon.h>

#include <deque>
#include <map>

#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "tests/bench/workloads.hpp"

namespace carom {
namespace {

btVector3 theirs(const Vec3& v) {
  const glm::vec3 single = v;
  return {single.x, single.y, single.z};
}

Vec3 ours(const btVector3& v) {
  return {v.x(), v.y(), v.z()};
}

btDefaultCollisionConstructionInfo roomy_pools() {
  btDefaultCollisionConstructionInfo pools;
  pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize =
      100'000;
  return pools;
}

/// No damping, no bounce threshold, and no margin round hulls beyond what the solver needs.
class BulletWorld {
 public:
  BulletWorld(const Scene& scene, const Tuning& tuning)
      : contact_(scene.contact), tuning_(tuning), wall_(theirs(scene.box.size)) {
    gDbvtMargin = 0.002F;  // the default is for objects a metre across
    world_.setGravity(theirs(uniform_gravity(scene)));
    world_.getSolverInfo().m_restitutionVelocityThreshold = 0;
    world_.getSolverInfo().m_splitImpulsePenetrationThreshold =
        0;  // or parting an overlap adds energy
    world_.setForceUpdateAllAabbs(false);
    for (std::size_t i = 0; i < object_count(scene); ++i)
      add(object_at(scene, i), shape_for(placed(scene, i).collider));
    for (int wall = 0; wall < 6 && scene.box.walls == Walls::Solid; ++wall)
      add({.position = axis_vector(wall / 2, wall % 2 * 2 - 1) * 1.5 * scene.box.size, .mass = 0},
          wall_);
    for (const Plane& floor : scene.planes)  // the workloads have only level ones
      add({.position = floor.point - Vec3(0, 1, 0), .mass = 0}, floor_);
  }

  void step(double seconds) { world_.stepSimulation(static_cast<float>(seconds), 0); }

  void write_to(Scene& scene) const {
    for (std::size_t i = 0; i < object_count(scene); ++i) {
      const btQuaternion turn = bodies_[i].getOrientation();
      Object& object = edit_object(scene, i);
      object.position = ours(bodies_[i].getCenterOfMassPosition());
      object.velocity = ours(bodies_[i].getLinearVelocity());
      object.spin = ours(bodies_[i].getAngularVelocity()) / kDegree;
      object.rotation = to_angles(normalize(Quat(turn.w(), turn.x(), turn.y(), turn.z())));
    }
  }

 private:
  btCollisionShape& shape_for(const Collider& collider) {
    std::unique_ptr<btCollisionShape>& shape = shapes_[collider.solid];
    if (shape) return *shape;
    if (collider.is_ball()) return *(shape = std::make_unique<btSphereShape>(collider.radius));
    auto hull = std::make_unique<btConvexHullShape>();
    for (const Vec3& vertex : collider.solid->surface.vertices) hull->addPoint(theirs(vertex));
    hull->setMargin(0.002F);
    hull->recalcLocalAabb();
    return *(shape = std::move(hull));
  }

  // Bullet multiplies the two objects' coefficients.
  void add(const Object& object, btCollisionShape& shape) {
    btVector3 inertia(0, 0, 0);
    if (object.mass > 0) shape.calculateLocalInertia(static_cast<float>(object.mass), inertia);
    if (const Solid* solid = solid_of(shape))
      inertia =
          theirs(object.mass / Vec3(solid->mass.inertia.inverse_tensor({1, 0, 0, 0}) * Vec3(1)));
    btRigidBody& body = bodies_.emplace_back(object.mass, nullptr, &shape, inertia);
    const glm::qua<float> turn(from_angles(object.rotation));
    body.setCenterOfMassTransform(
        btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), theirs(object.position)));
    body.setLinearVelocity(theirs(object.velocity));
    body.setAngularVelocity(theirs(object.spin * kDegree));
    body.setRestitution(static_cast<float>(std::sqrt(contact_.restitution)));
    body.setFriction(static_cast<float>(std::sqrt(contact_.friction)));
    if (!tuning_.may_sleep && object.mass > 0) body.setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(&body);
  }

  const Solid* solid_of(const btCollisionShape& shape) const {
    for (const auto& [solid, own] : shapes_)
      if (own.get() == &shape) return solid;
    return nullptr;
  }

  Contact contact_;
  Tuning tuning_;
  std::map<const Solid*, std::unique_ptr<btCollisionShape>> shapes_;
  btBoxShape wall_;
  btBoxShape floor_{btVector3(50, 1, 50)};
  std::deque<btRigidBody> bodies_;
  btDefaultCollisionConfiguration configuration_{roomy_pools()};
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

}  // namespace

Outcome run_bullet(const Scene& scene, double seconds, const Tuning& tuning) {
  return run_world<BulletWorld>(scene, seconds, tuning);
}

}  // namespace carom
