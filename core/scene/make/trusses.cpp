#include "core/base/math.hpp"
#include "core/scene/make/builder.hpp"
#include "core/scene/make/make.hpp"

namespace carom {
namespace {

using Ring = Builder::Ring;

/// A fan that closes the first ring of a tube from `tip`, or the last.
void cap(Builder& builder, int tip, Ring ring, bool is_last) {
  for (const int corner : ring) builder.link(tip, corner);
  ring.push_back(ring.front());
  if (is_last) std::ranges::reverse(ring);
  ring.insert(ring.begin(), tip);
  builder.skin(SkinKind::Fan, ring);
}

std::vector<Vec3> first_ring(const TrussRecipe& truss, const std::string& pointer) {
  if (length(*truss.step) < 1e-6)
    throw InputError(at_pointer(pointer + "/step"), Problem::Value,
                     "the rings would all be in one place", "give a step that is not zero");
  const Vec3 axis = normalize(*truss.step);
  const Vec3 first = unit_or(across(Vec3(0, 0, 1), axis), Vec3(1, 0, 0));
  std::vector<Vec3> corners;
  for (int j = 0; j < truss.sides; ++j) {
    const double angle = 2 * kPi * j / truss.sides;
    corners.push_back(*truss.origin + *truss.ring_radius * (math::cos(angle) * first +
                                                            math::sin(angle) * cross(first, axis)));
  }
  return corners;
}

/// An arm's first ring doubles the four balls of a face, and is tied to them by links of no length.
void add_arm(Builder& builder, const Ring& face, double step, int rings) {
  std::vector<Vec3> corners;
  for (const int ball : face) corners.push_back(builder.position(ball));
  const Vec3 outward = normalize(cross(corners[3] - corners[0], corners[1] - corners[0]));
  const std::vector<Ring> arm = builder.tube(corners, step * outward, rings);
  for (std::size_t j = 0; j < face.size(); ++j) builder.link(face[j], arm.front()[j]);
  builder.skin(SkinKind::Fan, {arm.back().rbegin(), arm.back().rend()});
}

void make_truss(const TrussRecipe& truss, int arm_rings, Scene& scene, const std::string& pointer) {
  Builder builder(scene, truss);
  const int head = builder.ball(*truss.origin - *truss.step);
  const std::vector<Ring> rings =
      builder.tube(first_ring(truss, pointer), *truss.step, truss.rings);
  const Ring& upper = rings[rings.size() / 2 - 1];
  const Ring& lower = rings[rings.size() / 2];
  for (int j = 0; j < truss.sides && arm_rings > 0; ++j) {
    const int before = (j + truss.sides - 1) % truss.sides;
    add_arm(builder, {upper[j], lower[j], lower[before], upper[before]}, length(*truss.step),
            arm_rings);
  }
  cap(builder, head, rings.front(), false);
  cap(builder, builder.ball(*truss.origin + static_cast<double>(truss.rings) * *truss.step),
      rings.back(), true);
  builder.name_ends();
}

}  // namespace

Yield yield_of(const BeadsRecipe& beads) {
  return {.balls = static_cast<std::size_t>(beads.count), .links = beads.count - std::size_t{1}};
}

void make(const BeadsRecipe& beads, Scene& scene, const std::string& /*pointer*/) {
  Builder builder(scene, beads);
  for (int i = 0; i < beads.count; ++i) {
    const int ball = builder.ball(*beads.origin + static_cast<double>(i) * *beads.step, i == 0);
    if (i > 0) builder.link(ball - 1, ball);
  }
  builder.name_ends();
}

Yield yield_of(const TrussRecipe& truss) {
  const std::size_t sides = truss.sides;
  return {.balls = sides * truss.rings + 2,
          .links = Builder::tube_links(sides, truss.rings) + 2 * sides};
}

void make(const TrussRecipe& truss, Scene& scene, const std::string& pointer) {
  make_truss(truss, 0, scene, pointer);
}

Yield yield_of(const TopRecipe& top) {
  const Yield truss = yield_of(static_cast<const TrussRecipe&>(top));
  const std::size_t arms = top.sides;
  return {.balls = truss.balls + arms * 4 * top.arm_rings,
          .links = truss.links + arms * (Builder::tube_links(4, top.arm_rings) + 4)};
}

void make(const TopRecipe& top, Scene& scene, const std::string& pointer) {
  make_truss(top, top.arm_rings, scene, pointer);
}

Yield yield_of(const BridgeRecipe& bridge) {
  return {.balls = std::size_t{4} * bridge.rings + 1,
          .links = Builder::tube_links(4, bridge.rings)};
}

void make(const BridgeRecipe& bridge, Scene& scene, const std::string& /*pointer*/) {
  Builder builder(scene, bridge);
  const double half = *bridge.spacing / 2;
  std::vector<Vec3> corners;
  for (const Vec3& corner : {Vec3(0, 1, 1), Vec3(0, 1, -1), Vec3(0, -1, -1), Vec3(0, -1, 1)})
    corners.push_back(*bridge.origin + half * corner);
  const std::vector<Ring> rings = builder.tube(corners, {*bridge.spacing, 0, 0}, bridge.rings);
  for (const Ring& end : {rings.front(), rings.back()})
    for (const int ball : end) scene.balls.edit()[ball].locked = true;
  builder.name_ends();

  // Over the middle of a bay, so that four balls of the deck cradle it.
  const int bay = (bridge.rings - 1) / 2;
  const int load = builder.ball(
      *bridge.origin + Vec3((bay + 0.5) * *bridge.spacing,
                            half + *bridge.radius + *bridge.load_radius + *bridge.drop, 0));
  Ball& ball = scene.balls.edit()[load];
  ball.radius = *bridge.load_radius;
  ball.mass = bridge.load;
  ball.color = {0.45, 0.5, 0.6};
}

}  // namespace carom
