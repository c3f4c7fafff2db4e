#include "render/shadow_maps.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace carom {
namespace {

constexpr int kTextureUnit = 1;
/// A little over a cube face's, so that filtering never runs off the edge.
constexpr double kCubeFaceTangent = 1.04;

struct LightView {
  std::vector<glm::mat4> matrices;
  double half_width = 0;  ///< at unit distance for a bulb
};

Mat4 looking(const Vec3& from, const Vec3& along) {
  return glm::lookAt(from, from + along, perpendicular(along));
}

LightView view_from_light(const DrawList& list) {
  const Lighting& light = list.lighting;
  const Sphere& extent = list.extent;
  const double r = 1.02 * extent.radius;
  if (light.mode == LightMode::Directional)
    return {{glm::ortho(-r, r, -r, r, -r, r) * looking(extent.centre, beam_of(light))}, r};
  const double far = distance(light.position, extent.centre) + r;
  if (light.mode == LightMode::Point && !needs_shadow_cube(list)) {
    const double angle = std::asin(r / (far - r));
    return {{glm::perspective(2 * angle, 1.0, far - 2 * r, far) *
             looking(light.position, normalize(extent.centre - light.position))},
            std::tan(angle)};
  }
  const double tangent =
      light.mode == LightMode::Spot ? 1.05 * std::tan(light.cone * kDegree) : kCubeFaceTangent;
  const Mat4 projection = glm::perspective(2 * std::atan(tangent), 1.0, far / 200, far);
  if (light.mode == LightMode::Spot)
    return {{projection * looking(light.position, beam_of(light))}, tangent};
  LightView view{{}, tangent};
  for (int face = 0; face < 6; ++face)
    view.matrices.emplace_back(projection *
                               looking(light.position, axis_vector(face / 2, face % 2 * 2 - 1)));
  return view;
}

void aim(const Program& program, const Lighting& light, const glm::mat4& matrix) {
  program.set("view_projection", std::span(&matrix, 1));
  program.set("eye", light.position);
  program.set("forward", beam_of(light));
  program.set("parallel", light.mode == LightMode::Directional ? 1.0 : 0.0);
}

}  // namespace

bool needs_shadow_cube(const DrawList& list) {
  return list.lighting.mode == LightMode::Point &&
         distance(list.lighting.position, list.extent.centre) < 1.15 * list.extent.radius;
}

Vec3 beam_of(const Lighting& light) {
  return unit_or(
      light.mode == LightMode::Directional ? light.direction : light.target - light.position,
      Vec3(0, -1, 0));
}

void ShadowMaps::allocate(int size, int layers) {
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, size, size, layers, 0,
               GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_2D_ARRAY, filter, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D_ARRAY, wrap, GL_CLAMP_TO_EDGE);

  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);
}

void ShadowMaps::draw(const DrawList& list, int size, GeometryStore& geometry, Programs& programs) {
  LightView view = view_from_light(list);
  glActiveTexture(GL_TEXTURE0 + kTextureUnit);
  glBindTexture(GL_TEXTURE_2D_ARRAY, maps_.name());
  if (size != size_ || view.matrices.size() != matrices_.size())
    allocate(size, static_cast<int>(view.matrices.size()));
  glActiveTexture(GL_TEXTURE0);
  size_ = size;
  texel_size_ = 2 * view.half_width / size;
  matrices_ = std::move(view.matrices);

  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  const GLenum no_color = GL_NONE;
  glDrawBuffers(1, &no_color);
  glReadBuffer(GL_NONE);
  glViewport(0, 0, size, size);
  const auto for_each_layer = [&](const auto& draw_layer) {
    draw_layer(list.opaque);
    std::ranges::for_each(list.translucent, draw_layer);
  };
  const std::string defines = "#define DEPTH_ONLY\n#define AMBIENT\n";
  for (std::size_t layer = 0; layer < matrices_.size(); ++layer) {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0,
                              static_cast<GLint>(layer));
    glClear(GL_DEPTH_BUFFER_BIT);
    aim(programs.use("sphere", defines), list.lighting, matrices_[layer]);
    for_each_layer([&](const Layer& things) { geometry.draw(things.spheres); });
    aim(programs.use("mesh", defines), list.lighting, matrices_[layer]);
    for_each_layer([&](const Layer& things) {
      for (const Batch& batch : things.batches)
        if (batch.material.casts_shadow) geometry.draw(batch);
    });
  }
}

void ShadowMaps::bind_to(const Program& program) const {
  program.set("shadow_maps", kTextureUnit);
  program.set("shadow_matrices", matrices_);
  program.set("shadow_texel", 1.0 / size_);
  program.set("shadow_texel_size", texel_size_);
}

}  // namespace carom
