#include "core/check/mistakes/sketch.hpp"

#include <tuple>

#include "core/check/states.hpp"
#include "core/geometry/path.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/force_report.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/forces/friction.hpp"
#include "core/sim/impact.hpp"

namespace carom {
namespace {

constexpr double kMaxSketchSteps = 5000;
constexpr int kMaxImpactsInAStep = 200;
constexpr std::size_t kMaxBallsPaired = 400;
constexpr double kOnFloor = 1e-3;  // in radii

class SketchRun {
 public:
  SketchRun(const Sketch& sketch, Scene& scene, double step)
      : sketch_(sketch), scene_(scene), materials_(scene), step_(step) {}

  void take_step() {
    const std::vector<Vec3> forces = forces_now();
    const double early = sketch_.method == Sketch::Method::Explicit ? 0
                         : sketch_.method == Sketch::Method::Exact  ? 0.5
                                                                    : 1;
    std::vector<double> frictions(object_count(scene_));
    for (std::size_t i = 0; i < frictions.size(); ++i) frictions[i] = friction_force(i, forces[i]);
    update_velocities(forces, early * step_);
    for (std::size_t i = 0; i < object_count(scene_); ++i)
      if (is_dynamic(scene_, i)) apply_friction(i, frictions[i]);
    sketch_.waits_for_overlap ? fly_blindly() : fly();
    if (early < 1)
      update_velocities(sketch_.moves_before_forces ? forces_now() : forces, (1 - early) * step_);
    for (std::size_t i = 0; i < object_count(scene_); ++i) {
      if (!is_dynamic(scene_, i)) continue;
      if (scene_.box.walls == Walls::Solid) confine(i);
    }
  }

 private:
  std::vector<Vec3> forces_now() const {
    std::vector<Vec3> forces = applied_forces(scene_);
    for (std::size_t i = 0; sketch_.lacks_half_force && i < forces.size(); ++i)
      forces[i] += push_restored(i);
    return forces;
  }

  Vec3 push_restored(std::size_t index) const {
    return sketch_.lacks_half_force && velocity_of(scene_, index).y > 0
               ? platform_force(scene_, index)
               : Vec3(0);
  }

  void update_velocities(const std::vector<Vec3>& forces, double seconds) {
    for (std::size_t i = 0; i < forces.size(); ++i)
      if (is_dynamic(scene_, i))
        edit_object(scene_, i).velocity += seconds / object_at(scene_, i).mass * forces[i];
  }

  void drift(double seconds) {
    for (std::size_t i = 0; i < object_count(scene_); ++i)
      if (is_dynamic(scene_, i))
        edit_object(scene_, i).position += seconds * object_at(scene_, i).velocity;
  }

  double time_to_hit(int a, int b) const {
    const Vec3 q = span_between(scene_, b, a);
    const Vec3 v = velocity_of(scene_.balls[a]) - velocity_of(scene_.balls[b]);
    const double linear = (sketch_.lacks_factor_two ? 1 : 2) * dot(q, v);
    const double gap = squared(q) - squared(scene_.balls[a].radius + scene_.balls[b].radius);
    const double discriminant = linear * linear - 4 * squared(v) * gap;
    if (linear >= 0 || discriminant < 0) return kNever;
    if (gap < 0) return sketch_.hits_when_overlapping ? 0 : kNever;
    return 2 * gap / (std::sqrt(discriminant) - linear);
  }

  double time_to_wall(const Ball& ball, int axis) const {
    const double velocity = velocity_of(ball)[axis];
    return time_to_close(
        scene_.box.size[axis] / 2 - ball.radius - std::copysign(1, velocity) * ball.position[axis],
        -std::abs(velocity), 0);
  }

  void fly_blindly() {
    drift(step_);
    for (int a = 1; a < std::ssize(scene_.balls); ++a)
      for (int b = 0; b < a; ++b)
        if (time_to_reach(span_between(scene_, b, a),
                          velocity_of(scene_, a) - velocity_of(scene_, b),
                          scene_.balls[a].radius + scene_.balls[b].radius) == 0)
          hit(a, b);
  }

