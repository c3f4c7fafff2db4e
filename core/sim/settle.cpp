#include "core/sim/settle.hpp"

#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/base/words.hpp"
#include "core/geometry/sphere_grid.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/names.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/soft_overlaps.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {
namespace {

/// Overlap that is left alone, as a share of size: rounding; under `steps`, the give of a
/// pile at rest, and in a saved moment that of one that is landing.
constexpr double kRoundingOverlap = 1e-7;
constexpr double kRestingOverlap = 0.006;
constexpr double kCrowdedOverlap = 0.3;
constexpr double kWallOverlap = 1e-10;
/// What rounding leaves of a gap to a wall, as a share of the coordinates.
constexpr double kWallRoundoff = 1e-13;
/// An object that is wider than the box by no more than this share fits.
constexpr double kFitTolerance = 1e-12;
/// A ball with less room than this share of its radius between two walls moves only along them.
constexpr double kFlatRoom = 1e-3;
/// Objects are parted by this share of size, so that rounding leaves them apart.
constexpr double kClearance = 1e-6;
/// Pushing a little too far ends the relaxation sooner.
constexpr double kOvershoot = 1.05;

double slack_for(const Scene& scene) {
  if (choose_solver(scene).solver == SolverKind::Events) return kRoundingOverlap;
  if (scene.time > 0) return kCrowdedOverlap;
  return !MaterialTable(scene).is_elastic() ? kRestingOverlap
                                            : kRoundingOverlap;  // a start may be a settled pile
}

/// The first of one kind of fault, and how many times it was found.
struct Finding {
  Diagnostic first;
  std::size_t count = 0;

  void report(Warnings& warnings) const {
    if (count == 0) return;
    Diagnostic& added = warnings.emplace_back(first);
    if (count > 1) added.cause += fmt::format(" (and {} more like it)", with_commas(count - 1));
  }
};

/// A ball that all but fills the box one way would rattle between those walls endlessly.
void flatten(Scene& scene, Warnings& warnings) {
  Finding flattened;
  for (std::size_t i = 0; scene.box.walls == Walls::Solid && i < scene.balls.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      const Ball& ball = scene.balls[i];
      if (scene.box.size[axis] > (2 + kFlatRoom) * ball.radius || ball.locked) continue;
      if (ball.velocity[axis] != 0 && scene.time == 0 && flattened.count++ == 0)
        flattened.first = {
            at_pointer(object_pointer(scene, i)),
            Problem::Moved,
            fmt::format("has no room to move along {}, so it moves only across that", "xyz"[axis]),
            "make /box/size larger if it should not",
            {"/box/size"}};
      if (ball.velocity[axis] != 0)
        scene.balls.edit()[i].velocity[axis] = scene.balls.edit()[i].position[axis] = 0;
    }
  }
  flattened.report(warnings);
}

void keep_to_plane(Scene& scene, Warnings& warnings) {
  Finding stopped;
  for (std::size_t i = 0; i < object_count(scene); ++i) {
    const Object& object = object_at(scene, i);
    if (object.velocity.z == 0 && in_plane(object.spin) == Vec3(0)) continue;
    if (stopped.count++ == 0)
      stopped.first = {at_pointer(object_pointer(scene, i)),
                       Problem::Moved,
                       "moved or turned out of its plane, and that part of its motion was dropped",
                       "turn /planar off if it should",
                       {"/planar"}};
    Object& own = edit_object(scene, i);
    std::tie(own.velocity, own.spin) = std::pair(in_plane(own.velocity), about_z(own.spin));
  }
  stopped.report(warnings);
}

/// Of two objects that overlap, the lower gives way, and equals share the move.
enum class Priority : std::uint8_t { JustMade, Free, Jointed, Fixed };
/// After so many sweeps something is wedged, and all that can move are equals.
constexpr std::size_t kSweepsWithPriority = 8;

std::vector<Priority> priorities_of(const Scene& scene) {
  std::vector<Priority> priorities(object_count(scene), Priority::Free);
  for (const Joint& joint : scene.joints)
    for (const std::optional<std::size_t> end : ends_of(joint, scene))
      if (end) priorities[*end] = Priority::Jointed;
  for (std::size_t i = 0; i < priorities.size(); ++i) {
    const SharedOptional<Provenance>& made = object_at(scene, i).made;
    if (made && made->time == scene.time) priorities[i] = Priority::JustMade;
    if (!is_dynamic(scene, i)) priorities[i] = Priority::Fixed;
  }
  return priorities;
}

