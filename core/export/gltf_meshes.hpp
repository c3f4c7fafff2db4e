#pragma once

#include <functional>

#include "core/export/gltf_document.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

inline constexpr int kGltfArrayBuffer = 34962;

struct GltfSurface {
  std::string mesh_name;  ///< a mesh of this name is made only once
  std::function<Mesh()> make_mesh;
  glm::vec4 color{1};
  std::shared_ptr<const Picture> picture;
  bool two_sided = true;
};

/// Adds meshes and their materials to a document.
class GltfMeshes {
 public:
  using Index = GltfDocument::Index;

  explicit GltfMeshes(GltfDocument& document) : document_(document) {}

  Index mesh_for(const GltfSurface& surface);
  /// Triangles whose corners follow some joints, which begin at `points`. Returns the mesh, and the
  /// accessor of its inverse bind matrices.
  std::pair<Index, Index> add_skinned(std::span<const glm::vec3> points,
                                      std::span<const std::uint16_t> corners,
                                      const glm::vec4& color);

  using Attributes = std::map<std::string, Index>;
  Attributes attributes_of(Mesh mesh);
  Index add_material(const GltfSurface& surface);

 private:
  Index add_mesh(const Attributes& attributes, const GltfSurface& surface);

  GltfDocument& document_;
  std::map<std::string, Attributes> shapes_;
  std::map<std::string, Index> meshes_;
};

/// Of floats, with no offset, minimum or maximum.
nlohmann::json gltf_accessor(GltfDocument::Index view, std::string_view type, std::size_t count);

}  // namespace carom
