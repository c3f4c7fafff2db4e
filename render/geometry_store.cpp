#include "render/geometry_store.hpp"

namespace carom {
namespace {

/// Every other pixel of every other row.
Picture halved(const Picture& picture) {
  Picture half((picture.width + 1) / 2, (picture.height + 1) / 2);
  for (int y = 0; y < half.height; ++y)
    for (int x = 0; x < half.width; ++x)
      std::copy_n(picture.pixel(2 * x, 2 * y), 4, half.pixel(x, y));
  return half;
}

void fill_texture(const Picture& picture) {
  GLint largest_side = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_side);
  if (std::max(picture.width, picture.height) > std::min(largest_side, 8192))
    return fill_texture(halved(picture));
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, picture.bytes.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
}

}  // namespace

GeometryStore::GeometryStore() {
  static_assert(sizeof(Impostor) == 14 * sizeof(float) && sizeof(Line) == 12 * sizeof(float));
  glBindVertexArray(spheres_.layout.name());
  lay_out(spheres_.records, 0, {4, 4, 4, 2}, Rate::PerInstance);
  glBindVertexArray(lines_.layout.name());
  lay_out(lines_.records, 0, {3, 3, 4, 2}, Rate::PerInstance);
}

void GeometryStore::drop_unused() {
  const auto is_unused = [](const auto& entry) { return entry.first.use_count() == 1; };
  std::erase_if(meshes_, is_unused);
  std::erase_if(pictures_, is_unused);
}

void GeometryStore::draw(const Batch& batch) {
  static_assert(sizeof(Vertex) == 8 * sizeof(float) && sizeof(Instance) == 20 * sizeof(float));
  if (batch.instances.empty() || batch.mesh->empty()) return;
  const auto [entry, is_new] = meshes_.try_emplace(batch.mesh);
  glBindVertexArray(entry->second.layout.name());
  if (is_new) {
    upload<Vertex>(entry->second.records, *batch.mesh, GL_STATIC_DRAW);
    lay_out(entry->second.records, 0, {3, 3, 2}, Rate::PerVertex);
    lay_out(instances_, 3, {4, 4, 4, 4, 4}, Rate::PerInstance);
  }
  upload<Instance>(instances_, batch.instances);
  glDrawArraysInstanced(GL_TRIANGLES, 0, static_cast<GLsizei>(batch.mesh->size()),
                        static_cast<GLsizei>(batch.instances.size()));
}

void GeometryStore::draw_quad() const {
  glBindVertexArray(no_attributes_.name());
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void GeometryStore::bind(const std::shared_ptr<const Picture>& picture) {
  const auto [entry, is_new] = pictures_.try_emplace(picture);
  glBindTexture(GL_TEXTURE_2D, entry->second.name());
  if (is_new) fill_texture(*picture);
}

}  // namespace carom
