#include "core/scene/joint_queries.hpp"

#include "core/scene/parameters.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

Pose pose_of_end(const Scene& scene, std::optional<std::size_t> object) {
  if (!object) return {};
  return {object_at(scene, *object).position,
          matrix_from_angles(object_at(scene, *object).rotation)};
}

Vec3 centre_of_end(const Scene& scene, std::optional<std::size_t> object) {
  return object ? object_at(scene, *object).position : Vec3(0);
}

Vec3 unit_axis(const Vec3& axis) {
  return normalize(axis / largest(abs(axis)));
}

/// In °/s.
Vec3 spin_of_end(const Scene& scene, std::optional<std::size_t> object) {
  return object && is_dynamic(scene, *object) && inertia_of(scene, *object).can_turn()
             ? object_at(scene, *object).spin
             : Vec3(0);
}

Vec3 velocity_of_end(const Scene& scene, std::optional<std::size_t> object, const Vec3& point) {
  return object ? velocity_of(scene, *object) + cross(spin_of_end(scene, object) * kDegree,
                                                      point - centre_of_end(scene, object))
                : Vec3(0);
}

void set_frame(TrackJoint& track, const Pose& frame) {
  std::tie(track.origin, track.rotation) =
      std::pair(frame.position, to_angles(from_matrix(frame.axes)));
}

/// Where its second end is. The s that it had tells the branches of a crossing apart.
CurvePoint place_on(const TrackJoint& track, const SmoothCurve& curve, const Scene& scene) {
  constexpr double kAsNear = 1e-3;  // of the object's radius
  const Sphere bead = bounding_sphere(scene, index_of(scene, track.ends[1]->id));
  const Vec3 point = frame_of(track).to_local(bead.centre);
  const CurvePoint nearest = curve.nearest(point);
  const CurvePoint kept = track.s ? curve.nearest_from(*track.s, point) : nearest;
  return distance(kept.point, point) <= distance(nearest.point, point) + kAsNear * bead.radius
             ? kept
             : nearest;
}

}  // namespace

JointEnds ends_of(const Joint& joint, const Scene& scene) {
  const auto* gear = std::get_if<GearJoint>(&joint);
  JointEnds objects;
  for (std::size_t i = 0; i < 2; ++i) {
    if (const std::optional<NamedRef>& end = base_of(joint).ends[i])
      objects[i] = index_of(scene, end->id);
    if (const std::optional<std::size_t> geared =
            gear != nullptr ? joint_named(scene, gear->joints[i]) : std::nullopt) {
      const auto& [holder, wheel] = base_of(scene.joints[*geared]).ends;
      if (holder || wheel) objects[i] = index_of(scene, (wheel ? wheel : holder)->id);
    }
  }
  return objects;
}

std::vector<std::size_t> objects_of(const Joint& joint, const Scene& scene) {
  std::vector<std::size_t> objects;
  const auto add = [&](const std::optional<NamedRef>& each) {
    if (each) objects.push_back(index_of(scene, each->id));
  };
  std::ranges::for_each(base_of(joint).ends, add);
  if (const auto* rope = std::get_if<RopeJoint>(&joint))
    for (const Pulley& pulley : rope->over) add(pulley.object);
  if (const auto* gear = std::get_if<GearJoint>(&joint))
    for (const std::string& name : gear->joints)
      if (const std::optional<std::size_t> geared = joint_named(scene, name))
        std::ranges::for_each(base_of(scene.joints[*geared]).ends, add);
  return objects;
}

std::optional<std::size_t> joint_named(const Scene& scene, std::string_view name) {
  for (std::size_t i = 0; !name.empty() && i < scene.joints.size(); ++i)
    if (base_of(scene.joints[i]).name == name) return i;
  return std::nullopt;
}

// A gear to a wheel that is locked holds the other still.
bool is_active(const Joint& joint, const Scene& scene) {
  const std::vector<std::size_t> objects = objects_of(joint, scene);
  return std::ranges::all_of(objects, [&](std::size_t i) { return is_present(scene, i); }) &&
         std::ranges::any_of(objects, [&](std::size_t i) { return is_dynamic(scene, i); });
}

bool is_held_by_joint(const Scene& scene, ObjectRef id) {
  const auto is_it = [&](const std::optional<NamedRef>& each) { return each && each->id == id; };
  return std::ranges::any_of(scene.joints, [&](const Joint& joint) {
    const auto* rope = std::get_if<RopeJoint>(&joint);
    return (std::ranges::any_of(base_of(joint).ends, is_it) &&
            !std::holds_alternative<SpringJoint>(joint)) ||
           (rope != nullptr && std::ranges::any_of(rope->over, is_it, &Pulley::object));
  });
}

