#include "core/sim/soft_start.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/geometry/closest_points.hpp"
#include "core/geometry/sphere_grid.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/elements/soft_elements.hpp"
#include "core/sim/forces/soft_gravitation.hpp"

namespace carom {
namespace {

/// In steps of a vertex for each simulated second. A core takes about 2e7 in a second.
constexpr double kSlowSoftWork = 1e9;
constexpr double kMostSoftWork = 2e10;
/// As a share of the spacing, the gap below which two soft bodies touch.
constexpr double kTouchingSoft = 0.005;

void check_soft_forces(const Scene& scene, std::size_t vertices) {
  for (std::size_t i = 0; i < scene.forces.size(); ++i) {
    if (!is_enabled(scene.forces[i])) continue;
    if (std::holds_alternative<PairPotential>(scene.forces[i]))
      throw InputError(at_pointer(child_pointer("/forces", i)), Problem::Conflict,
                       "a potential between particles has no meaning for a cloth or a soft solid",
                       "remove one or the other");
    if (std::holds_alternative<Gravitation>(scene.forces[i]) && vertices > kMaxGravitatingVertices)
      throw InputError(
          at_pointer(child_pointer("/forces", i)), Problem::Limit,
          fmt::format("this acts between every pair of {} vertices, past the limit of {}",
                      with_commas(vertices), with_commas(kMaxGravitatingVertices)),
          "use larger cells, or a well or a planet in its place");
  }
}

/// All take the steps that the stiffest needs.
void check_soft_work(const Scene& scene, std::size_t vertices, Warnings& warnings) {
  std::pair<double, std::size_t> stiffest{0, 0};
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    stiffest = std::max(stiffest, {report_on(scene, i).frequency, i});
  const double step = 2 / stiffest.first;
  const double work = static_cast<double>(std::max<std::size_t>(vertices, 1000)) / step;
  const auto too_stiff = [&](Problem kind, std::string_view outcome) {
    return Diagnostic{
        at_pointer(soft_pointer(scene, stiffest.second)), kind,
        fmt::format(
            "this is so stiff for its density and its cells that it needs steps of {:.2g} s, {}",
            step, outcome),
        "use larger cells, make it softer or denser, or make it a rigid body"};
  };
  if (!(work <= kMostSoftWork))
    throw InputError(too_stiff(Problem::Limit, "which is past the limit"));
  if (work > kSlowSoftWork) warnings.push_back(too_stiff(Problem::Solver, "so it will run slowly"));
}

std::vector<Triangle> surface_of(const SoftBody& soft) {
  const std::vector<Vec3> positions = positions_of(soft);
  std::vector<Triangle> surface;
  for (const TriangleCorners& corners : whole_triangles(soft))
    surface.push_back(triangle_at(corners, positions));
  return surface;
}

bool do_touch(const SoftBody& a, const SoftBody& b, double reach) {
  const Bounds first = bounds_of(a);
  const Bounds second = bounds_of(b);
  if (largest(max(first.low - second.high, second.low - first.high)) > reach) return false;
  const std::vector<Triangle> surface = surface_of(a);
  SphereGrid grid(surface.size(), std::nullopt);
  for (std::uint32_t i = 0; i < surface.size(); ++i) grid.place(i, sphere_around(surface[i]));
  return std::ranges::any_of(surface_of(b), [&](const Triangle& triangle) {
    const Sphere bound = sphere_around(triangle);
    bool is_near = false;
    grid.for_each_overlap({bound.centre, bound.radius + reach},
                          [&](std::uint32_t i, const Vec3& /*shift*/) {
                            is_near = is_near || are_within(surface[i], triangle, reach);
                          });
    return is_near;
  });
}

/// Along the axis on which their bounds overlap least, and upward if that is a tie.
Vec3 way_apart(const SoftBody& fixed, const SoftBody& moved, bool is_planar) {
  const Bounds first = bounds_of(fixed);
  const Bounds second = bounds_of(moved);
  std::pair<double, Vec3> best{kInfinity, {}};
  for (const int axis : {1, 0, 2})
    for (const double sign : {1, -1})
      if (const double depth =
              sign > 0 ? first.high[axis] - second.low[axis] : second.high[axis] - first.low[axis];
          depth < best.first - 1e-9 * fixed.mesh->spacing && !(is_planar && axis == 2))
        best = {depth, axis_vector(axis, sign)};
  return best.second;
}

void part_soft_body(Scene& scene, std::size_t soft, const MaterialTable& materials,
                    Warnings& warnings) {
  constexpr double kGrowth = 1.3;
  const double reach = kTouchingSoft * soft_at(scene, soft).mesh->spacing;
  const auto touched = [&]() -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < soft; ++i)
      if (materials.between_soft(i, soft).collides &&
          do_touch(soft_at(scene, i), soft_at(scene, soft), reach))
        return i;
    return std::nullopt;
  };
  const std::optional<std::size_t> other = touched();
  if (!other) return;
  const Vec3 way = way_apart(soft_at(scene, *other), soft_at(scene, soft), scene.planar);
  const Cloth* cloth = cloth_at(scene, soft);
  const double first = std::max(2 * reach, cloth != nullptr ? cloth->thickness : 0);
  double moved = 0;
  do {
    const double more = std::max(first, (kGrowth - 1) * moved);
    shift_soft(edit_soft(scene, soft), more * way);
    moved += more;
  } while (touched());
  if (moved > first)
    warnings.push_back({at_pointer(soft_pointer(scene, soft)),
                        Problem::Moved,
                        fmt::format("it crossed {}, so it was moved {} m clear",
                                    soft_pointer(scene, *other), shown_number(moved)),
                        "",
                        {soft_pointer(scene, *other)}});
}

