#include "core/scene/ids.hpp"

namespace carom {
namespace {

bool is_aimed(const Force& force) {
  const auto* tractor = std::get_if<Tractor>(&force);
  return tractor != nullptr && tractor->target.has_value();
}

void follow(std::optional<int>& index, const std::vector<int>& moved_to) {
  if (!index || static_cast<std::size_t>(*index) >= moved_to.size()) return;
  index = moved_to[*index] < 0 ? std::nullopt : std::optional(moved_to[*index]);
}

template <class Indices>
void follow_all(Indices& indices, const std::vector<int>& moved_to) {
  for (int& index : indices) index = moved_to[index];
}

void follow_balls(Scene& scene, const std::vector<int>& moved_to) {
  for (Link& link : scene.links.edit()) follow_all(link.ends, moved_to);
  for (Skin& skin : scene.skins.edit()) follow_all(skin.balls.edit(), moved_to);
  std::erase_if(scene.links.edit(),
                [](const Link& link) { return std::ranges::count(link.ends, -1) > 0; });
  std::erase_if(scene.skins.edit(),
                [](const Skin& skin) { return std::ranges::count(skin.balls, -1) > 0; });
  follow(scene.head, moved_to);
  follow(scene.tail, moved_to);
  if (scene.glide && (scene.glide->ball = moved_to[scene.glide->ball]) < 0) scene.glide.reset();
}

}  // namespace

bool has_references(const Scene& scene) {
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (std::ranges::any_of(object_at(scene, i).forces, is_aimed)) return true;
  return !scene.links.empty() || !scene.skins.empty() || scene.head || scene.tail;
}

void follow_move(Scene& scene, ObjectList list, const std::vector<int>& moved_to) {
  if (list == ObjectList::Balls) follow_balls(scene, moved_to);
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    if (std::ranges::none_of(object_at(scene, i).forces, is_aimed)) continue;
    for (Force& force : edit_object(scene, i).forces.edit())
      if (auto* tractor = std::get_if<Tractor>(&force); tractor != nullptr && tractor->list == list)
        follow(tractor->target, moved_to);
  }
}

}  // namespace carom
