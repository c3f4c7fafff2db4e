#include "core/sim/analysis/rest_frame.hpp"

#include "core/scene/queries.hpp"
#include "core/sim/solver_chain.hpp"

namespace carom {
namespace {

/// An observer's angular acceleration is found over this share of a time step.
constexpr double kSpinProbe = 1e-5;

/// A planar object is turned about z last, and the frame takes only that turn.
ObjectState frame_on(ObjectState observer, const Scene& scene) {
  if (scene.look.frame == RestFrame::Observer) observer.spin = observer.rotation = Vec3(0);
  if (scene.planar) observer.rotation = about_z(observer.rotation);
  return observer;
}

ObjectState turning_frame(const Scene& scene, double time) {
  return {.spin = scene.look.frame_spin,
          .rotation = to_angles(from_rotation_vector(time * kDegree * scene.look.frame_spin))};
}

/// In rad/s². It is 0 where the run cannot go on, which the run itself reports.
Vec3 spin_rate_of(const Frame& frame, std::size_t object) {
  const double seconds = kSpinProbe * frame.scene.time_step;
  try {
    SolverChain probe(frame);
    probe.advance(frame.scene.time + seconds);
    const Frame later = probe.sample(frame.scene.time + seconds);
    const std::optional<std::size_t> same =
        object_with(later.scene, object_at(frame.scene, object).id);
    return same ? (object_at(later.scene, *same).spin - object_at(frame.scene, object).spin) *
                      kDegree / seconds
                : Vec3(0);
  } catch (const RunError&) {
    return Vec3(0);
  }
}

}  // namespace

ObjectState rest_frame_of(const Scene& scene) {
  if (scene.look.frame == RestFrame::Turning) return turning_frame(scene, scene.time);
  if (scene.look.frame == RestFrame::CentreOfMass) {
    const KinematicState centre = centre_of_mass(scene);
    return {kNoObject, centre.position, centre.velocity};
  }
  if (scene.look.frame == RestFrame::Laboratory || scene.look.observer.empty()) return {};
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (const Object& object = object_at(scene, i); object.name == scene.look.observer)
      return frame_on({object.id, object.position, velocity_of(object),
                       object.locked ? Vec3(0) : object.spin, 0, object.rotation},
                      scene);
  return {};
}

ObjectState rest_frame_at(const Moment& moment, const Scene& scene, const ObjectState& now) {
  if (scene.look.frame == RestFrame::Turning) return turning_frame(scene, moment.time);
  if (scene.look.frame == RestFrame::CentreOfMass) return moment.centre;
  const ObjectState* then = moment.find(now.id);
  return then != nullptr ? frame_on(*then, scene) : now;
}

Vec3 relative_velocity(const ObjectState& rest, const Vec3& position, const Vec3& velocity) {
  return velocity - rest.velocity - cross(rest.spin * kDegree, position - rest.position);
}

FictitiousForces::FictitiousForces(const Frame& frame) : rest_(rest_frame_of(frame.scene)) {
  const Scene& scene = frame.scene;
  const bool is_centre = scene.look.frame == RestFrame::CentreOfMass;
  if (!is_centre && rest_.id == kNoObject) return;
  const std::vector<Vec3> net = net_forces(frame);
  double mass = 0;
  for (std::size_t i = 0; i < net.size(); ++i) {
    if (!is_dynamic(scene, i) || !(is_centre || object_at(scene, i).id == rest_.id)) continue;
    acceleration_ += net[i];
    mass += object_at(scene, i).mass;
    if (is_turning(scene.look.frame)) spin_rate_ = spin_rate_of(frame, i);
  }
  if (mass > 0) acceleration_ /= mass;
}

std::vector<NamedForce> FictitiousForces::on(const Object& object) const {
  const Vec3 spin = rest_.spin * kDegree;
  const Vec3 arm = object.position - rest_.position;
  const Vec3 velocity = relative_velocity(rest_, object.position, object.velocity);
  return {{ForceKind::Coriolis, "Coriolis", -2 * object.mass * cross(spin, velocity)},
          {ForceKind::Inertial, "Centrifugal", -object.mass * cross(spin, cross(spin, arm))},
          {ForceKind::Inertial, "Euler", -object.mass * cross(spin_rate_, arm)},
          {ForceKind::Inertial, "Inertial", -object.mass * acceleration_}};
}

Vec3 FictitiousForces::sum_on(const Object& object) const {
  Vec3 sum;
  for (const NamedForce& each : on(object)) sum += each.force;
  return sum;
}

std::optional<double> relative_value(const Frame& frame, std::size_t object,
                                     std::string_view variable) {
  const Object& own = object_at(frame.scene, object);
  const ObjectState rest = rest_frame_of(frame.scene);
  const Vec3 velocity = relative_velocity(rest, own.position, velocity_of(own));
  if (variable == "speed") return length(velocity);
  if (variable.size() > 2 || variable.back() < 'x' || variable.back() > 'z') return std::nullopt;
  Vec3 value = own.position - rest.position;
  if (variable[0] == 'v') value = velocity;
  if (variable[0] == 'w') value = own.spin - rest.spin;
  if (variable[0] == 'a')
    value = ((is_dynamic(frame.scene, object) ? net_forces(frame)[object] : Vec3(0)) +
             FictitiousForces(frame).sum_on(own)) /
            own.mass;
  return (value * matrix_from_angles(rest.rotation))[variable.back() - 'x'];
}

}  // namespace carom
