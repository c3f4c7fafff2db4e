#include "core/scene/material.hpp"

#include <algorithm>

#include "core/scene/joint_queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/soft_queries.hpp"

namespace carom {
namespace {

using Coefficient = std::optional<double> SurfaceMaterial::*;

constexpr std::array<Coefficient, 6> kCoefficients{
    &SurfaceMaterial::restitution,       &SurfaceMaterial::friction,
    &SurfaceMaterial::static_friction,   &SurfaceMaterial::rolling_friction,
    &SurfaceMaterial::twisting_friction, &SurfaceMaterial::temperature};

void take_lesser(const OwnMaterial& side, SurfaceMaterial& pair) {
  for (const Coefficient each : kCoefficients)
    if (side && (*side).*each)
      pair.*each = std::min(*((*side).*each), (pair.*each).value_or(kInfinity));
}

void take_stated(const SurfaceMaterial& exception, SurfaceMaterial& pair) {
  for (const Coefficient each : kCoefficients)
    if (exception.*each) pair.*each = exception.*each;
}

PairMaterial completed(const SurfaceMaterial& stated, const PairMaterial& usual) {
  const double friction = stated.friction.value_or(usual.friction);
  return {stated.restitution.value_or(usual.restitution),
          friction,
          ContactRule::Impulse,
          std::max(friction, stated.static_friction.value_or(usual.static_friction)),
          stated.rolling_friction.value_or(usual.rolling_friction),
          stated.twisting_friction.value_or(usual.twisting_friction),
          stated.temperature};
}

/// Whether some pair may be left with the scene's value of a coefficient.
bool falls_to_usual(const Scene& scene, Coefficient coefficient) {
  const auto is_silent = [&](const auto& side) {
    return !side.material || !((*side.material).*coefficient);
  };
  const auto objects = std::ranges::count_if(scene.balls, is_silent) +
                       std::ranges::count_if(scene.bodies, is_silent);
  const bool has_surface = (scene.box.walls == Walls::Solid && is_silent(scene.box)) ||
                           std::ranges::any_of(scene.planes, is_silent) ||
                           std::ranges::any_of(scene.surfaces, is_silent);
  return objects == static_cast<std::ptrdiff_t>(object_count(scene)) ||
         objects > (has_surface ? 0 : 1);
}

}  // namespace

MaterialTable::MaterialTable(const Scene& scene)
    : scenes_{scene.contact.restitution,      scene.contact.friction,
              ContactRule::Impulse,           scene.contact.static_friction,
              scene.contact.rolling_friction, scene.contact.twisting_friction},
      usual_(completed({}, scenes_)),
      rule_of_balls_(scene.contact.rule),
      ball_count_(scene.balls.size()),
      object_count_(object_count(scene)),
      of_surfaces_{scene.box.material,
                   SurfaceMaterial{.friction = scene.platform.value_or(Platform()).friction},
                   SurfaceMaterial{.friction = 0, .static_friction = 0}} {
  if (scene.box.material) note(*scene.box.material);
  for (const Plane& plane : scene.planes)
    if (of_surfaces_.edit().emplace_back(plane.material)) note(*plane.material);
  for (const Surface& surface : scene.surfaces)
    if (of_surfaces_.edit().emplace_back(surface.material)) note(*surface.material);
  first_soft_side_ = object_count_ + of_surfaces_.size();
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    of_surfaces_.edit().push_back(soft_at(scene, i).material);
  for (std::size_t i = 0; i < object_count_; ++i) {
    const OwnMaterial& own = object_at(scene, i).material;
    if (!own) continue;
    note(*own);
    of_objects_.edit().resize(object_count_);
    of_objects_.edit()[i] = own;
  }
  for (const ContactException& each : scene.contact.exceptions) {
    note(each);
    overrides_.edit().push_back(
        {{sides_named(scene, each.ends[0]), sides_named(scene, each.ends[1])}, each});
    lets_some_pass_ = lets_some_pass_ || !each.collide;
  }
  note_usual(scene);
  for (const Joint& joint : scene.joints)
    if (const auto [a, b] = ends_of(joint, scene); a && b && !base_of(joint).collide)
      jointed_.edit().emplace_back(std::minmax(*a, *b));
  if (!jointed_.empty()) std::ranges::sort(jointed_.edit());
  for (std::size_t i = 0; i < object_count_; ++i)
    if ((i < ball_count_ && scene.balls[i].integrator) ||
        passes_through(object_at(scene, i), scene))
      passing_.push_back(i);
  lets_some_pass_ = lets_some_pass_ || !passing_.empty();
  is_uniform_ = is_uniform_ && jointed_.empty() && passing_.empty();
}

void MaterialTable::note(const SurfaceMaterial& stated) {
  is_uniform_ = false;
  is_elastic_ = is_elastic_ && stated.restitution.value_or(1) == 1;
  is_frictionless_ = is_frictionless_ && stated.friction.value_or(0) == 0 &&
                     stated.static_friction.value_or(0) == 0 &&
                     stated.rolling_friction.value_or(0) == 0;
  resists_rolling_ = resists_rolling_ || stated.rolling_friction > 0;
  has_heat_ = has_heat_ || stated.temperature;
}

void MaterialTable::note_usual(const Scene& scene) {
  const auto matters = [&](bool is_unusual, Coefficient coefficient) {
    return is_unusual && (is_uniform_ || falls_to_usual(scene, coefficient));
  };
  resists_rolling_ = resists_rolling_ || scenes_.rolling_friction > 0;
  is_elastic_ = is_elastic_ && !matters(scenes_.restitution < 1, &SurfaceMaterial::restitution);
  is_frictionless_ = is_frictionless_ &&
                     !matters(scenes_.friction > 0, &SurfaceMaterial::friction) &&
                     !matters(scenes_.static_friction > 0, &SurfaceMaterial::static_friction) &&
                     !matters(scenes_.rolling_friction > 0, &SurfaceMaterial::rolling_friction);
}

MaterialTable::Sides MaterialTable::sides_named(const Scene& scene, const NamedRef& end) const {
  if (end.id != kNoObject) return {index_of(scene, end.id)};
  for (std::size_t i = 0; i < scene.planes.size(); ++i)
    if (scene.planes[i].name == end.name)
      return {object_count_ + static_cast<std::size_t>(surface_of_plane(i))};
  for (std::size_t i = 0; i < scene.surfaces.size(); ++i)
    if (scene.surfaces[i].name == end.name)
      return {object_count_ + static_cast<std::size_t>(surface_of_plane(scene.planes.size() + i))};
  if (const std::optional<std::size_t> soft = soft_named(scene, end.name))
    return {side_of_soft(*soft)};
  return members_named(scene, end.name);
}

PairMaterial MaterialTable::look_up(std::size_t a, std::size_t b) const {
  SurfaceMaterial stated;
  for (const std::size_t side : {a, b})
    if (side >= object_count_ || !of_objects_.empty())
      take_lesser(side >= object_count_ ? of_surfaces_[side - object_count_] : of_objects_[side],
                  stated);
  bool collides = !std::ranges::binary_search(jointed_, std::pair(std::min(a, b), std::max(a, b)));
  for (const Override& each : overrides_) {
    const auto has = [&](int end, std::size_t side) {
      return std::ranges::binary_search(each.sides[end], side);
    };
    if (!(has(0, a) && has(1, b)) && !(has(0, b) && has(1, a))) continue;
    take_stated(each.exception, stated);
    collides = each.exception.collide;
  }
  PairMaterial found = completed(stated, scenes_);
  found.collides = collides && !std::ranges::binary_search(passing_, a) &&
                   !std::ranges::binary_search(passing_, b);
  return found;
}

}  // namespace carom
