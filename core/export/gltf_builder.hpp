#pragma once

#include "core/base/rotation.hpp"
#include "core/export/gltf_morph.hpp"
#include "core/export/key_spool.hpp"

namespace carom {

/// Builds an animated binary glTF. Keys wait in a temporary file, so a long run takes little
/// memory.
class GltfBuilder {
 public:
  using Node = std::size_t;
  static constexpr Node kRoot = 0;

  struct Placing {
    Vec3 position;
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};
  };

  explicit GltfBuilder(const std::string& title);
  GltfBuilder(const GltfBuilder&) = delete;
  GltfBuilder& operator=(const GltfBuilder&) = delete;

  /// A surface with no name has no mesh.
  Node add_node(const std::string& name, Node parent, const GltfSurface& surface);
  /// Triangles whose corners count among `joints`, which must have been placed.
  void add_skin(const std::string& name, std::span<const Node> joints,
                std::span<const std::uint16_t> corners, const glm::vec4& color);

  /// Gives a node with no mesh of its own the shape that it has in this sample, which it must be
  /// given in every one. The rest is as GltfMorph takes it.
  void shape(Node node, const Mesh& mesh, std::span<const std::uint32_t> vertices,
             const GltfSurface& surface);

  /// Begins a sample. Returns false if single precision cannot tell its time from the last.
  bool begin_sample(double seconds);
  /// A node that a sample does not place is hidden. A reader goes straight from key to key, so more
  /// are put in for one that turns far at `spin`, in radians a second, or crosses a box that wraps.
  void place(Node node, const Placing& placing, const Vec3& spin = {},
             const std::optional<Vec3>& period = {});
  void write(AtomicFile& out);

 private:
  /// Translation, rotation and scale, with a fourth float to spare in the first and last.
  using Key = std::array<glm::vec4, 3>;

  struct Actor {
    std::string name;
    Node parent = kRoot;
    std::optional<GltfDocument::Index> mesh;
    std::optional<GltfDocument::Index> skin;
    std::size_t first_sample = 0;
    std::size_t next_sample = 0;
    std::size_t keys = 0;
    float last_time = 0;
    bool has_own_times = false;  ///< since it has keys between the samples
    Key first{};
    Key last{};
    std::array<bool, 3> varies{};
  };

  void add_key(Node node, float time, Key key);
  void add_key_between(Node node, float time, const Placing& placing);
  void add_in_betweens(Node node, const Placing& next, const Vec3& spin,
                       const std::optional<Vec3>& period);
  void hide_the_rest();
  GltfDocument::Index clock_of(Node node, GltfDocument::Index shared_view,
                               std::vector<std::size_t>& spooled);
  void animate(Node node, GltfDocument::Index shared_view, std::vector<std::size_t>& spooled);
  void add_channel(Node node, std::string_view path, GltfDocument::Index clock,
                   GltfDocument::Index keys);
  void describe_nodes();

  GltfDocument document_;
  GltfMeshes meshes_{document_};
  std::vector<Actor> actors_;  ///< for each node
  std::map<Node, GltfMorph> morphs_;
  std::vector<float> times_;
  KeySpool spool_;  ///< for each node, its three kinds of key and its own times
  std::map<std::size_t, GltfDocument::Index>
      clocks_;  ///< accessors of the samples' times, by the first
};

}  // namespace carom