std::array<Vec3, 2> anchors_of(const Joint& joint, const Scene& scene) {
  const JointEnds ends = ends_of(joint, scene);
  if (const auto* span = joint_as<SpanJoint>(joint))
    return {span->points[0].value_or(centre_of_end(scene, ends[0])),
            span->points[1].value_or(centre_of_end(scene, ends[1]))};
  if (std::holds_alternative<GearJoint>(joint))
    return {centre_of_end(scene, ends[0]), centre_of_end(scene, ends[1])};
  const auto* placed = joint_as<PointJoint>(joint);
  const Vec3 point = placed != nullptr && placed->point
                         ? *placed->point
                         : centre_of_end(scene, ends[1] ? ends[1] : ends[0]);
  return {point, point};
}

std::vector<RopeStation> stations_of(const RopeJoint& rope, const Scene& scene) {
  std::vector<RopeStation> stations;
  const auto add = [&](const std::optional<NamedRef>& on, const std::optional<Vec3>& point,
                       const Vec3& axis, double radius) {
    const std::optional<std::size_t> object =
        on ? std::optional(index_of(scene, on->id)) : std::nullopt;
    Vec3 centre = point.value_or(centre_of_end(scene, object));
    if (!stations.empty() && scene.box.walls == Walls::Wrap)
      centre = stations.back().centre + wrapped(scene.box, centre - stations.back().centre);
    stations.push_back({{centre, unit_axis(axis), radius}, object});
  };
  const auto add_end = [&](std::size_t end) {
    const Drum drum = rope.wound[end].value_or(Drum{0});
    add(rope.ends[end], rope.wound[end] ? std::nullopt : rope.points[end], drum.axis, drum.radius);
  };
  add_end(0);
  for (const Pulley& pulley : rope.over)
    add(pulley.object, pulley.object ? std::nullopt : std::optional(pulley.point), pulley.axis,
        pulley.radius);
  add_end(1);
  return stations;
}

double taut_length(std::span<const RopeStation> stations) {
  double sum = 0;
  Vec3 arriving;
  for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
    const Strand strand(stations[i], stations[i + 1]);
    if (i > 0 && stations[i].radius > 0)
      sum += stations[i].radius * wrap_angle(stations[i], arriving, strand.spokes[0]);
    sum += length(strand.span);
    arriving = strand.spokes[1];
  }
  return sum;
}

std::shared_ptr<const MadeCurve> curve_of(const TrackJoint& track, const Scene& scene,
                                          const std::string& pointer) {
  return make_curve(track, constants_of(scene), pointer, "path");
}

std::vector<Vec3> path_of(const Joint& joint, const Scene& scene) {
  std::vector<Vec3> path;
  if (const auto* rope = std::get_if<RopeJoint>(&joint)) {
    for (const RopeStation& station : stations_of(*rope, scene)) path.push_back(station.centre);
  } else if (const auto* track = std::get_if<TrackJoint>(&joint)) {
    const Pose frame = frame_of(*track);
    const std::shared_ptr<const MadeCurve> curve = curve_of(*track, scene);
    for (const CurvePoint& each : curve->outline()) path.push_back(frame.to_world(each.point));
  } else {
    const auto [first, last] = anchors_of(joint, scene);
    path = {first,
            scene.box.walls == Walls::Wrap ? first + wrapped(scene.box, last - first) : last};
  }
  return path;
}

double length_of(const Joint& joint, const Scene& scene) {
  if (const auto* rope = std::get_if<RopeJoint>(&joint))
    return taut_length(stations_of(*rope, scene));
  const auto [first, last] = anchors_of(joint, scene);
  return length(wrapped(scene.box, last - first));
}

Vec2 coordinate_of(const Joint& joint, const Scene& scene) {
  const JointEnds ends = ends_of(joint, scene);
  if (const auto* hinge = std::get_if<HingeJoint>(&joint))
    return {hinge->angle,
            dot(spin_of_end(scene, ends[1]) - spin_of_end(scene, ends[0]), *axis_of(joint))};
  const Vec3 anchor = anchors_of(joint, scene)[0];
  const Vec3 sliding =
      velocity_of_end(scene, ends[1], anchor) - velocity_of_end(scene, ends[0], anchor);
  if (const auto* slider = std::get_if<SliderJoint>(&joint))
    return {slider->travel, dot(sliding, *axis_of(joint))};
  if (const auto* track = std::get_if<TrackJoint>(&joint)) {
    const Vec3 first =
        frame_of(*track).axes * curve_of(*track, scene)->at(track->s.value_or(0)).first;
    return {track->s.value_or(0), dot(sliding, first) / squared(first)};
  }
  const auto* rope = std::get_if<RopeJoint>(&joint);
  if (rope == nullptr) {
    const std::vector<Vec3> path = path_of(joint, scene);
    return {length_of(joint, scene), dot(sliding, unit_or(path[1] - path[0], Vec3(0)))};
  }
  const std::vector<RopeStation> stations = stations_of(*rope, scene);
  const auto velocity_at = [&](std::size_t i) {
    return velocity_of_end(scene, stations[i].object, stations[i].centre);
  };
  double rate = 0;
  for (std::size_t i = 1; i < stations.size(); ++i)
    rate += dot(velocity_at(i) - velocity_at(i - 1),
                unit_or(Strand(stations[i - 1], stations[i]).span, Vec3(0)));
  return {taut_length(stations), rate};
}