/// A vertex that is pinned may be anywhere.
void warn_of_buried_vertices(const Scene& scene, std::size_t soft, const MaterialTable& materials,
                             Warnings& warnings) {
  const SoftBody& own = soft_at(scene, soft);
  std::vector<Vec3> positions = positions_of(own);
  for (const Pin& pin : own.pins)
    for (const std::uint32_t vertex : vertices_held_by(pin, own)) positions[vertex].x = kInfinity;
  std::erase_if(positions, [](const Vec3& position) { return position.x == kInfinity; });
  const Sphere bound = bounds_of(own).enclosing_sphere();
  const double radius = own.mesh->spacing / 4;
  const auto warn_if_inside = [&](const Placed& obstacle, const std::string& where) {
    const Diagnostic warning{at_pointer(soft_pointer(scene, soft)), Problem::NoRoom,
                             "it starts partly " + where + ", and may stay caught there",
                             "move it clear, or pin it"};
    if (!warnings.empty() && warnings.back() == warning) return;  // the walls share one name
    if (rough_gap(bound, obstacle) < 0 && std::ranges::any_of(positions, [&](const Vec3& position) {
          return rough_gap({position, 0}, obstacle) < 0 &&
                 nearest_contact({Collider::ball(radius), {position}}, obstacle, 0).gap <
                     -2 * radius;
        }))
      warnings.push_back(warning);
  };
  for (const StaticCollider& fixed : static_colliders_of(scene))
    if (materials.on_soft(soft, fixed.surface).collides) warn_if_inside(fixed.place, fixed.name);
  for (std::size_t i = 0; i < object_count(scene) && scene.contact.pairs; ++i)
    if (is_present(scene, i) && materials.on_soft(soft, i).collides)
      warn_if_inside(placed(scene, i), "inside " + object_name(scene, object_at(scene, i).id));
}

}  // namespace

void prepare_soft_bodies(Scene& scene, Warnings& warnings) {
  if (soft_count(scene) == 0) return;
  std::size_t vertices = 0;
  for (std::size_t i = 0; i < soft_count(scene); ++i)
    vertices += soft_at(scene, i).mesh->vertices.size();
  check_soft_forces(scene, vertices);
  check_soft_work(scene, vertices, warnings);
  const MaterialTable materials(scene);
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    if (soft_at(scene, i).deformation) continue;
    if (scene.contact.pairs) part_soft_body(scene, i, materials, warnings);
    warn_of_buried_vertices(scene, i, materials, warnings);
    const SoftBody& soft = soft_at(scene, i);
    for (std::size_t j = 0; j < soft.pins.size(); ++j)
      if (vertices_held_by(soft.pins[j], soft).empty())
        warnings.push_back(
            {at_pointer(child_pointer(soft_pointer(scene, i) + "/pins", j)), Problem::Conflict,
             "no vertex starts in this pin's box, so it holds nothing", "make the box larger"});
  }
}

}  // namespace carom
