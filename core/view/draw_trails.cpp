#include <glm/ext/quaternion_common.hpp>

#include "core/scene/solids.hpp"
#include "core/sim/analysis/history.hpp"
#include "core/sim/analysis/rest_frame.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxTrailPoints = 60'000;
constexpr std::size_t kMaxStrobed = 20;
constexpr int kMaxFlashes = 100;

/// The moments up to the one on screen, from the last that is at least `seconds` old.
std::span<const Moment> recent_moments(const Canvas& canvas, double seconds) {
  if (canvas.viewpoint.history == nullptr) return {};
  const std::vector<Moment>& all = canvas.viewpoint.history->moments();
  const auto first = std::ranges::upper_bound(all, canvas.scene.time - seconds, {}, &Moment::time);
  return {first - (first == all.begin() ? 0 : 1),
          std::ranges::upper_bound(all, canvas.scene.time, {}, &Moment::time)};
}

/// Every object, or among many the selected ones, or else the first.
std::vector<std::size_t> traced_objects(const Canvas& canvas, std::size_t most) {
  const Scene& scene = canvas.scene;
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < object_count(scene) && all.size() <= most; ++i)
    if (is_dynamic(scene, i)) all.push_back(i);
  if (all.size() <= most) return all;
  std::vector<std::size_t> chosen;
  for (const ObjectRef id :
       std::span(canvas.viewpoint.selected).first(std::min(canvas.viewpoint.selected.size(), most)))
    if (const std::optional<std::size_t> object = object_with(scene, id)) chosen.push_back(*object);
  return chosen.empty() ? std::vector{all[0]} : chosen;
}

/// An object's motion between two moments.
struct TrailSegment {
  ObjectState from;
  ObjectState to;
  Interval times;

  double share_at(double time) const { return (time - times.low) / (times.high - times.low); }
  Vec3 position_at(double time) const {
    return position_between(from, to, times.high - times.low, share_at(time));
  }
};

/// A state of the past as the rest frame saw it, placed where that frame is now.
ObjectState as_seen(ObjectState state, const Moment& moment, const Scene& scene,
                    const ObjectState& frame) {
  const ObjectState then = rest_frame_at(moment, scene, frame);
  const Mat3 since =
      matrix_from_angles(frame.rotation) * transpose(matrix_from_angles(then.rotation));
  state.velocity = since * relative_velocity(then, state.position, state.velocity);
  state.position = frame.position + since * (state.position - then.position);
  if (is_turning(scene.look.frame))
    state.rotation = to_angles(from_matrix(since) * from_angles(state.rotation));
  return state;
}

/// From now backward, leaving out any that goes through a wall that wraps.
std::vector<TrailSegment> segments_of(const Object& object, std::span<const Moment> moments,
                                      std::size_t stride, const Scene& scene,
                                      const ObjectState& frame) {
  std::vector<TrailSegment> segments;
  ObjectState later{object.id,
                    object.position,
                    relative_velocity(frame, object.position, object.velocity),
                    object.spin,
                    0,
                    object.rotation};
  double time = scene.time;
  for (std::size_t count = moments.size(); count > 0; count -= std::min(count, stride)) {
    const Moment& moment = moments[count - 1];
    if (moment.find(object.id) == nullptr) break;
    const ObjectState state = as_seen(*moment.find(object.id), moment, scene, frame);
    const Vec3 chord = later.position - state.position;
    if (moment.time < time && wrapped(scene.box, chord) == chord)
      segments.push_back({state, later, {moment.time, time}});
    later = state;
    time = moment.time;
  }
  return segments;
}

void draw_segment(const TrailSegment& segment, const Color& color, const Canvas& canvas) {
  const double seconds = canvas.scene.look.trail_seconds;
  const double start = std::max(segment.times.low, canvas.scene.time - seconds);
  const double points = distance(segment.from.position, segment.to.position) /
                        std::abs(canvas.point_size(segment.to.position));
  if (start >= segment.times.high || !(points > 0)) return;
  const int pieces = static_cast<int>(std::clamp(points / 10, 1.0, 12.0));
  for (int i = 0; i < pieces; ++i) {
    const auto time_of = [&](double piece) {
      return glm::mix(start, segment.times.high, piece / pieces);
    };
    const double age = (canvas.scene.time - time_of(i)) / seconds;
    canvas.add_line(segment.position_at(time_of(i)), segment.position_at(time_of(i + 1)),
                    canvas.inks.legible(color, 0.9 * (1 - age * age)), 2);
  }
}

