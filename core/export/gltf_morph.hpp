#pragma once

#include <nlohmann/json.hpp>

#include "core/export/gltf_meshes.hpp"

namespace carom {

/// A mesh that changes shape. Each sample after its first is a morph target, whose weight rises to
/// 1 at that sample's time.
class GltfMorph {
 public:
  using Index = GltfDocument::Index;

  /// `vertices` names the vertex at each of the mesh's corners. Corners of one vertex that look the
  /// same are stored once.
  GltfMorph(GltfDocument& document, GltfMeshes& meshes, const Mesh& first,
            std::span<const std::uint32_t> vertices, const GltfSurface& surface);

  /// Throws InputError if that is past the limit.
  static void check_sample_count(std::uint64_t count);

  void add_sample(GltfDocument& document, const Mesh& mesh);
  Index add_mesh(GltfDocument& document) const;
  /// The accessor of its weights at each sample. Nothing if it has had only one.
  std::optional<Index> add_weights(GltfDocument& document) const;

 private:
  std::vector<std::uint32_t> corners_;  ///< those that are stored
  Mesh first_;                          ///< of those
  nlohmann::json primitive_;
};

}  // namespace carom
