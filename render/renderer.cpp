#include "render/renderer.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_clip_space.hpp>

#include <string_view>

#include "render/lettering.hpp"
#include "render/shadow_maps.hpp"

namespace carom {
namespace {

/// The share of the spot's angle that is at full strength.
constexpr double kSpotCore = 0.85;
/// Larger pictures are drawn without multisampling, whose buffers would take gigabytes.
constexpr double kMaxMultisampledPixels = 4e7;

bool has_shadows(const DrawList& list) {
  return list.lighting.shadows && list.lighting.mode != LightMode::Ambient;
}

std::string define(std::string_view name, bool is_on = true) {
  return is_on ? fmt::format("#define {}\n", name) : "";
}

std::string defines_for(const DrawList& list, const Quality& quality) {
  constexpr std::array kModes{"AMBIENT", "DIRECTIONAL", "POINT", "SPOT"};
  return define(kModes[static_cast<std::size_t>(list.lighting.mode)]) +
         define("GAMMA", list.gamma) + define("SOFT", list.is_soft) +
         define("SHADOW_CUBE", needs_shadow_cube(list)) +
         define(fmt::format("LAMPS {}", list.lamps.size()), !list.lamps.empty()) +
         define(fmt::format("SHADOW_TAPS {}", quality.shadow_taps));
}

std::string defines_for(const Material& material) {
  constexpr std::array kPatterns{"PLAIN", "CHEQUER", "GRID", "BLOT"};
  return define("GOURAUD", material.shading == Shading::Gouraud) +
         define("GLOSSY", material.gloss > 0) + define("UNLIT", !material.lit) +
         define(kPatterns[static_cast<std::size_t>(material.pattern)]) +
         define("FADES", material.fades) + define("PICTURED", material.picture != nullptr) +
         define("BUMPED", material.bump.has_value());
}

void set_camera(const Program& program, const DrawList& list) {
  const glm::mat4 matrix = list.lens.view_projection();
  program.set("view_projection", std::span(&matrix, 1));
  program.set("eye", list.lens.eye() - list.lens.origin());
  program.set("forward", list.lens.basis().forward);
  program.set("parallel", list.lens.parallel_depth());
  program.set("pixel_size", list.lens.pixel_size());
  program.set("viewport", list.lens.size());
  program.set("pixels_per_point", list.pixels_per_point);
}

/// For what is given in pixels from the top left.
void set_flat_camera(const Program& program, const DrawList& list) {
  set_camera(program, list);
  const glm::mat4 matrix = glm::ortho(0.0, list.lens.size().x, list.lens.size().y, 0.0);
  program.set("view_projection", std::span(&matrix, 1));
  program.set("pixel_size", 0.0);
}

void set_light(const Program& program, const Lighting& light) {
  program.set("ambient", light.ambient);
  program.set("intensity", light.intensity);
  program.set("light_position", light.position);
  program.set("light_direction", beam_of(light));
  program.set("spot_edge",
              Vec2(std::cos(light.cone * kDegree), std::cos(kSpotCore * light.cone * kDegree)));
}

void set_lamps(const Program& program, const DrawList& list) {
  for (std::size_t i = 0; i < list.lamps.size(); ++i) {
    program.set(fmt::format("lamp_positions[{}]", i).c_str(), list.lamps[i].position);
    program.set(fmt::format("lamp_colors[{}]", i).c_str(), list.lamps[i].color);
  }
  program.set("lamp_range", list.extent.radius / 2);
}

void copy(const RenderTarget& from, const RenderTarget& to, const glm::ivec2& origin) {
  const glm::ivec2 end = origin + from.size;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
  glBlitFramebuffer(0, 0, from.size.x, from.size.y, origin.x, origin.y, end.x, end.y,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

class Renderer::Passes {
 public:
  void draw(const DrawList& list, const Quality& quality, const RenderTarget& surface,
            const glm::ivec2& corner) {
    const glm::ivec2 size = list.lens.size();
    const glm::ivec2 origin(corner.x, surface.size.y - corner.y - size.y);
    geometry_.drop_unused();
    defines_ = defines_for(list, quality);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    if (has_shadows(list))
      shadows_.draw(list, needs_shadow_cube(list) ? quality.shadow_size / 2 : quality.shadow_size,
                    geometry_, programs_);
    if (quality.samples == 0 || list.lens.size().x * list.lens.size().y > kMaxMultisampledPixels) {
      paint(list, surface, origin);
    } else {
      paint_multisampled(list, quality.samples);
      copy(resolved_->surface(), surface, origin);
    }
    glDisable(GL_DEPTH_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
  }

 private:
  /// Samples can be resolved only into the same format, which the window's may not be.
  void paint_multisampled(const DrawList& list, int samples) {
    const glm::ivec2 size = list.lens.size();
    if (!resolved_ || resolved_->surface().size != size) {
      multisampled_.emplace(size, samples);
      resolved_.emplace(size);
    }
    paint(list, multisampled_->surface(), {});
    copy(multisampled_->surface(), resolved_->surface(), {});
  }

  void paint(const DrawList& list, const RenderTarget& surface, const glm::ivec2& origin) {
    const glm::ivec2 size = list.lens.size();
    glViewport(origin.x, origin.y, size.x, size.y);
    glScissor(origin.x, origin.y, size.x, size.y);
    glEnable(GL_SCISSOR_TEST);
    clear(surface, list.background);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    for (const Batch& batch : list.backdrop) paint_batch(list, batch);
    glDepthMask(GL_TRUE);
    paint_layer(list, list.opaque);
    glDepthMask(GL_FALSE);
    paint_layer(list, list.phantoms);
    for (const Layer& layer : list.translucent) paint_layer(list, layer);
    set_camera(programs_.use("line", define("AMBIENT")), list);
    geometry_.draw(list.lines);
    glDisable(GL_DEPTH_TEST);
    geometry_.draw(list.marks);
    paint_annotations(list);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
  }

  void paint_annotations(const DrawList& list) {
    set_flat_camera(programs_.use("line", define("AMBIENT")), list);
    geometry_.draw(list.strokes);
    const Program& program = programs_.use("label", define("AMBIENT"));
    set_flat_camera(program, list);
    lettering_.begin_picture();
    for (const Label& label : list.labels) {
      const std::shared_ptr<const Picture> picture =
          lettering_.picture_of(label, list.pixels_per_point);
      const Vec2 size(picture->width, picture->height);
      program.set("corner", round(label.at - label.anchor * size));
      program.set("size", size);
      geometry_.bind(picture);
      geometry_.draw_quad();
    }
  }

  void paint_layer(const DrawList& list, const Layer& layer) {
    for (const Batch& batch : layer.batches) paint_batch(list, batch);
    if (layer.spheres.empty()) return;
    use("sphere", list, {.gloss = kBallGloss});
    geometry_.draw(layer.spheres);
  }

  void paint_batch(const DrawList& list, const Batch& batch) {
    const Program& program = use("mesh", list, batch.material);
    if (batch.material.picture) geometry_.bind(batch.material.picture);
    if (const std::optional<BumpMap>& bump = batch.material.bump) {
      program.set("slopes", bump->slopes);
      program.set("plate_view", static_cast<int>(bump->view));
    }
    set_enabled(GL_CULL_FACE, !batch.material.two_sided);
    geometry_.draw(batch);
    glDisable(GL_CULL_FACE);
  }

  const Program& use(const std::string& shader, const DrawList& list, const Material& material) {
    const bool is_shadowed = has_shadows(list) && material.takes_shadow;
    const Program& program =
        programs_.use(shader, defines_ + defines_for(material) + define("SHADOWS", is_shadowed));
    set_camera(program, list);
    set_light(program, list.lighting);
    set_lamps(program, list);
    program.set("glow", material.glow);
    program.set("gloss", material.gloss);
    if (is_shadowed) shadows_.bind_to(program);
    return program;
  }

  Programs programs_;
  GeometryStore geometry_;
  ShadowMaps shadows_;
  Lettering lettering_;
  std::optional<Offscreen> multisampled_;
  std::optional<Offscreen> resolved_;
  std::string defines_;  ///< of the list being drawn
};

Quality interactive_quality() {
  const auto* told = reinterpret_cast<const char*>(glGetString(kRendererName));
  const std::string_view name = told != nullptr ? told : "";
  for (const std::string_view software :
       {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"})
    if (name.find(software) != std::string_view::npos) return kFastQuality;
  return {};
}

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, const Quality& quality, const RenderTarget& surface,
                    const glm::ivec2& corner) {
  passes_->draw(list, quality, surface, corner);
}

}  // namespace carom