void draw_flash(std::size_t object, const TrailSegment& segment, double time,
                const Canvas& canvas) {
  const glm::vec4 color = with_opacity(object_at(canvas.scene, object).color, 0.3);
  Layer& layer = canvas.list.phantoms;
  const Body* body = body_at(canvas.scene, object);
  if (body == nullptr)  // one in fixed steps is never between them
    return layer.spheres.push_back(
        {canvas.place(canvas.scene.balls[object].integrator && time > segment.times.low
                          ? segment.to.position
                          : segment.position_at(time)),
         static_cast<float>(canvas.scene.balls[object].radius), color});
  const Mat3 axes = to_matrix(glm::slerp(from_angles(segment.from.rotation),
                                         from_angles(segment.to.rotation), segment.share_at(time)));
  const SharedMesh mesh = canvas.mesh_for(*body->solid);
  if (layer.batches.empty() || layer.batches.back().mesh != mesh)
    layer.batches.push_back({mesh, {.takes_shadow = false}});
  layer.batches.back().instances.push_back(canvas.instance(axes, segment.position_at(time), color));
}

}  // namespace

void draw_trails(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (!scene.look.trails) return;
  const std::span<const Moment> moments = recent_moments(canvas, scene.look.trail_seconds);
  const std::vector<std::size_t> objects = traced_objects(canvas, History::kMaxObjects);
  const ObjectState frame = rest_frame_of(scene);
  const std::size_t stride = 1 + objects.size() * moments.size() / kMaxTrailPoints;
  for (const std::size_t object : objects)
    for (const TrailSegment& segment :
         segments_of(object_at(scene, object), moments, stride, scene, frame))
      draw_segment(segment, object_at(scene, object).color, canvas);
}

void draw_last_run(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (canvas.viewpoint.last_run == nullptr ||
      (object_count(scene) > kMaxStrobed && canvas.viewpoint.selected.empty()))
    return;
  const ObjectState frame = rest_frame_of(scene);
  for (const std::size_t index : traced_objects(canvas, kMaxStrobed)) {
    const Object& object = object_at(scene, index);
    const glm::vec4 ink = canvas.inks.legible(object.color, 0.3);
    std::optional<Vec3> last;
    for (const Moment& moment : canvas.viewpoint.last_run->moments()) {
      if (moment.find(object.id) == nullptr) continue;
      const Vec3 next = as_seen(*moment.find(object.id), moment, scene, frame).position;
      if (last && *last != next && wrapped(scene.box, next - *last) == next - *last)
        canvas.add_line(*last, next, ink, 2);
      last = next;
    }
    if (last && body_at(scene, index) == nullptr)
      canvas.add_ring({*last, scene.balls[index].radius}, ink, 1.5);
  }
}

void draw_strobe(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  if (!scene.look.strobe) return;
  const double interval = *scene.look.strobe;
  const ObjectState frame = rest_frame_of(scene);
  const std::span<const Moment> moments = recent_moments(canvas, scene.look.trail_seconds);
  for (const std::size_t object : traced_objects(canvas, kMaxStrobed)) {
    const std::vector<TrailSegment> segments =
        segments_of(object_at(scene, object), moments, 1, scene, frame);
    for (int flash = kMaxFlashes; flash > 0; --flash) {
      const double time = (std::ceil(scene.time / interval) - flash) * interval;
      const auto segment = std::ranges::lower_bound(
          segments, time, std::greater(), [](const TrailSegment& each) { return each.times.low; });
      if (segment != segments.end() && time <= segment->times.high &&
          scene.time - time <= scene.look.trail_seconds)
        draw_flash(object, *segment, time, canvas);
    }
  }
}

}  // namespace carom
