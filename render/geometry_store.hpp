#pragma once

#include <map>

#include "core/view/draw_list.hpp"
#include "render/gl_objects.hpp"

namespace carom {

/// A draw list's geometry on the graphics card. Meshes stay there while lists keep using them.
/// The `draw` functions use whichever program is current.
class GeometryStore {
 public:
  GeometryStore();

  void load(const DrawList& list);
  void draw(const Batch& batch);
  void draw_spheres() const { draw_quads(spheres_); }
  void draw_lines() const { draw_quads(lines_); }

 private:
  struct StoredMesh {
    GlVertexArray layout;
    GlBuffer vertices;
  };
  struct Quads {
    GlVertexArray layout;
    GlBuffer instances;
    GLsizei count = 0;
  };

  static void draw_quads(const Quads& quads);

  std::map<SharedMesh, StoredMesh> meshes_;
  GlBuffer instances_;
  Quads spheres_;
  Quads lines_;
};

}  // namespace carom