/// The objects that are moved out of a soft body, which is moved out of the rest.
std::vector<bool> free_objects(const Scene& scene) {
  std::vector<bool> is_free;
  for (const Priority priority : priorities_of(scene))
    is_free.push_back(priority <= Priority::Free);
  for (const Link& link : scene.links)
    for (const std::size_t end : ends_of(link, scene)) is_free[end] = false;
  return is_free;
}

/// Pushes overlapping pairs apart, sweep after sweep, until none is left.
class Depenetration {
 public:
  explicit Depenetration(Scene& scene)
      : scene_(scene),
        statics_(static_colliders_of(scene)),
        materials_(scene),
        soft_bodies_(scene, materials_, statics_),
        structures_(structures_of(scene)),
        priorities_(priorities_of(scene)),
        slack_(slack_for(scene)) {}

  void run(Warnings& warnings) {
    for (Index i = 0; i < count(); ++i) check_fit(i);
    for (std::size_t sweeps = 0; sweep(); ++sweeps) {
      if (sweeps == most_sweeps())
        throw InputError(
            at_pointer(pointer(last_moved_)), Problem::NoRoom,
            "overlaps another object, a wall or a plane, and there is no room to move it clear",
            "use fewer or smaller objects, or a larger box");
      is_reporting_ = false;
      if (sweeps == kSweepsWithPriority)
        std::ranges::replace_if(
            priorities_, [](Priority each) { return each != Priority::Fixed; }, Priority::Free);
    }
    // Pushing stops at the give of a pile, and the run would lift things out of that with energy
    // from nowhere.
    if (overlapping_.count > 0 && scene_.time == 0 && slack_ > kRoundingOverlap)
      tighten(kRoundingOverlap);
    outside_.report(warnings);
    overlapping_.report(warnings);
  }

  /// After that, for an edit of a run. A pile may overlap as it lands, but no overlap may be deeper
  /// than it was, since the run would keep it.
  void undo_new_overlaps(const Scene& before, Warnings& warnings) {
    if (!has_deep_overlap_) return;
    before_ = &before;
    earlier_statics_ = static_colliders_of(before);
    outside_ = overlapping_ = {};
    is_reporting_ = true;
    if (!tighten(kRestingOverlap)) return;
    outside_.report(warnings);
    overlapping_.report(warnings);
  }

  ObjectRefs find_overlaps() {
    sweep();
    std::ranges::sort(found_);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    return found_;
  }

 private:
  using Index = std::uint32_t;

  std::size_t most_sweeps() const {
    // In the work of one ball. A body meets a curved surface as thousands of facets.
    const std::size_t work_of_body = 50 + 15'000 * scene_.surfaces.size();
    return std::clamp<std::size_t>(
        1'000'000 / (scene_.balls.size() + work_of_body * scene_.bodies.size() + 1), 12, 5000);
  }

  /// Goes on pushing with less slack. Returns false, having moved nothing, if there is no room.
  bool tighten(double slack) {
    const Scene loose = scene_;
    slack_ = slack;
    for (std::size_t sweeps = 0; sweeps < most_sweeps(); ++sweeps, is_reporting_ = false)
      if (!sweep()) return true;
    scene_ = loose;
    return false;
  }

  /// Where an object was before the edit, unless it is new.
  std::optional<Placed> earlier_place(Index i, const Vec3& shift = {}) const {
    const std::optional<std::size_t> old = object_with(*before_, object_at(scene_, i).id);
    if (!old || !is_present(*before_, *old)) return std::nullopt;
    Placed place = placed(*before_, *old);
    place.pose.position += shift;
    return place;
  }

  std::optional<Placed> earlier_place(const StaticCollider& surface) const {
    const auto old = std::ranges::find_if(earlier_statics_, [&](const StaticCollider& each) {
      return each.pointer == surface.pointer && each.name == surface.name;
    });
    return old != earlier_statics_.end() ? std::optional(old->place) : std::nullopt;
  }

  double earlier_depth(Index i, const std::optional<Placed>& other) const {
    const std::optional<Placed> own = earlier_place(i);
    return own && other ? -nearest_contact(*own, *other, 0).gap : 0;
  }

