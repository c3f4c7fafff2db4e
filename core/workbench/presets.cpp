#include "core/workbench/presets.hpp"

#include <algorithm>

#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/make/fitting.hpp"
#include "core/scene/names.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/view/tints.hpp"
#include "core/workbench/editing.hpp"
#include "core/workbench/experiments.hpp"

namespace carom {
namespace {

/// Beyond this many objects, only those with names are offered as ends.
constexpr std::size_t kMostUnnamedEnds = 100;

Vec3 moments_of(Scene scene, std::size_t object) {
  scene.planar = false;
  if (object >= scene.balls.size()) scene.bodies.edit()[object - scene.balls.size()].tumbles = true;
  const Inertia inertia = inertia_of(scene, object);
  Vec3 moments;
  for (int axis = 0; axis < 3; ++axis)
    moments[axis] = inertia.angular_momentum_from(axis_vector(axis), {1, 0, 0, 0})[axis];
  return moments;
}

std::optional<Vec3> usual_vector(const Scene& scene, const std::string& pointer) {
  const std::vector<std::string_view> steps = split_pointer(pointer);
  if (const std::optional<ObjectRef> id = id_at(scene, pointer); id && steps.back() == "inertia")
    return moments_of(scene, index_of(scene, *id));
  if (steps[0] == "parameters") {
    const double value = scene.parameters[*parse_index(steps[1])].value;
    return Vec3(std::min(2 * value, 0.0), value == 0 ? 1 : std::max(2 * value, 0.0), 0);
  }
  if (steps[0] != "joints") return std::nullopt;
  const Joint& joint = scene.joints[*parse_index(steps[1])];
  if (steps.back() != "limits")
    return anchors_of(joint, scene)[parse_index(steps.back()).value_or(0) % 2];
  return std::holds_alternative<HingeJoint>(joint) ? Vec3(-45, 45, 0) : Vec3(-0.5, 0.5, 0);
}

}  // namespace

std::vector<MaterialPreset> material_presets() {
  return {{{"steel", "Steel", "Hard and lively."}, {0.9, 0.45, 0.7, 0.001}},
          {{"wood", "Wood", "Gives back half of a blow."}, {0.5, 0.3, 0.45, 0.005}},
          {{"rubber", "Rubber", "Bounces well, and grips."}, {0.85, 0.9, 1.1, 0.02}},
          {{"ice", "Ice", "Slides almost freely."}, {0.3, 0.03, 0.1, 0.0}},
          {{"clay", "Clay", "Does not bounce at all."}, {0.0, 0.8, 0.9, 0.1}},
          {{"ideal", "Ideal", "Perfectly elastic, with no friction."}, {1.0, 0.0, 0.0, 0.0}}};
}

// A link's own number starts at the scene's, and so does a material's. Others start at 1, as 0 is
// seldom valid.
void fill_in(Ref value, const Scene& scene, const std::string& pointer) {
  if (const std::vector<std::string_view> steps = split_pointer(pointer); steps[0] == "make") {
    const Scene whole{
        .make = {fitted(scene.make[*parse_index(steps[1])], room_of(scene), pointer)}};
    if (const std::optional<View> usual =
            find_value(view_of(whole), child_pointer("/make/0", steps.back()));
        steps.size() == 3 && usual && usual->size() > 0)
      return value.assign(usual->item(0));
  }
  const Field& field = *value.field;
  if (const std::optional<std::size_t> soft = soft_with_pointer(scene, pointer)) {
    constexpr double kUsualTear = 0.3;
    const SoftBody& own = soft_at(scene, *soft);
    if (field.name == "cell") return value.set_number(round_number_above(own.mesh->spacing));
    if (field.name == "tear") return value.set_number(kUsualTear);
    if (field.name == "within")
      return value.assign(
          std::array{own.position - own.mesh->spacing, own.position + own.mesh->spacing});
  }
  double number = 1;
  for (const char* record : {"/springs", "/contact"})
    if (const std::optional<View> usual =
            find_value(view_of(scene), child_pointer(record, field.name)))
      number = usual->number();
  number = std::clamp(number, field.range.min, field.range.max);
  if (value.kind() <= Kind::Number) value.set_number(number);
  if (value.kind() != Kind::Tuple) return;
  if (value.item(0).kind() == Kind::Text) {  // a curve's formulas
    std::tie(value.item(0).text(), value.item(1).text()) = std::pair("s", "s^2");
    return;
  }
  const Vec3 vector = usual_vector(scene, pointer).value_or(Vec3(number));
  for (std::size_t i = 0; i < value.view().size(); ++i)
    value.item(i).set_number(vector[static_cast<int>(i)]);
}

std::vector<std::pair<std::string, NamedRef>> possible_ends(const Scene& scene) {
  std::vector<std::pair<std::string, NamedRef>> ends;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (const Object& object = object_at(scene, i); i < kMostUnnamedEnds || !object.name.empty())
      ends.push_back({object_name(scene, object.id), {"", object.id}});
  for_each_name(scene, [&](const std::string& name, const std::string& pointer) {
    if (pointer.starts_with("/planes") || pointer.starts_with("/surfaces") ||
        soft_with_pointer(scene, pointer) || pointer.starts_with("/groups"))
      ends.push_back({printable(name), {name}});
  });
  return ends;
}

namespace {

ContactException new_exception(const Scene& scene, const Selection& selection) {
  std::vector<NamedRef> ends;
  for (const std::size_t object : selection.objects_in(scene))
    ends.push_back({"", object_at(scene, object).id});
  if (ends.size() != 2) ends.clear();
  for (const auto& [name, end] : possible_ends(scene)) ends.push_back(end);
  if (ends.empty())
    throw InputError({}, Problem::Conflict, "An exception is for a pair of things",
                     "add some objects first.");
  return {{}, {ends[0], ends[ends.size() > 1 ? 1 : 0]}};
}

}  // namespace

std::any new_item(const Scene& scene, const Selection& selection, const std::string& pointer,
                  const Type& type) {
  if (pointer == "/contact/exceptions") return new_exception(scene, selection);
  if (pointer == "/parameters")
    return Parameter{unused_in(scene.parameters, "a"), 1, Interval{0, 2}};
  if (pointer == "/measures") return Measure{unused_in(scene.measures, "energy"), {"kinetic"}, "J"};
  if (pointer == "/surfaces") return Surface{{.through = {{-0.5, 0}, {0, -0.3}, {0.5, 0}}}};
  if (pointer.ends_with("/pins"))
    return Pin{.at = soft_at(scene, *soft_with_pointer(scene, pointer)).mesh->vertices[0]};
  if (pointer.ends_with("/over")) {
    const std::vector<Vec3> path =
        path_of(scene.joints[*parse_index(split_pointer(pointer)[1])], scene);
    return Pulley{(path[path.size() - 2] + path.back()) / 2.0};
  }
  if (pointer == "/counters") return Counter{unused_in(scene.counters, "counter")};
  return default_of(type).copy();
}

std::any completed_item(const Scene& scene, std::any item) {
  if (auto* prototype = std::any_cast<Prototype>(&item))
    std::visit(
        [&](Object& object) {
          object.name = unused_name("prototype", [&](const std::string& name) {
            return prototype_named(scene, name) != nullptr;
          });
        },
        *prototype);
  if (auto* action = std::any_cast<SceneAction>(&item))
    std::visit(
        [&](auto& kind) {
          if constexpr (requires { kind.prototype; })
            kind.prototype = scene.prototypes.empty() ? "" : object_of(scene.prototypes[0]).name;
          if constexpr (requires { kind.counter; })
            kind.counter = scene.counters.empty() ? "" : scene.counters[0].name;
        },
        *action);
  return item;
}

}  // namespace carom
