#include "core/scene/joint_queries.hpp"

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

template <class Kind>
void check_kind(const Kind& joint, const std::string& pointer) {
  if constexpr (requires { joint.axis; }) {
    if (joint.axis == Vec3(0))
      throw InputError(at_pointer(pointer + "/axis"), Problem::Value,
                       "an axis of zero has no direction", "give one such as [0, 0, 1]");
    if (joint.limits && joint.limits->low > joint.limits->high)
      throw InputError(at_pointer(pointer + "/limits"), Problem::Value, "the limits run backward",
                       "put the smaller number first");
  }
}

}  // namespace

JointEnds ends_of(const Joint& joint, const Scene& scene) {
  JointEnds objects;
  for (std::size_t i = 0; i < 2; ++i)
    if (const std::optional<NamedRef>& end = base_of(joint).ends[i])
      objects[i] = index_of(scene, end->id);
  return objects;
}

bool is_active(const Joint& joint, const Scene& scene) {
  const JointEnds ends = ends_of(joint, scene);
  return std::ranges::all_of(ends,
                             [&](const auto& end) { return !end || is_present(scene, *end); }) &&
         std::ranges::any_of(ends, [&](const auto& end) { return end && is_dynamic(scene, *end); });
}

bool is_held_by_joint(const Scene& scene, ObjectRef id) {
  return std::ranges::any_of(scene.joints, [&](const Joint& joint) {
    return joins(joint, id) && !std::holds_alternative<SpringJoint>(joint);
  });
}

std::array<Vec3, 2> anchors_of(const Joint& joint, const Scene& scene) {
  const JointEnds ends = ends_of(joint, scene);
  if (const auto* span = joint_as<SpanJoint>(joint))
    return {span->points[0].value_or(centre_of_end(scene, ends[0])),
            span->points[1].value_or(centre_of_end(scene, ends[1]))};
  const Vec3 point = joint_as<PointJoint>(joint)->point.value_or(
      centre_of_end(scene, ends[1] ? ends[1] : ends[0]));
  return {point, point};
}

std::vector<Vec3> path_of(const Joint& joint, const Scene& scene) {
  const auto [first, last] = anchors_of(joint, scene);
  std::vector<Vec3> path{first};
  if (const auto* rope = std::get_if<RopeJoint>(&joint))
    path.insert(path.end(), rope->over.begin(), rope->over.end());
  path.push_back(last);
  for (std::size_t i = 1; scene.box.walls == Walls::Wrap && i < path.size(); ++i)
    path[i] = path[i - 1] + wrapped(scene.box, path[i] - path[i - 1]);
  return path;
}

double length_of(const Joint& joint, const Scene& scene) {
  const std::vector<Vec3> path = path_of(joint, scene);
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) sum += distance(path[i - 1], path[i]);
  return sum;
}

std::optional<Vec3> axis_of(const Joint& joint) {
  return std::visit(
      [](const auto& kind) -> std::optional<Vec3> {
        if constexpr (requires { kind.axis; })
          return normalize(kind.axis / largest(abs(kind.axis)));
        return std::nullopt;
      },
      joint);
}

void complete(Joint& joint, const Scene& scene) {
  const double length = length_of(joint, scene);
  const Vec3 point = anchors_of(joint, scene)[0];
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.length; }) kind.length = kind.length.value_or(length);
        if constexpr (requires { kind.relaxed; }) kind.relaxed = kind.relaxed.value_or(length);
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
  const std::size_t holder = before[1] ? 0 : 1;
  std::visit(
      [&](auto& kind) {
        if constexpr (requires { kind.points; })
          for (std::size_t end = 0; end < 2; ++end) carry(kind.points[end], end);
        if constexpr (requires { kind.point; }) carry(kind.point, holder);
        if constexpr (requires { kind.axis; })
          kind.axis = pose_of_end(to, after[holder]).axes *
                      (kind.axis * pose_of_end(from, before[holder]).axes);
      },
      joint);
  return joint;
}

void carry_anchors(Scene& scene, std::size_t object, const Pose& from) {
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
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
    for (Vec3& pulley : rope->over.edit()) pulley += shift;
}

void check_joint(const Joint& joint, const std::string& pointer) {
  const auto& [a, b] = base_of(joint).ends;
  for (const int end : {0, 1})
    if (const std::optional<NamedRef>& each = end == 0 ? a : b; each && each->id == kNoObject)
      throw InputError(at_pointer(pointer + "/ends/" + std::to_string(end)), Problem::Conflict,
                       "that name is not of a ball or a body",
                       "name one, or give null for the world");
  if (a.has_value() == b.has_value() && (!a || a->id == b->id))
    throw InputError(at_pointer(pointer + "/ends"), Problem::Conflict,
                     a ? "a joint cannot join an object to itself" : "both ends are the world",
                     R"(give two different ends, as in [null, "bob"])");
  std::visit([&](const auto& kind) { check_kind(kind, pointer); }, joint);
}

}  // namespace carom
