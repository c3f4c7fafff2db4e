#include "core/scene/solids.hpp"
#include "core/sim/simulation.hpp"
#include "tests/support/property.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

Shape any_shape() {
  const auto size = [] { return any::number(0.15, 0.6); };
  switch (any::integer(0, 3)) {
    case 0:
      return BoxShape{size(), size(), any::magnitude(0.02, 0.6)};
    case 1:
      return TetrahedronShape{size()};
    case 2:
      return ConeShape{size() / 2, size(), any::integer(3, 12)};
    default:
      return SphereShape{size() / 2, any::integer(3, 7)};
  }
}

Frame any_bodies(double speed, bool rests) {
  SceneFile file;
  file.time_step = any::magnitude(1e-4, 1);
  if (rests)
    file.contact = {.restitution = any::number(0, 0.8),
                    .friction = any::flag() ? any::number(0, 1) : 0};
  if (rests) file.box.size = {1.3, 2.5, 1.3};
  for (int count = any::integer(2, 7); count > 0; --count) {
    Body& body =
        file.bodies.edit().emplace_back(Body{.shape = any_shape(), .tumbles = any::flag()});
    body.position = any::vector(0.6);
    body.rotation = any::flag() ? any::vector(180) : Vec3(0);
    body.velocity = any::vector(speed / std::sqrt(3.0));
    body.spin = any::vector(300);
    body.mass = any::magnitude(0.3, 3);
    body.acceleration = rests ? Vec3(0, -9.8, 0) : any::flag() ? any::vector(10) : Vec3(0);
  }
  Warnings moved;
  return *open_draft(file, moved).now;
}

std::vector<Triangle> world_triangles(const Body& body) {
  std::vector<Triangle> triangles = triangles_of(body.solid->surface);
  const Mat3 turn = matrix_from_angles(body.rotation);
  for (Triangle& triangle : triangles)
    for (Vec3& corner : triangle) corner = body.position + turn * corner;
  return triangles;
}

Interval shadow_on(const Vec3& axis, const std::vector<Triangle>& triangles) {
  Interval span{kInfinity, -kInfinity};
  for (const Triangle& triangle : triangles)
    for (const Vec3& corner : triangle)
      span = {std::min(span.low, dot(corner, axis)), std::max(span.high, dot(corner, axis))};
  return span;
}

/// The oracle: the least overlap along any face normal or cross product of two edges.
double overlap_by_axes(const std::vector<Triangle>& a, const std::vector<Triangle>& b) {
  double least = kInfinity;
  const auto separates = [&](const Vec3& axis) {
    if (length(axis) < 1e-9) return false;
    const Interval on_a = shadow_on(axis, a);
    const Interval on_b = shadow_on(axis, b);
    least = std::min(
        {least, (on_a.high - on_b.low) / length(axis), (on_b.high - on_a.low) / length(axis)});
    return least <= 0;
  };
  for (const std::vector<Triangle>* triangles : {&a, &b})
    for (const Triangle& t : *triangles)
      if (separates(cross(t[1] - t[0], t[2] - t[0]))) return 0;
  for (const Triangle& p : a)
    for (const Triangle& q : b)
      for (int edges = 0; edges < 9; ++edges)
        if (separates(
                cross(p[edges % 3] - p[(edges + 1) % 3], q[edges / 3] - q[(edges / 3 + 1) % 3])))
          return 0;
  return least;
}

void check_clear(const Scene& scene, double allowed) {
  for (const Body& a : scene.bodies) {
    const std::vector<Triangle> triangles = world_triangles(a);
    for (const Triangle& triangle : triangles)
      for (const Vec3& corner : triangle)
        require_at_most(largest(abs(corner) - scene.box.size / 2.0), 1e-9, "outside");
    for (const Body* b = scene.bodies.begin(); b != &a; ++b) {
      if (distance(a.position, b->position) > a.solid->radius + b->solid->radius) continue;
      const double size =
          std::min(largest(a.solid->bounds.size()), largest(b->solid->bounds.size()));
      require_at_most(overlap_by_axes(triangles, world_triangles(*b)) / size, allowed, "overlap");
    }
  }
}

/// Checks at every step, or 150 of them spread evenly, and between long ones.
void check_run(const Frame& first, double seconds, double allowed) {
  Simulation simulation(first);
  const double step = first.scene.time_step;
  const double stride = step < seconds / 150 ? step * std::floor(seconds / 150 / step)
                                             : step / std::ceil(step * 150 / seconds);
  for (int i = 1; i * stride <= seconds; ++i) {
    simulation.advance(i * stride);
    check_clear(simulation.sample(i * stride).scene, allowed);
  }
}

TEST(BodyProperties, ElasticBodiesNeverPassThroughAnythingAtAnySpeedOrStep) {
  for_all(80, [] {
    const double speed = any::flag() ? 1000 : any::magnitude(0.5, 1000);
    check_run(any_bodies(speed, false), std::min(2.0, 60 / speed), 1e-3);
  });
}

TEST(BodyProperties, BodiesThatComeToRestStayClear) {
  for_all(40, [] { check_run(any_bodies(any::magnitude(0.5, 1000), true), 2, 1e-2); });
}

TEST(BodyProperties, ACopyReachesTheSameStateHoweverEitherIsSampled) {
  for_all(10, [] {
    Simulation original(any_bodies(2, true));
    original.advance(0.3);
    Simulation copy = original;
    for (int i = 0; i < 20; ++i) {
      const double time = 0.3 + 0.03 * (i + any::number(0, 1));
      while (!copy.advance(time, 5)) {
      }
      copy.sample(time);
    }
    original.advance(1);
    copy.advance(1);
    require(text_of(copy.sample(1).scene) == text_of(original.sample(1).scene),
            "the states differ");
  });
}

}  // namespace

}  // namespace carom
