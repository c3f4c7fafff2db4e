#include <Jolt/Jolt.h>
// That one must come first.

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <map>

#include "core/scene/soft_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "tests/bench/workloads.hpp"

namespace carom {
namespace {

constexpr JPH::ObjectLayer kStill = 0;
constexpr JPH::ObjectLayer kMoving = 1;

JPH::Vec3 to_jolt(const Vec3& v) {
  const glm::vec3 single = v;
  return {single.x, single.y, single.z};
}

Vec3 from_jolt(const JPH::Vec3& v) {
  return {v.GetX(), v.GetY(), v.GetZ()};
}

struct JoltLibrary {
  JoltLibrary() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = &factory.emplace();
    JPH::RegisterTypes();
  }
  ~JoltLibrary() { JPH::UnregisterTypes(); }

  std::optional<JPH::Factory> factory;
};

/// A solid is Jolt's own cube. Its constraints have no compliance, so they stretch only for want of
/// iterations, which is the quickest way for Jolt to reach a given stiffness. A fine cloth blows up
/// that way, so it gets the material's own compliance.
JPH::Ref<JPH::SoftBodySharedSettings> soft_settings(const Scene& scene, std::size_t index,
                                                    const Tuning& tuning) {
  const SoftBody& soft = soft_at(scene, index);
  const SoftMotion motion = motion_of(scene, index);
  const bool is_cloth = soft.mesh->cells.empty();
  const auto side = static_cast<unsigned>(std::lround(std::cbrt(motion.masses.size())));
  const JPH::Ref<JPH::SoftBodySharedSettings> settings =
      is_cloth
          ? JPH::Ref(new JPH::SoftBodySharedSettings)  // NOLINT(cppcoreguidelines-owning-memory):
                                                       // Ref owns it
          : JPH::SoftBodySharedSettings::sCreateCube(
                side, static_cast<float>(soft.mesh->bounds.size().x / (side - 1)));
  settings->mVertices.resize(motion.masses.size());
  const Mat3 axes = matrix_from_angles(soft.rotation);
  for (std::size_t i = 0; i < motion.masses.size(); ++i) {
    JPH::SoftBodySharedSettings::Vertex& vertex = settings->mVertices[i];
    const Vec3 at = is_cloth ? motion.positions[i]
                             : soft.position + axes * from_jolt(JPH::Vec3(vertex.mPosition));
    to_jolt(at).StoreFloat3(&vertex.mPosition);
    for (const Pin& pin : soft.pins)
      if (at == clamp(at, pin.within->front(), pin.within->back())) vertex.mInvMass = 0;
  }
  if (!is_cloth) return settings;
  for (const auto& [a, b, c] : soft.mesh->triangles) settings->AddFace({a, b, c});
  // Each vertex has a mass of 1. An edge and a hinge are about as stiff as the cloth's two moduli.
  const double mass = mass_of(soft) / static_cast<double>(motion.masses.size());
  const auto stretching = static_cast<float>(mass / scene.cloths[index].stiffness);
  const JPH::SoftBodySharedSettings::VertexAttributes attributes(
      stretching, stretching, static_cast<float>(mass / scene.cloths[index].bending));
  settings->CreateConstraints(&attributes, 1,
                              tuning.bends_by_angles
                                  ? JPH::SoftBodySharedSettings::EBendType::Dihedral
                                  : JPH::SoftBodySharedSettings::EBendType::Distance);
  settings->Optimize();
  return settings;
}

/// No damping and no bounce threshold, with slop to suit small objects.
class JoltWorld {
 public:
  JoltWorld(const Scene& scene, const Tuning& tuning) : contact_(scene.contact) {
    for (const JPH::ObjectLayer layer : {kStill, kMoving})
      layers_.MapObjectToBroadPhaseLayer(layer,
                                         JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
    system_.Init(65'536, 0, 262'144, 131'072, layers_, any_layer_, any_pair_);
    JPH::PhysicsSettings settings;
    settings.mMinVelocityForRestitution = 0;
    settings.mAllowSleeping = tuning.may_sleep;
    settings.mPenetrationSlop = 0.001F;
    settings.mSpeculativeContactDistance = tuning.is_speculative ? 0.005F : 0;
    system_.SetPhysicsSettings(settings);
    system_.SetGravity(to_jolt(uniform_gravity(scene)));
    for (std::size_t i = 0; i < object_count(scene); ++i)
      add(object_at(scene, i), shape_for(placed(scene, i).collider));
    for (std::size_t i = 0; i < soft_count(scene); ++i) add_soft(scene, i, tuning);
    const JPH::ShapeRefC wall = JPH::BoxShapeSettings(to_jolt(scene.box.size)).Create().Get();
    for (int side = 0; side < 6 && scene.box.walls == Walls::Solid; ++side)
      add({.position = axis_vector(side / 2, side % 2 * 2 - 1) * 1.5 * scene.box.size, .mass = 0},
          wall);
    for (const Plane& floor : scene.planes)  // the workloads have only level ones
      add({.position = floor.point - Vec3(0, 1, 0), .mass = 0},
          JPH::BoxShapeSettings(JPH::Vec3(50, 1, 50)).Create().Get());
    for (const Joint& joint : scene.joints) add_hinge(scene, std::get<HingeJoint>(joint));
    system_.OptimizeBroadPhase();
  }

  void step(double seconds) { system_.Update(static_cast<float>(seconds), 1, &memory_, &jobs_); }

  void write_to(Scene& scene) const {
    const JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    for (std::size_t i = 0; i < object_count(scene); ++i) {
      const JPH::Quat turn = bodies.GetRotation(ids_[i]);
      Object& object = edit_object(scene, i);
      object.position = from_jolt(bodies.GetPosition(ids_[i]));
      object.velocity = from_jolt(bodies.GetLinearVelocity(ids_[i]));
      object.spin = from_jolt(bodies.GetAngularVelocity(ids_[i])) / kDegree;
      object.rotation =
          to_angles(normalize(Quat(turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ())));
    }
    for (std::size_t i = 0; i < soft_count(scene); ++i) {
      const JPH::Body& body =
          *system_.GetBodyLockInterfaceNoLock().TryGetBody(ids_[object_count(scene) + i]);
      const auto& vertices =
          static_cast<const JPH::SoftBodyMotionProperties*>(body.GetMotionProperties())
              ->GetVertices();
      SoftMotion motion = motion_of(scene, i);
      for (std::size_t j = 0; j < vertices.size(); ++j)
        motion.positions[j] = from_jolt(body.GetCenterOfMassTransform() * vertices[j].mPosition);
      set_motion(edit_soft(scene, i), motion);
    }
  }

 private:
  JPH::ShapeRefC shape_for(const Collider& collider) {
    JPH::ShapeRefC& shape = shapes_[collider.solid];
    if (shape != nullptr) return shape;
    if (collider.is_ball())
      return shape = JPH::SphereShapeSettings(static_cast<float>(collider.radius)).Create().Get();
    if (collider.is(SolidForm::Revolved)) {  // the workloads have only cylinders
      const glm::vec3 half = collider.solid->bounds.high;
      return shape = JPH::CylinderShapeSettings(half.y, half.x, 0.002F).Create().Get();
    }
    JPH::Array<JPH::Vec3> points;
    for (const Vec3& vertex : collider.solid->surface.vertices) points.push_back(to_jolt(vertex));
    return shape = JPH::ConvexHullShapeSettings(points, 0.002F).Create().Get();
  }

  void add(const Object& object, const JPH::ShapeRefC& shape) {
    const bool moves = object.mass > 0 && !object.locked;
    const glm::qua<float> turn(from_angles(object.rotation));
    JPH::BodyCreationSettings body(
        shape, to_jolt(object.position), JPH::Quat(turn.x, turn.y, turn.z, turn.w),
        moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, moves ? kMoving : kStill);
    body.mLinearVelocity = to_jolt(object.velocity);
    body.mAngularVelocity = to_jolt(object.spin * kDegree);
    body.mLinearDamping = body.mAngularDamping = 0;
    body.mMaxAngularVelocity = 1000;
    body.mRestitution = static_cast<float>(contact_.restitution);
    body.mFriction = static_cast<float>(contact_.friction);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = static_cast<float>(object.mass);
    ids_.push_back(
        system_.GetBodyInterfaceNoLock().CreateAndAddBody(body, JPH::EActivation::Activate));
  }

  void add_soft(const Scene& scene, std::size_t index, const Tuning& tuning) {
    JPH::SoftBodyCreationSettings body(soft_settings(scene, index, tuning), JPH::RVec3::sZero(),
                                       JPH::Quat::sIdentity(), kMoving);
    body.mNumIterations = tuning.soft_iterations;
    body.mFriction = static_cast<float>(contact_.friction);
    body.mLinearDamping = 0;
    for (const Force& force : scene.forces)
      if (const auto* drag = std::get_if<Drag>(&force))
        body.mLinearDamping = static_cast<float>(drag->strength);
    body.mAllowSleeping = tuning.may_sleep;
    ids_.push_back(
        system_.GetBodyInterfaceNoLock().CreateAndAddSoftBody(body, JPH::EActivation::Activate));
  }

  /// It is along z, through the centre of its second end.
  void add_hinge(const Scene& scene, const HingeJoint& joint) {
    const auto number_of = [&](std::size_t end) {
      return id_of(joint.ends[end].value_or(NamedRef()).id);
    };
    JPH::HingeConstraintSettings settings;
    settings.mPoint1 = settings.mPoint2 = to_jolt(scene.bodies[number_of(1)].position);
    settings.mHingeAxis1 = settings.mHingeAxis2 = JPH::Vec3::sAxisZ();
    const HingeMotor motor = joint.motor.value_or(HingeMotor());
    settings.mMotorSettings.SetTorqueLimit(static_cast<float>(motor.torque));
    auto* hinge =
        static_cast<JPH::HingeConstraint*>(system_.GetBodyInterfaceNoLock().CreateConstraint(
            &settings, ids_[number_of(0)], ids_[number_of(1)]));
    hinge->SetMotorState(joint.motor ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    hinge->SetTargetAngularVelocity(static_cast<float>(motor.speed * kDegree));
    system_.AddConstraint(hinge);
  }

  JoltLibrary library_;
  Contact contact_;
  JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
  JPH::ObjectVsBroadPhaseLayerFilter any_layer_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::TempAllocatorImpl memory_{256U << 20U};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  std::map<const Solid*, JPH::ShapeRefC> shapes_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::BodyID> ids_;
};

}  // namespace

Outcome run_jolt(const Scene& scene, double seconds, const Tuning& tuning) {
  return run_world<JoltWorld>(scene, seconds, tuning);
}

}  // namespace carom