  /// Whether an overlap may stay. It notes a deep one that does.
  template <class EarlierDepth>
  bool tolerates(double depth, double allowed, double size, const EarlierDepth& earlier) {
    if (depth > allowed) return before_ != nullptr && depth <= earlier() + kRoundingOverlap * size;
    has_deep_overlap_ |= slack_ > kRestingOverlap && depth > kRestingOverlap * size;
    return true;
  }

  std::size_t count() const { return object_count(scene_); }
  std::string pointer(Index i) const { return object_pointer(scene_, i); }
  Sphere bound(Index i) const { return bounding_sphere(scene_, i); }
  bool collide(Index a, Index b) const {
    return structures_[a] != structures_[b] && (is_dynamic(scene_, a) || is_dynamic(scene_, b)) &&
           materials_.between(a, b).collides;
  }

  /// A locked body may be built into a wall or a plane.
  bool is_scenery(Index i) const {
    return body_at(scene_, i) != nullptr && object_at(scene_, i).locked;
  }

  void move(Index i, const Vec3& shift) {
    edit_object(scene_, i).position += scene_.planar ? in_plane(shift) : shift;
    last_moved_ = i;
    moved_ = true;
  }

  void check_fit(Index i) const {
    if (scene_.box.walls == Walls::None || !is_present(scene_, i) || is_scenery(i) ||
        2 * bound(i).radius <= smallest(scene_.box.size))
      return;
    const Placed object = placed(scene_, i);
    for (int axis = 0; axis < 3; ++axis) {
      const double width =
          reach_along(object, axis_vector(axis)) + reach_along(object, axis_vector(axis, -1));
      if (width > scene_.box.size[axis] * (1 + kFitTolerance))
        throw InputError(
            at_pointer(pointer(i) + (object.collider.is_ball() ? "/radius" : "/shape")),
            Problem::NoRoom,
            fmt::format("{:.4g} m along {} does not fit in a box of {:.4g} m", width, "xyz"[axis],
                        scene_.box.size[axis]),
            "make it smaller or /box/size larger", {"/box/size"});
    }
  }

  /// Returns whether anything moved.
  bool sweep() {
    moved_ = false;
    grid_ = SphereGrid(count(), period_of(scene_.box));
    for (Index i = 0; i < count(); ++i) {
      if (!is_present(scene_, i)) continue;
      confine(i, is_reporting_);
      if (!scene_.contact.pairs) continue;
      if (is_reporting_) move_to_free_space(i);
      leave_soft_bodies(i);
      grid_.for_each_overlap(bound(i),
                             [&](Index other, const Vec3& shift) { separate(i, other, shift); });
      grid_.place(i, bound(i));
    }
    return moved_;
  }

  void confine(Index i, bool reports) {
    if (scene_.box.walls == Walls::Wrap &&
        largest(abs(bound(i).centre) - scene_.box.size / 2.0) > 0)
      edit_object(scene_, i).position = nearest_image(bound(i).centre, scene_.box.size);
    for (const StaticCollider& surface : statics_) {
      if (rough_gap(bound(i), surface.place) >= 0) continue;
      const Placed object = placed(scene_, i);
      if (!surface.stops(object.collider) || !materials_.against(i, surface.surface).collides ||
          is_scenery(i))
        continue;
      const ContactPoint contact = nearest_contact(object, surface.place, 0);
      const double slack =
          surface.is_wall() || (surface.place.collider.is_half_space() && scene_.time == 0)
              ? kWallOverlap
              : slack_;
      const double allowed =
          slack * object.collider.size() + kWallRoundoff * length(contact.position);
      if (tolerates(-contact.gap, allowed, object.collider.size(),
                    [&] { return earlier_depth(i, earlier_place(surface)); }))
        continue;
      if (reports) found_.push_back(object_at(scene_, i).id);
      if (reports && outside_.count++ == 0)
        outside_.first = {at_pointer(pointer(i)),
                          Problem::Moved,
                          fmt::format("poked {}, and was moved back", surface.name),
                          {},
                          {surface.pointer}};
      move(i, -contact.gap * contact.normal);
    }
  }

  void leave_soft_bodies(Index i) {
    const std::optional<SoftObstacles::Overlap> overlap = soft_bodies_.overlap_of(i);
    if (!overlap) return;
    note_overlap(i, soft_pointer(scene_, overlap->soft));
    move(i, overlap->shift);
  }

  /// An object placed so far whose centre is about where this ball's is.
  std::optional<Index> twin_of(Index i) const {
    std::optional<Index> twin;
    const Sphere own = bound(i);
    grid_.for_each_overlap(own, [&](Index other, const Vec3& shift) {
      if (collide(i, other) && distance(own.centre, bound(other).centre + shift) < own.radius / 2)
        twin = other;
    });
    return twin;
  }