  void fly() {
    const bool has_pairs =
        scene_.contact.pairs && scene_.links.empty() && scene_.balls.size() <= kMaxBallsPaired;
    const int count = has_pairs ? static_cast<int>(scene_.balls.size()) : 0;
    double left = step_;
    for (int impacts = 0; impacts < kMaxImpactsInAStep; ++impacts) {
      std::tuple soonest(left, 0, 0);
      for (int a = 1; a < count; ++a)
        for (int b = 0; b < a; ++b)
          soonest = std::min(soonest, std::tuple(time_to_hit(a, b), a, b));
      for (int a = 0; a < count && sketch_.lacks_factor_two && scene_.box.walls == Walls::Solid;
           ++a)  // each event is a new prediction
        for (int axis = 0; axis < 3; ++axis)
          soonest =
              std::min(soonest, std::tuple(time_to_wall(scene_.balls[a], axis), a, -1 - axis));
      const auto [seconds, a, b] = soonest;
      if (a == b) break;
      drift(seconds);
      left -= seconds;
      if (b >= 0)
        hit(a, b);
      else
        scene_.balls.edit()[a].velocity[-1 - b] *=
            -materials_.against(0, SurfaceId::Walls).restitution;
    }
    drift(left);
  }

  void hit(int first, int second) {
    const Vec3 span = span_between(scene_, second, first);
    const Vec3 normal = unit_or(span, Vec3(1, 0, 0));
    Ball& a = scene_.balls.edit()[first];
    Ball& b = scene_.balls.edit()[second];
    if (sketch_.response == Sketch::Response::Swap) return std::swap(a.velocity, b.velocity);
    const std::array<Vec3, 2> after =
        sketch_.response == Sketch::Response::Reverse
            ? std::array{-a.velocity, -b.velocity}
            : rebound({velocity_of(a), velocity_of(b)},
                      {a.locked ? 0 : 1 / a.mass, b.locked ? 0 : 1 / b.mass}, normal,
                      materials_.between(first, second));
    const double share = sketch_.response == Sketch::Response::Halved       ? 0.5
                         : sketch_.response == Sketch::Response::LongNormal ? squared(span)
                                                                            : 1;
    if (sketch_.response != Sketch::Response::SecondOnly)
      a.velocity = mix(a.velocity, after[0], share);
    if (sketch_.response != Sketch::Response::FirstOnly)
      b.velocity = mix(b.velocity, after[1], share);
  }

  /// On the platform, or on the floor of the box.
  double friction_force(std::size_t index, const Vec3& applied) const {
    const Placed place = placed(scene_, index);
    const double height = place.pose.position.y - reach_along(place, {0, -1, 0});
    if (scene_.platform && height < 0)
      return materials_.against(index, SurfaceId::Platform).friction *
             std::max(0.0, platform_force(scene_, index).y + push_restored(index).y);
    const bool is_on_floor = scene_.box.walls == Walls::Solid &&
                             height < kOnFloor * place.collider.radius - scene_.box.size.y / 2;
    return is_on_floor
               ? materials_.against(index, SurfaceId::Walls).friction * std::max(0.0, -applied.y)
               : 0;
  }

  void apply_friction(std::size_t index, double force) {
    Object& object = edit_object(scene_, index);
    const Vec3 slide = across(object.velocity, {0, 1, 0});
    const double loss = force / object.mass * step_;
    if (sketch_.friction == Sketch::Friction::Stops)
      object.velocity -= (1 - slide_kept(slide, loss)) * slide;
    else if (sketch_.friction == Sketch::Friction::EachAxis)
      object.velocity -= clamp(slide, -loss, loss);
    else
      object.velocity -=
          (sketch_.friction == Sketch::Friction::Reverses ? loss : -loss) * unit_or(slide, Vec3(0));
  }

  void confine(std::size_t index) {
    for (int wall = 0; wall < 6; ++wall) {
      const Vec3 outward = axis_vector(wall / 2, wall % 2 * 2 - 1);
      const Placed place = placed(scene_, index);
      const double past = dot(place.pose.position, outward) + reach_along(place, outward) -
                          scene_.box.size[wall / 2] / 2;
      if (past <= 0) continue;
      Object& object = edit_object(scene_, index);
      if (sketch_.at_wall == Sketch::AtWall::TurnBack && dot(object.velocity, outward) > 0) {
        object.position -= 2 * past / dot(object.velocity, outward) * object.velocity;
        object.velocity *= -1;
        continue;
      }
      const double rebound = 1 + materials_.against(index, SurfaceId::Walls).restitution;
      if (sketch_.at_wall != Sketch::AtWall::Stay)
        object.position -= (sketch_.at_wall == Sketch::AtWall::Snap ? 1 : rebound) * past * outward;
      object.velocity -= rebound * std::max(0.0, dot(object.velocity, outward)) * outward;
    }
  }

  const Sketch& sketch_;
  Scene& scene_;
  MaterialTable materials_;
  double step_;
};

}  // namespace

Scene run_sketch(const Sketch& sketch, Scene scene, double seconds, double steps) {
  const int count = static_cast<int>(std::clamp(steps, 1.0, kMaxSketchSteps));
  SketchRun run(sketch, scene, seconds / count);
  for (int step = 0; step < count; ++step) run.take_step();
  return scene;
}

}  // namespace carom
