#include "core/sim/analysis/variables.hpp"

#include <limits>

#include "core/scene/joint_queries.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/ledger.hpp"

namespace carom {
namespace {

constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

template <Vec3 (*Of)(const Scene&, std::size_t), int Axis>
double component(const Frame& frame, std::size_t subject) {
  return Of(frame.scene, subject)[Axis];
}

template <class Of>
auto sum_over(const std::vector<std::size_t>& objects, const Of& of) {
  decltype(of(0)) sum{};
  for (const std::size_t object : objects) sum += of(object);
  return sum;
}

std::vector<std::size_t> movers_in(const Scene& scene) {
  std::vector<std::size_t> movers;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (is_dynamic(scene, i)) movers.push_back(i);
  return movers;
}

std::vector<std::size_t> members_in(const Scene& scene, std::size_t group) {
  std::vector<std::size_t> members = members_named(scene, group_name(scene, group));
  std::erase_if(members, [&](std::size_t i) { return !is_present(scene, i); });
  return members;
}

Vec3 place_of(const Scene& scene, std::size_t object) {
  return object_at(scene, object).position;
}
Vec3 motion_at(const Scene& scene, std::size_t object) {
  return velocity_of(scene, object);
}
Vec3 spin_of(const Scene& scene, std::size_t object) {
  return is_dynamic(scene, object) && inertia_of(scene, object).can_turn()
             ? object_at(scene, object).spin
             : Vec3(0);
}

Vec3 weighted_mean(const Scene& scene, const std::vector<std::size_t>& objects,
                   Vec3 (*of)(const Scene&, std::size_t)) {
  const double mass = sum_over(objects, [&](std::size_t i) { return object_at(scene, i).mass; });
  return mass > 0
             ? sum_over(objects,
                        [&](std::size_t i) { return object_at(scene, i).mass * of(scene, i); }) /
                   mass
             : Vec3(0);
}

template <class Of>
auto sum_over_soft(const Scene& scene, const Of& of) {
  decltype(of(0)) sum{};
  for (std::size_t i = 0; i < soft_count(scene); ++i) sum += of(i);
  return sum;
}

Vec3 soft_centre(const Scene& scene, std::size_t soft) {
  const SoftMotion motion = motion_of(scene, soft);
  return motion.mean_of(motion.positions);
}
Vec3 soft_velocity(const Scene& scene, std::size_t soft) {
  const SoftMotion motion = motion_of(scene, soft);
  return motion.mean_of(motion.velocities);
}
Vec3 soft_low(const Scene& scene, std::size_t soft) {
  return bounds_of(soft_at(scene, soft)).low;
}
Vec3 soft_high(const Scene& scene, std::size_t soft) {
  return bounds_of(soft_at(scene, soft)).high;
}
double soft_measure(const Frame& frame, std::size_t soft) {
  return measure_of(soft_at(frame.scene, soft));
}

/// Of all that can move.
Vec3 overall_mean(const Scene& scene, Vec3 (*of_object)(const Scene&, std::size_t),
                  Vec3 (*of_soft)(const Scene&, std::size_t)) {
  const std::vector<std::size_t> movers = movers_in(scene);
  Vec3 mean = weighted_mean(scene, movers, of_object);
  double mass = sum_over(movers, [&](std::size_t i) { return object_at(scene, i).mass; });
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    mass += mass_of(soft_at(scene, i));
    mean = mix(mean, of_soft(scene, i), mass_of(soft_at(scene, i)) / mass);
  }
  return mean;
}

Vec3 total_momentum(const Scene& scene, std::size_t /*subject*/) {
  return sum_over_soft(
             scene,
             [&](std::size_t i) { return mass_of(soft_at(scene, i)) * soft_velocity(scene, i); }) +
         sum_over(movers_in(scene),
                  [&](std::size_t i) { return object_at(scene, i).mass * velocity_of(scene, i); });
}

Vec3 angular_momentum(const Scene& scene, std::size_t /*subject*/) {
  return sum_over_soft(scene,
                       [&](std::size_t i) { return motion_of(scene, i).angular_momentum(); }) +
         sum_over(movers_in(scene), [&](std::size_t i) {
           const Object& object = object_at(scene, i);
           return object.mass * cross(object.position, object.velocity) +
                  inertia_of(scene, i).angular_momentum_from(object.spin * kDegree,
                                                             orientation_of(object));
         });
}

Vec3 scene_centre(const Scene& scene, std::size_t /*subject*/) {
  return overall_mean(scene, place_of, soft_centre);
}
Vec3 group_centre(const Scene& scene, std::size_t group) {
  return weighted_mean(scene, members_in(scene, group), place_of);
}

double total_kinetic(const Scene& scene, const std::vector<std::size_t>& objects) {
  return sum_over(objects, [&](std::size_t i) { return kinetic_energy(scene, i); });
}

/// Each direction that a member can move in has ½kT.
double temperature_of(const Scene& scene, std::size_t group) {
  const std::vector<std::size_t> members = members_in(scene, group);
  const double freedoms = sum_over(members, [&](std::size_t i) {
    return !is_dynamic(scene, i) ? 0.0 : scene.planar ? 2.0 : 3.0;
  });
  return sum_over(members,
                  [&](std::size_t i) {
                    return object_at(scene, i).mass * squared(velocity_of(scene, i));
                  }) /
         freedoms;
}

double impacts_on(const Frame& frame, std::size_t object) {
  const auto found = frame.impact_counts.find(object_at(frame.scene, object).id);
  return found != frame.impact_counts.end() ? static_cast<double>(found->second) : 0;
}

double joint_force(const Frame& frame, std::size_t joint) {
  const std::optional<JointLoad> load = joint_load(frame, joint);
  return load ? force_in(frame.scene.joints[joint], *load) : kUndefined;
}

/// A joint's coordinate, or its rate.
template <int Part>
double coordinate_part(const Frame& frame, std::size_t joint) {
  return coordinate_of(frame.scene.joints[joint], frame.scene)[Part];
}

template <int Axis>
double acceleration_of(const Frame& frame, std::size_t object) {
  const bool is_free = is_dynamic(frame.scene, object) && !(frame.scene.planar && Axis == 2);
  return is_free ? net_forces(frame)[object][Axis] / object_at(frame.scene, object).mass : 0;
}

template <ForceKind Of>
double contact_force(const Frame& frame, std::size_t object) {
  Vec3 sum;
  for (const NamedForce& each : forces_on(frame, object))
    sum += each.kind == Of ? each.force : Vec3(0);
  return length(sum);
}

constexpr auto kOfScene = std::to_array<FormulaVariable>({
    {"t", "Time", "s", [](const Frame& frame, std::size_t /*i*/) { return frame.scene.time; }},
    {"kinetic", "Kinetic energy", "J",
     [](const Frame& frame, std::size_t /*i*/) {
       return total_kinetic(frame.scene, movers_in(frame.scene)) +
              sum_over_soft(frame.scene, [&](std::size_t i) {
                return motion_of(frame.scene, i).kinetic_energy();
              });
     }},
    {"potential", "Potential energy", "J",
     [](const Frame& frame, std::size_t /*i*/) { return potential_energy(frame.scene); }},
    {"elastic", "Elastic energy", "J",
     [](const Frame& frame, std::size_t /*i*/) { return elastic_energy(frame.scene); }},
    {"dissipated", "Dissipated", "J",
     [](const Frame& frame, std::size_t /*i*/) { return frame.tally.dissipated; }},
    {"input", "Input", "J",
     [](const Frame& frame, std::size_t /*i*/) { return frame.tally.input; }},
    {"px", "Momentum x", "kg·m/s", component<total_momentum, 0>},
    {"py", "Momentum y", "kg·m/s", component<total_momentum, 1>},
    {"pz", "Momentum z", "kg·m/s", component<total_momentum, 2>},
    {"Lx", "Angular momentum x", "kg·m²/s", component<angular_momentum, 0>},
    {"Ly", "Angular momentum y", "kg·m²/s", component<angular_momentum, 1>},
    {"Lz", "Angular momentum z", "kg·m²/s", component<angular_momentum, 2>},
    {"cx", "Centre of mass x", "m", component<scene_centre, 0>},
    {"cy", "Centre of mass y", "m", component<scene_centre, 1>},
    {"cz", "Centre of mass z", "m", component<scene_centre, 2>},
});

constexpr auto kOfObject = std::to_array<FormulaVariable>(
    {{"x", "Position x", "m", component<place_of, 0>},
     {"y", "Position y", "m", component<place_of, 1>},
     {"z", "Position z", "m", component<place_of, 2>},
     {"vx", "Velocity x", "m/s", component<motion_at, 0>},
     {"vy", "Velocity y", "m/s", component<motion_at, 1>},
     {"vz", "Velocity z", "m/s", component<motion_at, 2>},
     {"speed", "Speed", "m/s",
      [](const Frame& frame, std::size_t i) { return length(velocity_of(frame.scene, i)); }},
     {"wx", "Spin x", "°/s", component<spin_of, 0>},
     {"wy", "Spin y", "°/s", component<spin_of, 1>},
     {"wz", "Spin z", "°/s", component<spin_of, 2>},
     {"mass", "Mass", "kg",
      [](const Frame& frame, std::size_t i) { return object_at(frame.scene, i).mass; }},
     {"kinetic", "Kinetic energy", "J",
      [](const Frame& frame, std::size_t i) { return kinetic_energy(frame.scene, i); }},
     {"impacts", "Impacts", "", impacts_on},
     {"ax", "Acceleration x", "m/s²", acceleration_of<0>},
     {"ay", "Acceleration y", "m/s²", acceleration_of<1>},
     {"az", "Acceleration z", "m/s²", acceleration_of<2>},
     {"angle", "Angle about z", "°",
      [](const Frame& frame, std::size_t i) {
        const Object& object = object_at(frame.scene, i);
        return object.rotation.z + 360 * static_cast<double>(object.turns);
      }},
     {"normal_force", "Normal force", "N", contact_force<ForceKind::Normal>},
     {"friction_force", "Friction force", "N", contact_force<ForceKind::Friction>}});

constexpr auto kOfJoint =
    std::to_array<FormulaVariable>({{"length", "Length", "m", coordinate_part<0>},
                                    {"angle", "Angle", "°", coordinate_part<0>},
                                    {"travel", "Travel", "m", coordinate_part<0>},
                                    {"s", "Place s", "", coordinate_part<0>},
                                    {"spin", "Spin", "°/s", coordinate_part<1>},
                                    {"velocity", "Velocity", "m/s", coordinate_part<1>},
                                    {"force", "Force", "N", joint_force}});

constexpr auto kOfGroup = std::to_array<FormulaVariable>({
    {"count", "Count", "",
     [](const Frame& frame, std::size_t i) {
       return static_cast<double>(members_in(frame.scene, i).size());
     }},
    {"kinetic", "Kinetic energy", "J",
     [](const Frame& frame, std::size_t i) {
       return total_kinetic(frame.scene, members_in(frame.scene, i));
     }},
    {"temperature", "Temperature kT", "J",
     [](const Frame& frame, std::size_t i) { return temperature_of(frame.scene, i); }},
    {"x", "Centre x", "m", component<group_centre, 0>},
    {"y", "Centre y", "m", component<group_centre, 1>},
    {"z", "Centre z", "m", component<group_centre, 2>},
});

constexpr auto kOfSoft = std::to_array<FormulaVariable>({
    {"x", "Centre x", "m", component<soft_centre, 0>},
    {"y", "Centre y", "m", component<soft_centre, 1>},
    {"z", "Centre z", "m", component<soft_centre, 2>},
    {"vx", "Velocity x", "m/s", component<soft_velocity, 0>},
    {"vy", "Velocity y", "m/s", component<soft_velocity, 1>},
    {"vz", "Velocity z", "m/s", component<soft_velocity, 2>},
    {"speed", "Speed", "m/s",
     [](const Frame& frame, std::size_t i) { return length(soft_velocity(frame.scene, i)); }},
    {"mass", "Mass", "kg",
     [](const Frame& frame, std::size_t i) { return mass_of(soft_at(frame.scene, i)); }},
    {"kinetic", "Kinetic energy", "J",
     [](const Frame& frame, std::size_t i) { return motion_of(frame.scene, i).kinetic_energy(); }},
    {"min_x", "Least x", "m", component<soft_low, 0>},
    {"min_y", "Least y", "m", component<soft_low, 1>},
    {"min_z", "Least z", "m", component<soft_low, 2>},
    {"max_x", "Greatest x", "m", component<soft_high, 0>},
    {"max_y", "Greatest y", "m", component<soft_high, 1>},
    {"max_z", "Greatest z", "m", component<soft_high, 2>},
    {"area", "Area", "m²", soft_measure},
    {"volume", "Volume", "m³", soft_measure},
});

}  // namespace

