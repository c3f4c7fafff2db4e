#include "core/scene/edit.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/make/make.hpp"
#include "core/sim/settle.hpp"

namespace carom {
namespace {

void relax_links(Scene& scene) {
  for (std::size_t i = 0; i < scene.links.size(); ++i)
    if (!scene.links[i].relaxed) scene.links.edit()[i].relaxed = length_of(scene.links[i], scene);
}

void keep_glide_inside(Scene& scene) {
  if (!scene.glide || scene.box.walls == Walls::None) return;
  const Vec3 reach =
      max(scene.box.size / 2.0 - scene.balls[index_of(scene, scene.glide->ball)].radius, 0.0);
  scene.glide->to = clamp(scene.glide->to, -reach, reach);
}

void complete(Mobile& mobile) {
  const auto plates = static_cast<std::size_t>(plate_count(mobile.depth));
  if (mobile.plates.size() < plates) mobile.plates.edit().resize(plates);
  mobile.selected = within_depth(mobile.selected, mobile.depth);
}

}  // namespace

Scene prepare(Scene scene, Warnings& warnings) {
  assign_ids(scene);
  validate(scene);
  scene = expand_recipes(std::move(scene));
  relax_links(scene);
  keep_glide_inside(scene);
  if (scene.mobile) complete(*scene.mobile);
  settle(scene, warnings);
  return scene;
}

}  // namespace carom
