#include "core/scene/make/builder.hpp"

namespace carom {
namespace {

constexpr Color kGold{1, 0.8, 0.2};

}  // namespace

int Builder::ball(const Vec3& position, bool locked) {
  Ball& ball = scene_.balls.edit().emplace_back();
  ball.position = position;
  ball.radius = radius_;
  ball.mass = density_ * sphere_volume(radius_);
  ball.locked = locked;
  ball.color = kGold;
  return count() - 1;
}

void Builder::link(int a, int b) {
  scene_.links.edit().push_back({{ref_to(a), ref_to(b)}, distance(position(a), position(b))});
}

void Builder::skin(SkinKind kind, const std::vector<int>& balls) {
  std::vector<ObjectRef>& corners = scene_.skins.edit().emplace_back(Skin{kind}).balls.edit();
  for (const int ball : balls) corners.push_back(ref_to(ball));
}

void Builder::link_ring(const Ring& ring, const Ring* previous, std::size_t brace_from) {
  const std::size_t sides = ring.size();
  for (std::size_t j = 0; j < sides; ++j) {
    const std::size_t before = (j + sides - 1) % sides;
    link(ring[j], ring[before]);
    if (previous != nullptr) link(ring[j], (*previous)[j]);
    if (previous != nullptr) link(ring[j], (*previous)[before]);
  }
  for (std::size_t across = 2; across + 1 < sides; ++across)
    link(ring[brace_from % sides], ring[(brace_from + across) % sides]);
}

std::vector<Builder::Ring> Builder::tube(std::span<const Vec3> corners, const Vec3& step,
                                         int rings) {
  std::vector<Ring> made(rings);
  for (int i = 0; i < rings; ++i) {
    for (const Vec3& corner : corners)
      made[i].push_back(ball(corner + static_cast<double>(i) * step));
    link_ring(made[i], i > 0 ? &made[i - 1] : nullptr, i);
  }
  for (std::size_t j = 0; j < corners.size(); ++j) {
    std::vector<int> strip;
    for (const Ring& ring : made)
      strip.insert(strip.end(), {ring[j], ring[(j + corners.size() - 1) % corners.size()]});
    skin(SkinKind::Strip, strip);
  }
  return made;
}

void Builder::name_ends() {
  if (!scene_.head) scene_.head = first_id_;
  if (!scene_.tail) scene_.tail = ref_to(count() - 1);
}

}  // namespace carom
