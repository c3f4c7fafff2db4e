#include "core/workbench/joining.hpp"

#include <fmt/format.h>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/gearing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {
namespace {

/// A click within this many pixels of a body's centre or of its axes means to be on them.
constexpr double kAimPixels = 7;

/// A slider whose cosine with an axis is above this lies along it.
constexpr double kAlignedCosine = 0.995;

/// The axis of the box that most nearly points at the eye.
Vec3 facing_axis(const Scene& scene, const Ray& ray) {
  const Vec3 size = abs(ray.direction);
  if (scene.planar && size.z > 0) return {0, 0, 1};
  return axis_vector(size.z == largest(size) ? 2 : size.x == largest(size) ? 0 : 1);
}

Vec3 centre_at(const Scene& scene, ObjectRef id) {
  return object_at(scene, index_of(scene, id)).position;
}

/// In the plane through `peer` that faces the eye, so that a mechanism is built flat. It lines up
/// with `peer` if it nearly does.
Vec3 point_beside(const Scene& scene, const JointClick& click, const Pose& peer) {
  const auto& [origin, direction] = click.ray;
  const Vec3 normal = facing_axis(scene, click.ray);
  Vec3 point = origin + dot(peer.position - origin, normal) / dot(direction, normal) * direction;
  if (click.grid > 0) point = round(point / click.grid) * click.grid;
  Vec3 local = across(point - peer.position, normal) * peer.axes;
  for (int axis = 0; axis < 3; ++axis)
    if (std::abs(local[axis]) < kAimPixels * click.pixel) local[axis] = 0;
  return peer.position + across(peer.axes * local, normal);
}

/// A ball is held by its centre. A click in empty space lies beside `other`.
Vec3 point_of(const Scene& scene, const JointClick& click, ObjectRef other) {
  if (click.object == kNoObject)
    return point_beside(scene, click, {other == kNoObject ? Vec3(0) : centre_at(scene, other)});
  const Placed object = placed(scene, index_of(scene, click.object));
  return object.collider.is_ball() ? object.pose.position : point_beside(scene, click, object.pose);
}

Vec3 aligned(const Vec3& way) {
  const Vec3 unit = unit_or(way, Vec3(1, 0, 0));
  return largest(abs(unit)) > kAlignedCosine ? round(unit) : unit;
}

/// A hinge is meant for a round body's axis if the click was on its hub, or if it is a wheel that
/// is being joined to another object.
void snap_to_axle(HingeJoint& hinge, const Scene& scene, const JointClick& click) {
  constexpr double kHubShare = 0.35;  // of its radius
  if (click.object == kNoObject) return;
  const std::size_t object = index_of(scene, click.object);
  const std::optional<Vec3> axle = axle_of(scene, object);
  if (!axle || (scene.planar && std::abs(axle->z) < kAlignedCosine)) return;
  const Vec3 centre = object_at(scene, object).position;
  const double radius = wheel_radius(scene, object);
  const Vec3 outward = dot(*axle, click.ray.direction) > 0 ? -*axle : *axle;
  const double half_length = reach_along(placed(scene, object), outward);
  const double off_hub = length(
      across(centre + half_length * outward - click.ray.origin, normalize(click.ray.direction)));
  const bool faces_eye = -dot(outward, normalize(click.ray.direction)) > kHubShare;
  if (!(faces_eye && off_hub < kHubShare * radius) && !(hinge.ends[0] && half_length < radius))
    return;
  hinge.point = centre;
  hinge.axis = aligned(dot(*axle, hinge.axis) < 0 ? -*axle : *axle) + 0.0;
}

/// The rope goes round each wheel on the outside of the bend that it makes there.
void wrap_round_wheels(RopeJoint& rope, const Scene& scene, const Vec3& facing) {
  const std::vector<Vec3> path = path_of(rope, scene);
  for (std::size_t i = 0; i < rope.over.size(); ++i) {
    Pulley& pulley = rope.over.edit()[i];
    if (!pulley.object) continue;
    const std::size_t object = index_of(scene, pulley.object->id);
    const Vec3 axis = axle_of(scene, object).value_or(facing);
    const bool is_round = axle_of(scene, object) || placed(scene, object).collider.is_round();
    pulley.radius = is_round && is_dynamic(scene, object) ? wheel_radius(scene, object) : 0;
    pulley.axis =
        aligned(dot(cross(path[i + 1] - path[i], path[i + 2] - path[i + 1]), axis) < 0 ? -axis
                                                                                       : axis) +
        0.0;
  }
}

/// `held` is on an object, and `holder` on another, on the same one or on nothing.
Joint joint_between(const Scene& scene, std::size_t kind, const JointClick& holder,
                    const JointClick& held) {
  Scene trial{.joints = {Joint()}};
  resolve(ref_of(trial), "/joints/0").set_number(static_cast<double>(kind));
  Joint joint = trial.joints[0];
  const bool is_fixed = holder.object == kNoObject || holder.object == held.object;
  base_of(joint).ends = {is_fixed ? std::nullopt : std::optional(NamedRef{"", holder.object}),
                         NamedRef{"", held.object}};
  const std::array points{point_of(scene, holder, held.object), point_of(scene, held, held.object)};
  if (auto* span = joint_as<SpanJoint>(joint))
    for (const std::size_t end : {0, 1})
      if (!span->ends[end] || points[end] != centre_at(scene, span->ends[end]->id))
        span->points[end] = points[end];
  if (auto* placed = joint_as<PointJoint>(joint)) placed->point = points[0];
  if (auto* hinge = std::get_if<HingeJoint>(&joint)) {
    hinge->axis = facing_axis(scene, holder.ray);
    for (const JointClick& click : {holder, held}) snap_to_axle(*hinge, scene, click);
  }
  if (auto* slider = std::get_if<SliderJoint>(&joint))
    std::tie(slider->point, slider->axis) = std::pair(
        centre_at(scene, held.object), aligned(points[0] - centre_at(scene, held.object)));
  return joint;
}

/// A spring that its load's weight would stretch by about a quarter.
void suit_to_load(SpringJoint& spring, const Scene& scene) {
  const double weight =
      Gravity().strength * object_at(scene, index_of(scene, spring.ends[1]->id)).mass;
  if (const double span = length_of(spring, scene); span > 0)
    spring.stiffness = round_number_above(3 * weight / span);
}

void join(Workbench& bench, const Joining& joining, const JointClick& last) {
  const Scene& scene = bench.scene();
  const bool is_led = joining.first->object != kNoObject;  // from the object that it holds
  const JointClick& held = is_led ? *joining.first : last;
  Joint joint = joint_between(scene, joining.kind, is_led ? last : *joining.first, held);
  if (auto* spring = std::get_if<SpringJoint>(&joint)) suit_to_load(*spring, scene);
  if (auto* rope = std::get_if<RopeJoint>(&joint)) {
    std::vector<Pulley>& over = rope->over.edit();
    for (const JointClick& pulley : joining.pulleys) {
      const bool is_last = &pulley == &joining.pulleys.back() &&
                           &pulley != joining.pulleys.data() && last.object != kNoObject;
      over.insert(is_led ? over.begin() : over.end(),
                  pulley.object != kNoObject
                      ? Pulley{.object = NamedRef{"", pulley.object}}
                      : Pulley{point_of(scene, pulley, is_last ? last.object : held.object)});
    }
    wrap_round_wheels(*rope, scene, facing_axis(scene, last.ray));
  }
  if (auto* track = std::get_if<TrackJoint>(&joint)) {
    std::vector<JointClick> clicks{*joining.first};
    clicks.insert(clicks.end(), joining.pulleys.begin(), joining.pulleys.end());
    clicks.push_back(last);
    for (const JointClick& click : clicks)
      track->through.edit().push_back(
          click.object == held.object
              ? centre_at(scene, held.object)
              : point_of(scene, {kNoObject, click.ray, click.pixel, click.grid}, held.object));
    track->ends[0].reset();
    track->closed = joining.first->object == last.object;
  }
  if (bench.edit(
          building(fmt::format("Add {}", kind_of(joint).name), {Edit::append("/joints", joint)})))
    bench.document().selection =
        Selection::of_parts({child_pointer("/joints", bench.scene().joints.size() - 1)});
}

/// Clicks count for nothing if one of their objects has since gone.
bool has_begun(const Workbench& bench) {
  const std::optional<JointClick>& first = bench.tab().joining.first;
  const auto is_there = [&](const JointClick& click) {
    return click.object == kNoObject || object_with(bench.scene(), click.object);
  };
  return bench.tab().tool == Tool::Join && first && is_there(*first) &&
         std::ranges::all_of(bench.tab().joining.pulleys, is_there);
}

template <class Kind>
bool is_making(const Workbench& bench) {
  return bench.tab().joining.kind == Joint(Kind()).index();
}

bool is_making_a_span(const Workbench& bench) {
  return is_making<RodJoint>(bench) || is_making<RopeJoint>(bench) || is_making<SpringJoint>(bench);
}

}  // namespace

