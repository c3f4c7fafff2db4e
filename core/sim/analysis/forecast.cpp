#include "core/sim/analysis/forecast.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "core/base/math.hpp"
#include "core/geometry/sphere_grid.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/plane_hits.hpp"

namespace carom {
namespace {

/// In a larger scene, pairs are sought only until a ball could have gone half a spacing.
constexpr std::size_t kMaxForAllPairs = 400;

/// Stands in for the speed of balls at rest, in m/s, so that the horizon is finite.
constexpr double kSlowest = 1e-9;
/// Unit normals whose dot product is this near to 1 are parallel.
constexpr double kParallelTolerance = 1e-9;
/// A state that has been run back to an impact matches its record to this share.
constexpr double kRecalledTolerance = 1e-6;
/// Impacts this many seconds apart are simultaneous.
constexpr double kSameInstant = 1e-9;

/// Predicts from the balls as they are.
class Forecaster {
 public:
  explicit Forecaster(const Scene& scene)
      : scene_(scene),
        planes_(plane_images(scene)),
        materials_(scene),
        gravity_(uniform_gravity(scene)),
        grid_(scene.balls.size(), period_of(scene.box)) {
    const double spacing = math::cbrt(scene.box.size.x * scene.box.size.y * scene.box.size.z /
                                      static_cast<double>(scene.balls.size() + 1));
    double fastest = kSlowest;
    for (const Ball& ball : scene.balls) fastest = std::max(fastest, length(velocity_of(ball)));
    if (scene.balls.size() > kMaxForAllPairs)
      horizon_ = std::min(spacing / fastest, std::sqrt(spacing / length(gravity_))) / 2;
    else if (scene.box.walls == Walls::Wrap)
      horizon_ = smallest(scene.box.size) / fastest;
    for (std::uint32_t i = 0; horizon_ < kNever && i < scene.balls.size(); ++i)
      grid_.place(i, sweep_of(i));
  }

  /// One for each pair, and each ball and surface, that is the next collision of a ball.
  std::vector<Prediction> queue(std::size_t most) const {
    std::vector<Candidate> next;
    for (std::uint32_t i = 0; i < scene_.balls.size(); ++i)
      if (const Candidate found = soonest(i); found.seconds < horizon_) next.push_back(found);
    std::ranges::stable_sort(next, {}, &Candidate::seconds);
    std::set<std::pair<std::uint32_t, std::uint32_t>> listed;
    std::vector<Prediction> queue;
    for (const Candidate& each : next)
      if (queue.size() < most && listed.insert(std::minmax(each.a, each.b.value_or(each.a))).second)
        queue.push_back(described(each));
    return queue;
  }

  /// An impact that is about to happen.
  Prediction prediction_for(std::uint32_t ball, std::optional<std::uint32_t> other,
                            const Vec3& normal) const {
    Candidate found{0, ball, other};
    if (other)
      found.shift = span_between(scene_, ball, *other) + scene_.balls[ball].position -
                    scene_.balls[*other].position;
    if (other) return described(found);
    found.surface = 6 + planes_.size();
    for_each_surface([&](std::size_t surface, const Plane& plane) {
      const Ball& own = scene_.balls[ball];
      const double gap = std::abs(dot(own.position - plane.point, normal)) - own.radius;
      const bool is_on_face =
          std::abs(dot(normalize(plane.normal), normal)) > 1 - kParallelTolerance &&
          std::abs(gap) < kRecalledTolerance * own.radius;
      const bool may_be_on_edge = plane.size && found.surface == 6 + planes_.size();
      if (is_on_face || may_be_on_edge) found.surface = surface;
    });
    return found.surface < 6 + planes_.size() ? described(found) : Prediction{};
  }

 private:
  struct Candidate {
    double seconds = kNever;
    std::uint32_t a = 0;
    std::optional<std::uint32_t> b;
    Vec3 shift;
    std::size_t surface = 0;  ///< the six walls, then the planes
  };

  Path path_of(std::uint32_t index, const Vec3& shift = {}) const {
    const Ball& ball = scene_.balls[index];
    return {ball.position + shift, velocity_of(ball), ball.locked ? Vec3(0) : gravity_};
  }

