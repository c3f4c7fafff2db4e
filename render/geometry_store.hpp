#pragma once

#include <map>

#include "core/view/draw_list.hpp"
#include "render/gl_objects.hpp"

namespace carom {

/// Sends geometry to the graphics card and draws it with whichever program is current. Meshes and
/// pictures stay there for as long as anything else holds them.
class GeometryStore {
 public:
  GeometryStore();

  void drop_unused();
  void draw(const Batch& batch);
  void draw(std::span<const Impostor> spheres) const { draw_quads(spheres_, spheres); }
  void draw(std::span<const Line> lines) const { draw_quads(lines_, lines); }
  /// Four corners that the program places.
  void draw_quad() const;
  /// To the active texture unit.
  void bind(const std::shared_ptr<const Picture>& picture);

 private:
  struct Stored {
    GlVertexArray layout;
    GlBuffer records;
  };

  template <class Record>
  static void draw_quads(const Stored& stored, std::span<const Record> records) {
    if (records.empty()) return;
    glBindVertexArray(stored.layout.name());
    upload(stored.records, records);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(records.size()));
  }

  std::map<SharedMesh, Stored> meshes_;
  std::map<std::shared_ptr<const Picture>, GlTexture> pictures_;
  GlBuffer instances_;
  Stored spheres_;
  Stored lines_;
  GlVertexArray no_attributes_;
};

}  // namespace carom