void click_to_join(Workbench& bench, const JointClick& click, bool is_pulley) {
  Joining& joining = bench.tab().joining;
  if (!has_begun(bench) ||
      (joining.first->object == kNoObject && click.object == kNoObject && !is_pulley)) {
    joining = {joining.kind, click};
    return bench.document().selection.select(click.object);
  }
  if (is_pulley && is_making<RopeJoint>(bench)) return joining.pulleys.push_back(click);
  if (is_pulley && is_making<TrackJoint>(bench))
    return joining.pulleys.push_back({kNoObject, click.ray, click.pixel, click.grid});
  if (is_making<GearJoint>(bench) &&
      (click.object == kNoObject || joining.first->object == kNoObject))
    return bench.document().selection.select((joining = {joining.kind, click}).first->object);
  const Joining made = std::exchange(joining, {joining.kind});
  bench.document().selection = {};
  const bool is_same = click.object == made.first->object;
  if (is_making<GearJoint>(bench)) {
    if (!is_same)
      gear_together(bench, {made.first->object, click.object},
                    facing_axis(bench.scene(), click.ray));
  } else if (!is_same || (click.object != kNoObject && !is_making_a_span(bench) &&
                          (!is_making<TrackJoint>(bench) || !made.pulleys.empty()))) {
    join(bench, made, click);
  }
}