  Sphere sweep_of(std::uint32_t ball) const {
    const Path path = path_of(ball);
    return {path.position,
            scene_.balls[ball].radius +
                horizon_ * (length(path.velocity) + horizon_ * length(path.acceleration) / 2)};
  }

  Plane surface_at(std::size_t surface) const {
    if (surface >= 6) return planes_[surface - 6].plane;
    const Vec3 inward = axis_vector(static_cast<int>(surface / 2), surface % 2 == 0 ? 1 : -1);
    return {-inward * scene_.box.size / 2.0, inward};
  }

  void for_each_surface(const std::function<void(std::size_t, const Plane&)>& visit) const {
    for (std::size_t i = scene_.box.walls == Walls::Solid ? 0 : 6; i < 6 + planes_.size(); ++i)
      visit(i, surface_at(i));
  }

  Candidate soonest(std::uint32_t ball) const {
    Candidate best;
    if (scene_.balls[ball].locked) return best;
    const Path path = path_of(ball);
    const double radius = scene_.balls[ball].radius;
    for_each_surface([&](std::size_t surface, const Plane& plane) {
      const double seconds = time_to_plane(pose_of(plane), plane.size, path, radius);
      if (seconds < best.seconds) best = {seconds, ball, {}, {}, surface};
    });
    const auto offer = [&](std::uint32_t other, const Vec3& shift) {
      const double seconds = other == ball ? kNever
                                           : time_to_reach(path - path_of(other, shift),
                                                           radius + scene_.balls[other].radius);
      if (seconds < best.seconds) best = {seconds, ball, other, shift};
    };
    if (!scene_.contact.pairs) return best;
    if (horizon_ < kNever) grid_.for_each_overlap(sweep_of(ball), offer);
    for (std::uint32_t other = 0; horizon_ == kNever && other < scene_.balls.size(); ++other)
      offer(other, Vec3(0));
    return best;
  }

  Prediction described(const Candidate& found) const {
    const Ball& ball = scene_.balls[found.a];
    Prediction prediction{.made_at = scene_.time, .path_a = path_of(found.a), .reach = ball.radius};
    const Path then = prediction.path_a.from(found.seconds);
    prediction.impact = {scene_.time + found.seconds, {ball.id, then.velocity}};
    found.b ? describe_pair(found, prediction) : describe_surface(found, prediction);
    Impact& impact = prediction.impact;
    impact.position = then.position - ball.radius * impact.normal;
    const double inverse_effective_mass =
        found.b && !scene_.balls[*found.b].locked ? 1 / scene_.balls[*found.b].mass : 0;
    const auto after = rebound(
        {impact.a.before, impact.b.before}, {1 / ball.mass, inverse_effective_mass}, impact.normal,
        found.b
            ? materials_.between(found.a, *found.b)
            : materials_.against(
                  found.a, found.surface < 6 ? SurfaceId::Walls
                                             : surface_of_plane(planes_[found.surface - 6].index)));
    std::tie(impact.a.after, impact.b.after) = std::pair(after[0], after[1]);
    impact.impulse = ball.mass * dot(impact.a.after - impact.a.before, impact.normal);
    return prediction;
  }

  void describe_pair(const Candidate& found, Prediction& prediction) const {
    prediction.path_b = path_of(*found.b, found.shift);
    prediction.reach += scene_.balls[*found.b].radius;
    const Path apart = prediction.path_a - prediction.path_b;
    prediction.impact.b = {scene_.balls[*found.b].id, prediction.path_b.velocity_at(found.seconds)};
    prediction.impact.normal = unit_or(apart.position_at(found.seconds), Vec3(1, 0, 0));
    if (apart.acceleration == Vec3(0))
      prediction.quadratic = {squared(apart.velocity), 2 * dot(apart.position, apart.velocity),
                              squared(apart.position) - squared(prediction.reach)};
  }

  void describe_surface(const Candidate& found, Prediction& prediction) const {
    const Plane plane = surface_at(found.surface);
    const Path& path = prediction.path_a;
    const Vec3 normal = prediction.impact.normal =
        normal_from_plane(pose_of(plane), plane.size, path.position_at(found.seconds));
    prediction.surface = found.surface < 6
                             ? fmt::format("the {}{} wall", found.surface % 2 == 0 ? "−" : "+",
                                           "xyz"[found.surface / 2])
                             : fmt::format("plane {}", planes_[found.surface - 6].index);
    const Vec3 touched = path.position_at(found.seconds) - prediction.reach * normal;
    prediction.quadratic = {dot(path.acceleration, normal) / 2, dot(path.velocity, normal),
                            dot(path.position - touched, normal) - prediction.reach};
  }

