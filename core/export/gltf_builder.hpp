#pragma once

#include <functional>

#include "core/base/rotation.hpp"
#include "core/io/files.hpp"
#include "core/view/draw_list.hpp"

namespace carom {

/// Builds an animated binary glTF. Keys wait in a temporary file, so a long run takes little
/// memory.
class GltfBuilder {
 public:
  using Node = int;
  static constexpr Node kRoot = 0;

  struct Placing {
    Vec3 position;
    Quat rotation{1, 0, 0, 0};
    Vec3 scale{1};
  };
  struct Surface {
    std::string mesh_name;  ///< a mesh of this name is made only once
    std::function<Mesh()> make_mesh;
    glm::vec4 color{1};
    std::shared_ptr<const Picture> picture;
  };

  explicit GltfBuilder(const std::string& title);
  ~GltfBuilder();

  Node add_node(const std::string& name, Node parent, const Surface& surface);
  /// Begins a sample. Returns false if single precision cannot tell its time from the last.
  bool begin_sample(double seconds);
  /// A node that a sample does not place is hidden.
  void place(Node node, const Placing& placing);
  void write(AtomicFile& out);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace carom