std::vector<Vec3> clicked_points(const Workbench& bench) {
  if (!has_begun(bench)) return {};
  const Joining& joining = bench.tab().joining;
  std::vector<Vec3> points{point_of(bench.scene(), *joining.first, kNoObject)};
  for (const JointClick& pulley : joining.pulleys)
    points.push_back(point_of(bench.scene(), pulley, joining.first->object));
  return points;
}

std::string tool_hint(const Workbench& bench) {
  if (bench.tab().tool == Tool::Link)
    return index_in<Ball>(bench.scene(), bench.document().selection.primary())
               ? "Click the second ball"
               : "Click the first ball to link";
  if (bench.tab().tool == Tool::Pin)
    return "Click a cloth or a soft solid to pin it there, or a pin to take it out";
  if (bench.tab().tool != Tool::Join) return "";
  const std::string_view name = joint_kinds()[bench.tab().joining.kind].label;
  if (is_making<GearJoint>(bench))
    return has_begun(bench) && bench.tab().joining.first->object != kNoObject
               ? "Gear: click the second wheel"
               : "Gear: click the first wheel";
  if (!has_begun(bench)) return fmt::format("{}: click the object that it will hold", name);
  if (bench.tab().joining.first->object == kNoObject)
    return fmt::format("{}: now click an object", name);
  if (is_making<TrackJoint>(bench))
    return "Track: Shift-click points along it, and click where it ends";
  if (is_making<SliderJoint>(bench)) return "Slider: click in the direction that it will slide";
  if (!is_making_a_span(bench))
    return fmt::format("{}: click where it goes, on another object or fixed in space", name);
  return fmt::format(
      "{}: click another object, or a fixed point in space{}", name,
      is_making<RopeJoint>(bench) ? ". Shift-click a wheel or a point for a pulley" : "");
}

std::vector<Command> joint_commands() {
  std::vector<Command> commands;
  for (const Choice& about : joint_kinds()) {
    const std::size_t kind = commands.size();
    commands.push_back({fmt::format("tool-{}", about.name),
                        std::string(about.label),
                        fmt::format("{} Click an object, then another or empty space.", about.help),
                        {},
                        [kind](Workbench& bench) {
                          std::tie(bench.tab().tool, bench.tab().joining, bench.tab().running) =
                              std::tuple(Tool::Join, Joining{kind}, false);
                          bench.document().selection = {};
                          bench.go_where_it_can_be_built();
                        },
                        false,
                        {},
                        [kind](const Workbench& bench) {
                          return bench.tab().tool == Tool::Join && bench.tab().joining.kind == kind;
                        }});
  }
  return commands;
}

}  // namespace carom
