#include "core/workbench/companion_edits.hpp"

#include <fmt/format.h>

#include <map>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// A radius or a ratio within this share of the wheels' own was taken from them.
constexpr double kSameRadius = 1e-9;
/// A drum is at least this share of its wheel.
constexpr double kLeastDrum = 0.25;

/// A wheel's radius after a change.
struct Radius {
  double value = 0;
  std::string formula;  ///< if it has one

  std::string text() const {
    return formula.empty() ? fmt::format("{}", value) : "(" + formula + ")";
  }
};

using Resized = std::map<std::size_t, Radius>;

bool is_same_size(double a, double b) {
  return std::abs(std::abs(a) - b) <= kSameRadius * b;
}

std::string radius_pointer(const Scene& scene, std::size_t object) {
  return object_pointer(scene, object) +
         (body_at(scene, object) != nullptr ? "/shape/radius" : "/radius");
}

/// A torus reaches further than its radius, by a margin that stays.
Resized wheels_resized_by(const Change& change, const Scene& scene) {
  Resized resized;
  for (const Edit& edit : change.edits) {
    const std::optional<ObjectRef> id =
        edit.pointer.ends_with("/radius") ? id_at(scene, edit.pointer) : std::nullopt;
    if (!id || edit.pointer != radius_pointer(scene, index_of(scene, *id))) continue;
    const std::optional<View> old = find_value(view_of(scene), edit.pointer);
    if (!old) continue;
    const double radius = wheel_radius(scene, index_of(scene, *id));
    const double margin = is_same_size(old->number(), radius) ? 0 : radius - old->number();
    if (const auto* number = std::any_cast<double>(&edit.value))
      resized[index_of(scene, *id)] = {*number + margin};
    if (const auto* formula = std::any_cast<std::string>(&edit.value))
      resized[index_of(scene, *id)] = {
          radius, margin == 0 ? *formula : fmt::format("{} + {}", *formula, margin)};
  }
  return resized;
}

Edit length_as_placed(const std::string& rope) {
  return Edit::set(rope + "/length", std::optional<double>());
}

void follow_with_rope(const RopeJoint& rope, const std::string& pointer, const Resized& resized,
                      const Scene& scene, Change& change) {
  const auto follow = [&](const std::optional<NamedRef>& wheel, double radius,
                          const std::string& place) {
    const auto found = wheel ? resized.find(index_of(scene, wheel->id)) : resized.end();
    if (found == resized.end() || !is_same_size(radius, wheel_radius(scene, found->first))) return;
    const auto& [value, formula] = found->second;
    change.edits.push_back(formula.empty() ? Edit::set(place + "/radius", value)
                                           : Edit::bind(place + "/radius", formula));
    change.edits.push_back(length_as_placed(pointer));
  };
  for (std::size_t i = 0; i < rope.over.size(); ++i)
    follow(rope.over[i].object, rope.over[i].radius, child_pointer(pointer + "/over", i));
  for (const std::size_t end : {0, 1})
    if (rope.wound[end])
      follow(rope.ends[end], rope.wound[end]->radius, child_pointer(pointer + "/wound", end));
}

std::optional<std::size_t> wheel_on(const std::string& hinge, const Scene& scene) {
  for (const Joint& joint : scene.joints)
    if (std::holds_alternative<HingeJoint>(joint) && base_of(joint).name == hinge) {
      const JointEnds ends = ends_of(joint, scene);
      return ends[1] ? ends[1] : ends[0];
    }
  return std::nullopt;
}

void follow_with_gear(const GearJoint& gear, const std::string& pointer, const Resized& resized,
                      const Document& document, Change& change) {
  const Scene& scene = document.scene();
  const std::array wheels{wheel_on(gear.joints[0], scene), wheel_on(gear.joints[1], scene)};
  if (!wheels[0] || !wheels[1] || !(resized.contains(*wheels[0]) || resized.contains(*wheels[1])) ||
      !is_same_size(gear.ratio, wheel_radius(scene, *wheels[0]) / wheel_radius(scene, *wheels[1])))
    return;
  const auto radius_of = [&](std::size_t wheel) {
    return resized.contains(wheel)
               ? resized.at(wheel)
               : Radius{wheel_radius(scene, wheel),
                        document.formula_at(radius_pointer(scene, wheel)).value_or("")};
  };
  const std::array radii{radius_of(*wheels[0]), radius_of(*wheels[1])};
  if (!(radii[1].value > 0)) return;  // which its own field refuses
  change.edits.push_back(
      radii[0].formula.empty() && radii[1].formula.empty()
          ? Edit::set(pointer + "/ratio",
                      std::copysign(radii[0].value / radii[1].value, gear.ratio))
          : Edit::bind(pointer + "/ratio", fmt::format("{}{}/{}", gear.ratio < 0 ? "-" : "",
                                                       radii[0].text(), radii[1].text())));
}

/// It touches the line of the rope, on the side where that is tied.
Drum drum_under(const RopeJoint& rope, std::size_t end, const Scene& scene) {
  const std::size_t object = index_of(scene, rope.ends[end]->id);
  const std::vector<Vec3> path = path_of(rope, scene);
  const Vec3 way =
      unit_or(end == 0 ? path[1] - path[0] : path.back() - path[path.size() - 2], Vec3(0, 1, 0));
  const Vec3 axle = axle_of(scene, object).value_or(Vec3(0, 0, 1));
  const double arm =
      dot(cross(anchors_of(rope, scene)[end] - object_at(scene, object).position, way), axle);
  const double wheel = wheel_radius(scene, object);
  return {std::abs(arm) > (1 - kLeastDrum) * wheel ? wheel
                                                   : std::max(std::abs(arm), kLeastDrum * wheel),
          (arm < 0 ? -axle : axle) + 0.0};
}

void place_drums(const Scene& scene, Change& change) {
  for (std::size_t i = 0, count = change.edits.size(); i < count; ++i) {
    auto* drum = std::any_cast<std::optional<Drum>>(&change.edits[i].value);
    if (drum == nullptr) continue;
    const std::vector<std::string_view> steps = split_pointer(change.edits[i].pointer);
    const std::size_t joint = parse_index(steps[1]).value();
    const std::size_t end = parse_index(steps.back()).value();
    const auto& rope = std::get<RopeJoint>(scene.joints[joint]);
    if (*drum && rope.ends[end] && !rope.wound[end]) *drum = drum_under(rope, end, scene);
    change.edits.push_back(length_as_placed(child_pointer("/joints", joint)));
  }
}

bool takes_walls_away(const Edit& edit) {
  const auto* walls = std::any_cast<Walls>(&edit.value);
  return edit.pointer == "/box/walls" && walls != nullptr && *walls == Walls::None;
}

}  // namespace

void add_companion_edits(const Document& document, Change& change) {
  const Scene& scene = document.scene();
  if (std::ranges::any_of(change.edits, takes_walls_away))
    change.edits.push_back(Edit::set("/look/follow", true));
  place_drums(scene, change);
  const Resized resized = scene.joints.empty() ? Resized() : wheels_resized_by(change, scene);
  for (std::size_t i = 0; !resized.empty() && i < scene.joints.size(); ++i) {
    if (const auto* rope = std::get_if<RopeJoint>(&scene.joints[i]))
      follow_with_rope(*rope, child_pointer("/joints", i), resized, scene, change);
    if (const auto* gear = std::get_if<GearJoint>(&scene.joints[i]))
      follow_with_gear(*gear, child_pointer("/joints", i), resized, document, change);
  }
}

}  // namespace carom
