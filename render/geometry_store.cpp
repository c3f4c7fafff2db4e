#include "render/geometry_store.hpp"

namespace carom {

GeometryStore::GeometryStore() {
  static_assert(sizeof(Impostor) == 8 * sizeof(float) && sizeof(Line) == 11 * sizeof(float));
  glBindVertexArray(spheres_.layout.name());
  lay_out(spheres_.instances, 0, {4, 4}, Rate::PerInstance);
  glBindVertexArray(lines_.layout.name());
  lay_out(lines_.instances, 0, {3, 3, 4, 1}, Rate::PerInstance);
}

void GeometryStore::load(const DrawList& list) {
  std::erase_if(meshes_, [](const auto& entry) { return entry.first.use_count() == 1; });
  upload<Impostor>(spheres_.instances, list.spheres);
  spheres_.count = static_cast<GLsizei>(list.spheres.size());
  upload<Line>(lines_.instances, list.lines);
  lines_.count = static_cast<GLsizei>(list.lines.size());
}

void GeometryStore::draw(const Batch& batch) {
  static_assert(sizeof(Vertex) == 8 * sizeof(float) && sizeof(Instance) == 20 * sizeof(float));
  if (batch.instances.empty() || batch.mesh->empty()) return;
  const auto [entry, is_new] = meshes_.try_emplace(batch.mesh);
  glBindVertexArray(entry->second.layout.name());
  if (is_new) {
    upload<Vertex>(entry->second.vertices, *batch.mesh, GL_STATIC_DRAW);
    lay_out(entry->second.vertices, 0, {3, 3, 2}, Rate::PerVertex);
    lay_out(instances_, 3, {4, 4, 4, 4, 4}, Rate::PerInstance);
  }
  upload<Instance>(instances_, batch.instances);
  glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>(batch.mesh->size()),
                        static_cast<GLsizei>(batch.instances.size()));
}

void GeometryStore::draw_quads(const Quads& quads) {
  glBindVertexArray(quads.layout.name());
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quads.count);
}

}  // namespace carom
