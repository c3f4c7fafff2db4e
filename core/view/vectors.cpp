#include "core/view/vectors.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/analysis/rest_frame.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/ledger.hpp"
#include "core/view/canvas.hpp"
#include "core/view/framing.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxArrows = 5000;
/// With more objects than this, only the selected ones' arrows have their sizes written.
constexpr std::size_t kMaxLabelled = 4;
/// In points, the longest that a force or an acceleration may be, and the shortest that is drawn.
constexpr double kLongestArrow = 190;
constexpr double kShortestArrow = 1.5;
constexpr Color kAccelerationColor{0.55, 0.4, 0.95};

/// The few objects that are looked at closely.
std::vector<std::size_t> subjects_of(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  std::vector<std::size_t> subjects;
  for (const ObjectRef id : canvas.viewpoint.selected) {
    if (subjects.size() == kMaxLabelled) return subjects;
    if (const std::optional<std::size_t> object = object_with(scene, id);
        object && is_present(scene, *object))
      subjects.push_back(*object);
  }
  if (!subjects.empty()) return subjects;
  for (std::size_t i = 0; i < object_count(scene) && subjects.size() <= kMaxLabelled; ++i)
    if (is_dynamic(scene, i)) subjects.push_back(i);
  return subjects.size() <= kMaxLabelled ? subjects : std::vector<std::size_t>();
}

/// Metres for each unit. It is a round number of units that has the longest arrow, so it holds
/// still.
double arrow_scale(double greatest, const Canvas& canvas) {
  const double points =
      std::min(kLongestArrow, 0.3 * canvas.list.lens.size().y / canvas.list.pixels_per_point);
  return points * canvas.point_size(canvas.focus()) / round_number_above(greatest);
}

/// From a point, through whatever is in the way, with its size. It is set `aside` by
/// some points, since a fall's weight, acceleration and velocity lie along one line.
void labelled_arrow(const Vec3& centre, const Vec3& value, const ArrowKey& key, double aside,
                    const Canvas& canvas) {
  const Vec3 foot = centre + aside * canvas.point_size(centre) *
                                 unit_or(cross(value, centre - canvas.eye()), Vec3(0));
  const Vec3 tip = foot + key.metres_per_unit * value;
  if (distance(foot, tip) < kShortestArrow * canvas.point_size(foot)) return;
  const glm::vec4 ink = canvas.inks.legible(key.color);
  canvas.on_top([&] {
    canvas.add_line(
        foot, tip - std::min(12 * canvas.point_size(tip), distance(foot, tip)) * normalize(value),
        canvas.inks.patch, 4.5);
    canvas.add_arrow(foot, tip, ink, 3);
  });
  canvas.add_label(foot, tip,
                   fmt::format("{} {} {}", key.name, shown_number(length(value), 3), key.unit),
                   glm::vec3(ink));
}

/// One arrow for each object. Those with no label begin at its surface, so that they are not
/// hidden.
void draw_field(const ArrowKey& key, const std::function<Vec3(std::size_t)>& value_of,
                const Canvas& canvas) {
  const std::vector<std::size_t> subjects = subjects_of(canvas);
  constexpr std::array kAsides{0.0, 12.0, -12.0, 24.0};  // by how many kinds are drawn already
  for (const std::size_t object : subjects)
    if (is_dynamic(canvas.scene, object))
      labelled_arrow(object_at(canvas.scene, object).position, value_of(object), key,
                     kAsides.at(canvas.pending.keys.size()), canvas);
  for (std::size_t i = 0; i < std::min(object_count(canvas.scene), kMaxArrows); ++i) {
    const Vec3 arrow = key.metres_per_unit * value_of(i);
    if (!is_dynamic(canvas.scene, i) || std::ranges::count(subjects, i) > 0) continue;
    const Placed place = placed(canvas.scene, i);
    if (length(arrow) <= kShortestArrow * std::abs(canvas.point_size(place.pose.position)))
      continue;
    const Vec3 foot = place.pose.position + reach_along(place, normalize(arrow)) * normalize(arrow);
    canvas.add_arrow(foot, foot + arrow, canvas.inks.legible(key.color), 2);
  }
  canvas.pending.keys.push_back(key);
}

/// The scale allows for the applied forces too, or what rounding leaves of a balance would fill it.
void draw_accelerations(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  const std::vector<Vec3> applied = applied_forces(scene);
  std::vector<Vec3> net = net_forces(canvas.frame);
  if (is_turning(scene.look.frame)) {
    const FictitiousForces fictitious(canvas.frame);
    for (std::size_t i = 0; i < net.size(); ++i) net[i] += fictitious.sum_on(object_at(scene, i));
  }
  double greatest = 0;
  for (std::size_t i = 0; i < net.size(); ++i)
    if (is_dynamic(scene, i))
      greatest = std::max(greatest,
                          std::max(length(net[i]), length(applied[i])) / object_at(scene, i).mass);
  draw_field(
      {"Acceleration", "m/s²", 0.6 * arrow_scale(greatest, canvas), kAccelerationColor},
      [&](std::size_t i) { return net[i] / object_at(scene, i).mass; }, canvas);
}