std::span<const FormulaVariable> variables_of(Subject subject) {
  static constexpr std::array kOfCounter{FormulaVariable{
      "value", "Value", "",
      [](const Frame& frame, std::size_t i) { return frame.scene.counters[i].value; }}};
  static constexpr std::array kOfMeasure{FormulaVariable{
      "value", "Value", "", [](const Frame& frame, std::size_t i) {
        return i < frame.readings.size() ? frame.readings[i].value.value_or(kUndefined)
                                         : kUndefined;
      }}};
  const std::array<std::span<const FormulaVariable>, 7> all{
      kOfScene, kOfObject, kOfJoint, kOfGroup, kOfCounter, kOfMeasure, kOfSoft};
  return all[static_cast<std::size_t>(subject)];
}

const std::string& group_name(const Scene& scene, std::size_t group) {
  return group < scene.groups.size()
             ? scene.groups[group].name
             : object_of(scene.prototypes[group - scene.groups.size()]).name;
}

bool applies(const FormulaVariable& variable, Subject subject, const Scene& scene,
             std::size_t place) {
  if (subject == Subject::OfSoft)
    return variable.name != (cloth_at(scene, place) != nullptr ? "volume" : "area");
  if (subject != Subject::OfJoint) return true;
  const Joint& joint = scene.joints[place];
  if (variable.name == "length") return joint_as<SpanJoint>(joint) != nullptr;
  if (variable.name == "s") return std::holds_alternative<TrackJoint>(joint);
  if (variable.name == "velocity")
    return joint_as<SpanJoint>(joint) != nullptr || std::holds_alternative<SliderJoint>(joint);
  if (variable.name == "angle" || variable.name == "spin")
    return std::holds_alternative<HingeJoint>(joint);
  return variable.name != "travel" || std::holds_alternative<SliderJoint>(joint);
}

KinematicState centre_of_mass(const Scene& scene) {
  return {overall_mean(scene, place_of, soft_centre),
          overall_mean(scene, motion_at, soft_velocity)};
}

}  // namespace carom
