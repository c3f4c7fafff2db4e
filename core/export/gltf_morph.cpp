#include "core/export/gltf_morph.hpp"

namespace carom {
namespace {

constexpr int kGltfUnsignedInt = 5125;
constexpr int kGltfIndexBuffer = 34963;

GltfDocument::Index add_vectors(GltfDocument& document, std::span<const glm::vec3> vectors) {
  Bounds bounds;
  for (const glm::vec3& vector : vectors) bounds.include(vector);
  nlohmann::json accessor =
      gltf_accessor(document.add_view(std::as_bytes(vectors), {{"target", kGltfArrayBuffer}}),
                    "VEC3", vectors.size());
  accessor["min"] = {bounds.low.x, bounds.low.y, bounds.low.z};
  accessor["max"] = {bounds.high.x, bounds.high.y, bounds.high.z};
  return document.add("accessors", accessor);
}

}  // namespace

GltfMorph::GltfMorph(GltfDocument& document, GltfMeshes& meshes, const Mesh& first,
                     std::span<const std::uint32_t> vertices, const GltfSurface& surface) {
  std::map<std::pair<std::uint32_t, std::array<float, 5>>, std::uint32_t> places;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < first.size(); ++i) {
    const auto& [position, normal, uv] = first[i];
    const auto [known, is_new] = places.try_emplace(
        {vertices[i], {normal.x, normal.y, normal.z, uv.x, uv.y}}, corners_.size());
    indices.push_back(known->second);
    if (!is_new) continue;
    corners_.push_back(i);
    first_.push_back(first[i]);
  }
  nlohmann::json accessor = gltf_accessor(
      document.add_view(std::as_bytes(std::span(indices)), {{"target", kGltfIndexBuffer}}),
      "SCALAR", indices.size());
  accessor["componentType"] = kGltfUnsignedInt;
  primitive_["indices"] = document.add("accessors", accessor);
  primitive_["attributes"] = meshes.attributes_of(first_);
  primitive_["material"] = meshes.add_material(surface);
}

void GltfMorph::check_sample_count(std::uint64_t count) {
  constexpr std::uint64_t kMostTargets = 10'000;  // since a reader makes a weight for every pair
  if (count > kMostTargets + 1)
    throw InputError({}, Problem::Limit,
                     "a glTF film of a soft body is past the limit of 10,000 samples",
                     "use a longer interval");
}

void GltfMorph::add_sample(GltfDocument& document, const Mesh& mesh) {
  check_sample_count(primitive_["targets"].size() + 2);  // with the first, and this one
  std::vector<glm::vec3> shifts;
  std::vector<glm::vec3> turns;
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    shifts.push_back(mesh[corners_[i]].position - first_[i].position);
    turns.push_back(mesh[corners_[i]].normal - first_[i].normal);
  }
  primitive_["targets"].push_back(
      {{"POSITION", add_vectors(document, shifts)}, {"NORMAL", add_vectors(document, turns)}});
}

GltfMorph::Index GltfMorph::add_mesh(GltfDocument& document) const {
  return document.add("meshes", {{"primitives", nlohmann::json::array({primitive_})}});
}

// All but one weight of each sample are 0, so the accessor is sparse.
std::optional<GltfMorph::Index> GltfMorph::add_weights(GltfDocument& document) const {
  if (!primitive_.contains("targets")) return std::nullopt;
  const std::size_t count = primitive_["targets"].size();
  std::vector<std::uint32_t> places;
  for (std::size_t i = 0; i < count; ++i)
    places.push_back(static_cast<std::uint32_t>((i + 1) * count + i));
  const std::vector<float> ones(count, 1);
  nlohmann::json accessor = gltf_accessor(0, "SCALAR", (count + 1) * count);
  accessor.erase("bufferView");
  accessor["sparse"] = {
      {"count", count},
      {"indices",
       {{"bufferView", document.add_view(std::as_bytes(std::span(places)), {})},
        {"componentType", kGltfUnsignedInt}}},
      {"values", {{"bufferView", document.add_view(std::as_bytes(std::span(ones)), {})}}}};
  return document.add("accessors", accessor);
}

}  // namespace carom
