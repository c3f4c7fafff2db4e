#include "core/scene/shapes.hpp"

#include "core/reflect/pointer.hpp"

namespace carom {

SolidPlan CompoundShape::plan() const {
  std::vector<SolidPart> solids;
  std::vector<double> densities;
  for (const CompoundPart& part : parts) {
    solids.push_back({std::make_shared<const Solid>(
                          std::visit([](const auto& kind) { return kind.plan(); }, part.shape), 0),
                      {part.position, matrix_from_angles(part.rotation)}});
    densities.push_back(part.density);
  }
  return compound_of(std::move(solids), densities);
}

std::optional<Diagnostic> CompoundShape::conflict() const {
  if (parts.empty())
    return Diagnostic{at_pointer("/parts"), Problem::Value, "a compound needs at least one part",
                      "add one"};
  for (std::size_t i = 0; i < parts.size(); ++i)
    if (const std::optional<Diagnostic> found = conflict_in(parts[i].shape))
      return found->at(at_pointer(child_pointer("/parts", i) + "/shape" + found->place.pointer));
  return std::nullopt;
}

std::vector<std::pair<std::string, const MeshShape*>> meshes_in(const Shape& shape) {
  std::vector<std::pair<std::string, const MeshShape*>> meshes;
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) meshes.emplace_back("", mesh);
  const auto* compound = std::get_if<CompoundShape>(&shape);
  for (std::size_t i = 0; compound != nullptr && i < compound->parts.size(); ++i)
    if (const auto* mesh = std::get_if<MeshShape>(&compound->parts[i].shape))
      meshes.emplace_back(child_pointer("/parts", i) + "/shape", mesh);
  return meshes;
}

}  // namespace carom
