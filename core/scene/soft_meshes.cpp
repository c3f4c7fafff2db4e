// Making the meshes of cloths and soft solids, and checking that they fit the rest of their fields.

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/base/words.hpp"
#include "core/geometry/hex_mesh.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/soft_queries.hpp"
#include "core/scene/solids.hpp"

namespace carom {
namespace {

/// A solid that states no `cell` gets about this many.
constexpr double kUsualCellCount = 300;
/// Of the grid round a solid, most of which may be empty.
constexpr double kMostGridCells = 8e6;

void check_vertex_count(double count, const std::string& pointer) {
  if (!(count <= static_cast<double>(kMaxSoftVertices)))
    throw InputError(at_pointer(pointer), Problem::Limit,
                     fmt::format("this takes the cloths and solids past the limit of {} vertices",
                                 with_commas(kMaxSoftVertices)),
                     "use fewer, larger cells");
}

std::string recipe_for_mesh(const Cloth& cloth) {
  return cloth.file.contents ? fmt::format("sheet {}", cloth.file.fingerprint)
                             : fmt::format("rectangle {} {} {} {}", cloth.size.x, cloth.size.y,
                                           cloth.cells[0], cloth.cells[1]);
}

std::string recipe_for_mesh(const SoftSolid& solid) {
  return fmt::format("{} {}", recipe_for_solid({.shape = solid.shape}), solid.cell.value_or(0));
}

/// `earlier` counts the vertices of the soft bodies before it.
SoftPlan plan_of(const Cloth& cloth, const std::string& pointer, double earlier) {
  if (cloth.file.contents) {
    check_vertex_count(earlier + static_cast<double>(cloth.file.contents->vertices.size()),
                       pointer + "/file");
    return *cloth.file.contents;
  }
  check_vertex_count(earlier + (cloth.cells[0] + 1.0) * (cloth.cells[1] + 1.0), pointer + "/cells");
  return rectangle_plan(cloth.size, cloth.cells);
}

SoftPlan plan_of(const SoftSolid& soft, const std::string& pointer, double earlier) {
  constexpr int kMostRefinements = 8;
  constexpr double kRefinement = 0.8;
  const SharedSolid solid = make_solid({.shape = soft.shape});
  double cell = soft.cell.value_or(math::cbrt(solid->mass.volume / kUsualCellCount));
  for (int tries = soft.cell ? 1 : kMostRefinements; tries > 0; --tries, cell *= kRefinement) {
    const Vec3 grid = grid_for(*solid, cell);
    check_vertex_count(grid.x * grid.y * grid.z > kMostGridCells
                           ? kInfinity
                           : earlier + solid->mass.volume / (cell * cell * cell),
                       pointer + "/cell");
    if (std::optional<SoftPlan> plan = hexahedral_plan(*solid, cell)) return std::move(*plan);
  }
  throw InputError(at_pointer(pointer + "/cell"), Problem::Conflict,
                   "cells of this size cannot make the shape in one piece",
                   "make them no larger than its thinnest part, and join any parts that are apart");
}

void check_deformation(const SoftBody& soft, const std::string& pointer) {
  const std::size_t count = soft.mesh->vertices.size();
  if (soft.pull && static_cast<std::size_t>(soft.pull->vertex) >= count)
    throw InputError(at_pointer(pointer + "/pull/vertex"), Problem::Unknown,
                     fmt::format("it has only {} vertices", with_commas(count)),
                     "take the pull out");
  if (!soft.deformation) return;
  const Deformation& own = *soft.deformation;
  const auto is_triangle = [&](int index) {
    return soft.mesh->cells.empty() && index < std::ssize(soft.mesh->triangles);
  };
  if (own.vertices.size() != count || (!own.velocities.empty() && own.velocities.size() != count) ||
      !std::ranges::all_of(own.torn, is_triangle))
    throw InputError(
        at_pointer(pointer + "/deformation"), Problem::Conflict,
        fmt::format("this is not of its mesh, which has {} vertices", with_commas(count)),
        "take it out, or go back to the shape and cells that it was saved with");
}

template <class Kind>
void attach_meshes(SharedList<Kind>& list, std::string_view name, double& vertices) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::string pointer = child_pointer(name, i);
    if (std::string recipe = recipe_for_mesh(list[i]);
        !list[i].mesh || list[i].mesh->name != recipe) {
      Kind& soft = list.edit()[i];
      if (soft.mesh) std::tie(soft.deformation, soft.pull) = std::pair(std::nullopt, std::nullopt);
      soft.mesh =
          std::make_shared<const SoftMesh>(plan_of(soft, pointer, vertices), std::move(recipe));
    }
    check_vertex_count(vertices += static_cast<double>(list[i].mesh->vertices.size()), pointer);
    check_deformation(list[i], pointer);
  }
}

}  // namespace

void attach_soft_meshes(Scene& scene) {
  double vertices = 0;
  attach_meshes(scene.cloths, "/cloths", vertices);
  attach_meshes(scene.solids, "/solids", vertices);
}

}  // namespace carom
