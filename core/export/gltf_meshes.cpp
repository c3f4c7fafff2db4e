#include "core/export/gltf_meshes.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_transform.hpp>
#include <nlohmann/json.hpp>

#include "core/base/math.hpp"
#include "core/io/picture_files.hpp"

namespace carom {
namespace {

// OpenGL's numbers, which glTF uses.
constexpr int kGltfFloat = 5126;
constexpr int kGltfUnsignedShort = 5123;

float to_linear(double value) {
  return static_cast<float>(value < 0.04045 ? value / 12.92
                                            : math::pow((value + 0.055) / 1.055, 2.4));
}

/// As a plate shows it.
Picture on_white(Picture picture) {
  std::vector<std::uint8_t>& bytes = picture.bytes;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] =
        i % 4 == 3 ? 255 : static_cast<std::uint8_t>(255 - (255 - bytes[i]) * bytes[i | 3U] / 255);
  return picture;
}

}  // namespace

nlohmann::json gltf_accessor(GltfDocument::Index view, std::string_view type, std::size_t count) {
  return {{"bufferView", view}, {"componentType", kGltfFloat}, {"type", type}, {"count", count}};
}

GltfMeshes::Attributes GltfMeshes::attributes_of(Mesh mesh) {
  Bounds bounds;
  for (Vertex& vertex : mesh) {
    bounds.include(vertex.position);
    vertex = {vertex.position, unit_or(vertex.normal, {0, 1, 0}), {vertex.uv.x, 1 - vertex.uv.y}};
  }
  const Index view =
      document_.add_view(std::as_bytes(std::span(mesh)),
                         {{"byteStride", sizeof(Vertex)}, {"target", kGltfArrayBuffer}});
  const auto add = [&](std::string_view type, const nlohmann::json& more) {
    nlohmann::json accessor = gltf_accessor(view, type, mesh.size());
    accessor.update(more);
    return document_.add("accessors", accessor);
  };
  return {{"POSITION", add("VEC3", {{"min", {bounds.low.x, bounds.low.y, bounds.low.z}},
                                    {"max", {bounds.high.x, bounds.high.y, bounds.high.z}}})},
          {"NORMAL", add("VEC3", {{"byteOffset", offsetof(Vertex, normal)}})},
          {"TEXCOORD_0", add("VEC2", {{"byteOffset", offsetof(Vertex, uv)}})}};
}

GltfMeshes::Index GltfMeshes::add_material(const GltfSurface& surface) {
  const glm::vec4& color = surface.color;
  nlohmann::json paint{
      {"baseColorFactor", {to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a}},
      {"metallicFactor", 0},
      {"roughnessFactor", 0.45}};
  if (surface.picture) {
    const std::string png = png_bytes(on_white(*surface.picture));
    const Index view = document_.add_view(std::as_bytes(std::span(png)), {});
    const Index image = document_.add("images", {{"mimeType", "image/png"}, {"bufferView", view}});
    paint["baseColorTexture"]["index"] = document_.add("textures", {{"source", image}});
  }
  return document_.add("materials", {{"doubleSided", surface.two_sided},
                                     {"alphaMode", color.a < 1 ? "BLEND" : "OPAQUE"},
                                     {"pbrMetallicRoughness", paint}});
}

GltfMeshes::Index GltfMeshes::add_mesh(const Attributes& attributes, const GltfSurface& surface) {
  const nlohmann::json primitive{{"attributes", attributes}, {"material", add_material(surface)}};
  return document_.add("meshes", {{"primitives", nlohmann::json::array({primitive})}});
}

GltfMeshes::Index GltfMeshes::mesh_for(const GltfSurface& surface) {
  const glm::vec4& color = surface.color;
  const auto [known, is_new] = meshes_.try_emplace(
      fmt::format("{} {} {} {} {}", surface.mesh_name, color.r, color.g, color.b, color.a));
  if (!is_new) return known->second;
  if (!shapes_.contains(surface.mesh_name))
    shapes_[surface.mesh_name] = attributes_of(surface.make_mesh());
  return known->second = add_mesh(shapes_[surface.mesh_name], surface);
}

// Joints only move, so normals could not follow them. Without any, a reader shades each face flat.
std::pair<GltfMeshes::Index, GltfMeshes::Index> GltfMeshes::add_skinned(
    std::span<const glm::vec3> points, std::span<const std::uint16_t> corners,
    const glm::vec4& color) {
  Mesh mesh;
  std::vector<std::array<std::uint16_t, 4>> joints;
  for (const std::uint16_t corner : corners) {
    mesh.push_back({points[corner]});
    joints.push_back({corner});
  }
  const std::vector weights(corners.size(), glm::vec4(1, 0, 0, 0));
  std::vector<glm::mat4> unbinding;
  for (const glm::vec3& point : points) unbinding.push_back(glm::translate(glm::mat4(1), -point));
  const auto accessor_of = [&](const auto& values, std::string_view type) {
    return gltf_accessor(document_.add_view(std::as_bytes(std::span(values)), {}), type,
                         values.size());
  };
  nlohmann::json of_joints = accessor_of(joints, "VEC4");
  of_joints["componentType"] = kGltfUnsignedShort;
  const Attributes attributes{
      {"POSITION", attributes_of(mesh)["POSITION"]},
      {"JOINTS_0", document_.add("accessors", of_joints)},
      {"WEIGHTS_0", document_.add("accessors", accessor_of(weights, "VEC4"))}};
  const Index matrices = document_.add("accessors", accessor_of(unbinding, "MAT4"));
  return {add_mesh(attributes, {.color = color}), matrices};
}

}  // namespace carom