  const Scene& scene_;
  std::vector<PlaneImage> planes_;
  MaterialTable materials_;
  Vec3 gravity_;
  SphereGrid grid_;
  double horizon_ = kNever;
};

/// Whether an impact changes the path of a ball that a prediction counts on.
bool spoils(const Impact& impact, const Impact& predicted) {
  return std::ranges::any_of(std::array{impact.a, impact.b}, [&](const Impact::Party& hit) {
    return hit.id != kNoObject && hit.before != hit.after &&
           (hit.id == predicted.a.id || hit.id == predicted.b.id);
  });
}

/// Nothing has collided since the last impact, so every path can be run back to it.
std::optional<Scene> just_before(const Impact& impact, Scene scene) {
  const Vec3 gravity = uniform_gravity(scene);
  for (Ball& ball : scene.balls.edit()) {
    if (ball.locked) continue;
    const Path then = Path{ball.position, ball.velocity, gravity}.from(impact.time - scene.time);
    ball.position = wrapped(scene.box, then.position);
    ball.velocity = then.velocity;
  }
  for (const Impact::Party& party : {impact.a, impact.b}) {
    const std::optional<std::size_t> ball = index_in<Ball>(scene, party.id);
    if (party.id == kNoObject) continue;
    const bool is_edited = !ball || distance(velocity_of(scene.balls[*ball]), party.after) >
                                        kRecalledTolerance * (1 + length(party.after));
    if (is_edited) return std::nullopt;
    scene.balls.edit()[*ball].velocity = party.before;
  }
  scene.time = impact.time;
  return scene;
}

/// The same prediction as it would have been made some seconds sooner.
void make_earlier(Prediction& prediction, double seconds) {
  prediction.made_at -= seconds;
  prediction.path_a = prediction.path_a.from(-seconds);
  prediction.path_b = prediction.path_b.from(-seconds);
  if (std::optional<Vec3>& terms = prediction.quadratic)
    terms = {terms->x, terms->y - 2 * terms->x * seconds,
             terms->z + seconds * (terms->x * seconds - terms->y)};
}

void recall_last_impact(const Frame& frame, std::size_t most, Forecast& forecast) {
  const Impact& impact = frame.impacts.back();
  const std::optional<Scene> before = just_before(impact, frame.scene);
  if (!before) return;
  const Forecaster forecaster(*before);
  forecast.last =
      forecaster.prediction_for(static_cast<std::uint32_t>(*index_in<Ball>(*before, impact.a.id)),
                                index_in<Ball>(*before, impact.b.id), impact.normal);
  forecast.last->impact = impact;
  make_earlier(*forecast.last,
               impact.time - (frame.impacts.size() > 1 ? frame.impacts.end()[-2].time
                                                       : std::max(0.0, impact.time - 1)));
  for (const Prediction& each : forecaster.queue(10 * most))
    if (each.impact.time > impact.time + kSameInstant && spoils(impact, each.impact))
      forecast.dropped.push_back(each);
}

}  // namespace

Forecast forecast_of(const Frame& frame, std::size_t most) {
  Forecast forecast{Forecaster(frame.scene).queue(most)};
  std::vector<Prediction>& queue = forecast.queue;
  for (std::size_t i = 0; i < queue.size(); ++i)
    for (std::size_t earlier = 0; earlier < i && !queue[i].spoiler; ++earlier)
      if (!queue[earlier].spoiler && spoils(queue[earlier].impact, queue[i].impact))
        queue[i].spoiler = earlier;
  if (!frame.impacts.empty()) recall_last_impact(frame, most, forecast);
  return forecast;
}

std::string parties_of(const Prediction& prediction, const Scene& scene) {
  return fmt::format(
      "{} and {}", object_name(scene, prediction.impact.a.id),
      prediction.surface.empty() ? object_name(scene, prediction.impact.b.id) : prediction.surface);
}

}  // namespace carom