std::optional<Vec3> axis_of(const Joint& joint) {
  return std::visit(
      [](const auto& kind) -> std::optional<Vec3> {
        if constexpr (requires { kind.axis; }) return unit_axis(kind.axis);
        return std::nullopt;
      },
      joint);
}

void complete(Joint& joint, const Scene& scene, const std::string& pointer) {
  if (auto* track = std::get_if<TrackJoint>(&joint)) {
    track->made = curve_of(*track, scene, pointer);
    const CurvePoint place = place_on(*track, *track->made, scene);
    // One that is right to rounding is kept, so that a saved scene opens unchanged.
    constexpr double kSameShare = 1e-9;
    const Interval& range = track->made->range();
    if (!track->s || std::abs(*track->s - place.s) > kSameShare * (range.high - range.low))
      track->s = place.s;
  }
  const double length = length_of(joint, scene);
  const Vec3 point = anchors_of(joint, scene)[0];
  std::visit(
      [&]<class Kind>(Kind& kind) {
        if constexpr (requires { kind.length; }) kind.length = kind.length.value_or(length);
        if constexpr (std::is_same_v<Kind, SpringJoint>)
          kind.relaxed = kind.relaxed.value_or(length);
        if constexpr (requires { kind.point; }) kind.point = point;
      },
      joint);
}

// A point that both ends share stays with the world, if that is one of them.
Joint carried(Joint joint, const Scene& from, const Scene& to) {
  const JointEnds before = ends_of(joint, from);
  const JointEnds after = ends_of(joint, to);
  const auto carry = [&](std::optional<Vec3>& point, std::size_t end) {
    if (point)
      point = pose_of_end(to, after[end]).to_world(pose_of_end(from, before[end]).to_local(*point));
  };
  const auto turn = [&](Vec3& axis, const std::optional<NamedRef>& on) {
    if (on)
      axis = pose_of_end(to, index_of(to, on->id)).axes *
             (axis * pose_of_end(from, index_of(from, on->id)).axes);
  };
  if (auto* track = std::get_if<TrackJoint>(&joint); track != nullptr && before[0])
    set_frame(*track, pose_of_end(to, after[0])
                          .to_world(pose_of_end(from, before[0]).to_local(frame_of(*track))));
  if (auto* rope = std::get_if<RopeJoint>(&joint)) {
    for (Pulley& pulley : rope->over.edit()) turn(pulley.axis, pulley.object);
    for (const std::size_t end : {0, 1})
      if (rope->wound[end]) turn(rope->wound[end]->axis, rope->ends[end]);
  }
  const std::size_t holder = before[1] ? 0 : 1;
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.points; })
          for (std::size_t end = 0; end < 2; ++end) carry(kind.points[end], end);
        if constexpr (requires { kind.point; }) carry(kind.point, holder);
        if constexpr (requires { kind.axis; }) turn(kind.axis, kind.ends[holder]);
      },
      joint);
  return joint;
}

void carry_anchors(Scene& scene, std::size_t object, const Pose& from) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    if (const auto* track = std::get_if<TrackJoint>(&scene.joints[i]);
        track != nullptr && ends_of(scene.joints[i], scene)[0] == object) {
      const Pose frame = pose_of_end(scene, object).to_world(from.to_local(frame_of(*track)));
      set_frame(std::get<TrackJoint>(scene.joints.edit()[i]), frame);
    }
    for (std::size_t end = 0; end < 2; ++end) {
      const auto* span = joint_as<SpanJoint>(scene.joints[i]);
      if (span == nullptr || !span->points[end] || !span->ends[end] ||
          span->ends[end]->id != object_at(scene, object).id)
        continue;
      const Vec3 point = pose_of_end(scene, object).to_world(from.to_local(*span->points[end]));
      joint_as<SpanJoint>(scene.joints.edit()[i])->points[end] = point;
    }
  }
}

void shift_joint(Joint& joint, const Vec3& shift) {
  if (auto* span = joint_as<SpanJoint>(joint))
    for (const std::size_t end : {0, 1})
      if (span->points[end] || !span->ends[end])
        span->points[end] = span->points[end].value_or(Vec3(0)) + shift;
  if (auto* placed = joint_as<PointJoint>(joint); placed != nullptr && placed->point)
    *placed->point += shift;
  if (auto* rope = std::get_if<RopeJoint>(&joint))
    for (Pulley& pulley : rope->over.edit()) pulley.point += pulley.object ? Vec3(0) : shift;
  if (auto* track = std::get_if<TrackJoint>(&joint)) track->origin += shift;
}

}  // namespace carom