  /// Pushing cannot sort out a heap on one spot, so each newcomer takes ever longer random hops.
  void move_to_free_space(Index i) {
    const std::optional<Index> twin = !is_dynamic(scene_, i) ? std::nullopt : twin_of(i);
    if (!twin || priorities_[i] > priorities_[*twin] || !overlap_of(i, *twin, Vec3(0))) return;
    note_overlap(i, *twin);
    Random random(0, i);
    double hop = bound(i).radius;
    for (int tries = 0; tries < 60 && grid_.overlaps_any(bound(i)); ++tries, hop *= 1.2) {
      move(i, hop * random.direction());
      confine(i, false);
    }
  }

  /// The move of `a` that would take it clear of `b`, if they overlap.
  std::optional<Vec3> overlap_of(Index a, Index b, const Vec3& shift) {
    const Placed first = placed(scene_, a);
    Placed second = placed(scene_, b);
    second.pose.position += shift;
    const ContactPoint contact = nearest_contact(first, second, 0);
    const double size = std::min(first.collider.size(), second.collider.size());
    const bool is_new = std::min(priorities_[a], priorities_[b]) == Priority::JustMade;
    const double allowed = (is_new ? std::min(slack_, kRestingOverlap) : slack_) * size +
                           kPositionRoundoff * length(first.pose.position);
    if (tolerates(-contact.gap, allowed, size,
                  [&] { return earlier_depth(a, earlier_place(b, shift)); }))
      return std::nullopt;
    return (kClearance * size - kOvershoot * contact.gap) * contact.normal;
  }

  void separate(Index a, Index b, const Vec3& shift) {
    const std::optional<Vec3> push = collide(a, b) ? overlap_of(a, b, shift) : std::nullopt;
    if (!push) return;
    note_overlap(a, b);
    const double share = priorities_[a] > priorities_[b]   ? 0
                         : priorities_[a] < priorities_[b] ? 1
                                                           : 0.5;
    move(b, (share - 1) * *push);
    move(a, share * *push);
  }

  void note_overlap(Index a, Index b) {
    if (!is_reporting_) return;
    found_.push_back(object_at(scene_, b).id);
    note_overlap(a, pointer(b));
  }

  void note_overlap(Index i, const std::string& other) {
    if (!is_reporting_) return;
    found_.push_back(object_at(scene_, i).id);
    if (overlapping_.count++ == 0)
      overlapping_.first = {at_pointer(pointer(i)),
                            Problem::Moved,
                            fmt::format("overlapped {}, and was moved clear", other),
                            {},
                            {other}};
  }

  Scene& scene_;
  std::vector<StaticCollider> statics_;
  std::vector<StaticCollider> earlier_statics_;
  MaterialTable materials_;
  SoftObstacles soft_bodies_;
  std::vector<std::uint32_t> structures_;
  std::vector<Priority> priorities_;
  double slack_;
  SphereGrid grid_;
  Finding outside_;
  Finding overlapping_;
  ObjectRefs found_;  ///< the objects of both
  Index last_moved_ = 0;
  bool moved_ = false;
  bool has_deep_overlap_ = false;  ///< one that was allowed, though no pile at rest has it
  const Scene* before_ = nullptr;  ///< the scene before an edit, while its overlaps are undone
  bool is_reporting_ = true;       ///< only the first sweep sees the scene as it was given
};

}  // namespace

void settle(Scene& scene, Warnings& warnings, const Scene* before) {
  const auto move_soft_bodies = [&] {
    return soft_count(scene) > 0 && part_soft_bodies(scene, free_objects(scene), warnings);
  };
  move_soft_bodies();
  Depenetration depenetration(scene);
  depenetration.run(warnings);
  if (before != nullptr) depenetration.undo_new_overlaps(*before, warnings);
  // A wall may have pushed a locked ball into one.
  if (move_soft_bodies()) Depenetration(scene).run(warnings);
  settle_velocities(scene, warnings);
}

void settle_velocities(Scene& scene, Warnings& warnings) {
  if (scene.planar) keep_to_plane(scene, warnings);
  flatten(scene, warnings);
}

ObjectRefs overlapping_objects(Scene scene) {
  return Depenetration(scene).find_overlaps();
}

}  // namespace carom