void draw_applied_forces(const Canvas& canvas) {
  const std::vector<Vec3> forces = applied_forces(canvas.scene);
  double greatest = 0;
  for (std::size_t i = 0; i < forces.size(); ++i)
    if (is_dynamic(canvas.scene, i)) greatest = std::max(greatest, length(forces[i]));
  draw_field(
      {"Applied force", "N", 0.5 * arrow_scale(greatest, canvas), colors::kPurple},
      [&](std::size_t i) { return forces[i]; }, canvas);
}

Color color_of(ForceKind kind) {
  constexpr std::array kColors{
      colors::kVermilion,   colors::kSkyBlue, colors::kYellow, colors::kPurple,
      Color(0.62),          colors::kBlue,    colors::kOrange, Color(0.25, 0.8, 0.75),
      Color(0.95, 0.5, 0.6)};
  return kColors[static_cast<std::size_t>(kind)];
}

void draw_free_body_diagrams(const Canvas& canvas) {
  const std::vector<std::size_t> subjects = subjects_of(canvas);
  if (subjects.empty() && canvas.scene.look.free_body)
    canvas.pending.hint = "Select an object to see the forces on it";
  if (subjects.empty()) return;
  std::vector<std::vector<NamedForce>> forces = forces_on(canvas.frame, subjects);
  if (is_turning(canvas.scene.look.frame)) {
    const FictitiousForces fictitious(canvas.frame);
    for (std::size_t i = 0; i < subjects.size(); ++i)
      std::ranges::move(fictitious.on(object_at(canvas.scene, subjects[i])),
                        std::back_inserter(forces[i]));
  }
  double greatest = 0;
  for (const std::vector<NamedForce>& diagram : forces)
    for (const NamedForce& each : diagram) greatest = std::max(greatest, length(each.force));
  const double scale = arrow_scale(greatest, canvas);
  for (std::size_t i = 0; i < subjects.size(); ++i)
    for (const NamedForce& each : forces[i])
      labelled_arrow(object_at(canvas.scene, subjects[i]).position, each.force,
                     {each.name, "N", scale, color_of(each.kind)}, 0, canvas);
  if (greatest > 0) canvas.pending.keys.push_back({"Force", "N", scale, canvas.inks.text});
}

/// A wound rope pulls where it leaves its drum.
Vec3 point_of_action(const Joint& joint, std::size_t end, const Scene& scene) {
  const auto* rope = std::get_if<RopeJoint>(&joint);
  if (rope == nullptr || !rope->wound[end]) return anchors_of(joint, scene)[end];
  const std::vector<RopeStation> stations = stations_of(*rope, scene);
  const std::size_t first = end == 0 ? 0 : stations.size() - 2;
  const Sheave& drum = stations[first + end];
  return drum.centre + drum.radius * Strand(stations[first], stations[first + 1]).spokes[end];
}

/// What the one selected joint exerts on its last object.
void draw_joint_forces(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (canvas.viewpoint.selected_parts.size() != 1 ||
      !canvas.viewpoint.selected_parts.begin()->starts_with("/joints/"))
    return;
  const std::size_t index =
      parse_index(split_pointer(*canvas.viewpoint.selected_parts.begin())[1]).value();
  const std::optional<JointLoad> load =
      index < scene.joints.size() ? joint_load(canvas.frame, index) : std::nullopt;
  if (!load) return;
  const JointEnds ends = ends_of(scene.joints[index], scene);
  const std::size_t end = ends[1] ? 1 : 0;
  if (!ends[end]) return;
  const double weight = object_at(scene, *ends[end]).mass * length(uniform_gravity(scene));
  const double greatest = std::max(length(load->forces[end]), weight);
  if (greatest > 0)
    labelled_arrow(
        point_of_action(scene.joints[index], end, scene), load->forces[end],
        {"Force", "N", 0.6 * arrow_scale(greatest, canvas), color_of(ForceKind::Tension)}, 0,
        canvas);
}

}  // namespace

double arrow_seconds(const Frame& frame) {
  const double radius = extent_of(frame.scene).radius;
  return 1 / round_number_above(4 * std::max(root_mean_square_speed(frame.scene), 0.5 * radius) /
                                radius);
}

void draw_vectors(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (scene.look.free_body || (canvas.viewpoint.explains && !canvas.viewpoint.selected.empty()))
    draw_free_body_diagrams(canvas);
  draw_joint_forces(canvas);
  if (scene.look.forces) draw_applied_forces(canvas);
  if (scene.look.accelerations) draw_accelerations(canvas);
  if (scene.look.velocities)
    draw_field(
        {"Velocity", "m/s", arrow_seconds(canvas.frame), kVelocityColor},
        [&, rest = rest_frame_of(scene)](std::size_t i) {
          return relative_velocity(rest, object_at(scene, i).position,
                                   object_at(scene, i).velocity);
        },
        canvas);
}

}  // namespace carom
