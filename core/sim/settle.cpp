#include "core/sim/settle.hpp"

#include <fmt/core.h>

#include "core/geometry/sphere_grid.hpp"
#include "core/scene/edit.hpp"
#include "core/scene/make/make.hpp"
#include "core/scene/pointer.hpp"
#include "core/scene/random.hpp"
#include "core/scene/words.hpp"
#include "core/sim/solver_choice.hpp"

namespace carom {
namespace {

/// Overlap that is left alone, in radii: rounding, or the give of a pile under the steps solver.
constexpr double kRoundingOverlap = 1e-7;
constexpr double kRestingOverlap = 0.06;
/// Pushing a little too far ends the relaxation sooner.
constexpr double kOvershoot = 1.05;

/// The first of one kind of fault, and how many objects have it.
struct Finding {
  std::string first;
  std::size_t count = 0;

  void report(Warnings& warnings) const {
    if (count == 0) return;
    warnings.push_back(
        first + (count > 1 ? fmt::format(" (and {} more like it)", with_commas(count - 1)) : ""));
  }
};

/// Pushes overlapping pairs apart, sweep after sweep, until none is left.
class Settler {
 public:
  explicit Settler(Scene& scene)
      : scene_(scene),
        slack_(choose_solver(scene).solver == SolverKind::Steps && scene.time > 0
                   ? kRestingOverlap
                   : kRoundingOverlap) {}

  void run(Warnings& warnings) {
    const std::size_t most_sweeps = std::clamp<std::size_t>(1'000'000 / (count() + 1), 12, 5000);
    for (std::size_t sweeps = 0; sweep(); ++sweeps) {
      if (sweeps == most_sweeps)
        throw InputError(pointer(last_moved_),
                         "overlaps another object or a wall, and there is no room to move it "
                         "clear; use fewer or smaller objects, or a larger box");
      is_first_sweep_ = false;
    }
    outside_.report(warnings);
    overlapping_.report(warnings);
  }

 private:
  using Index = std::uint32_t;

  std::size_t count() const { return scene_.balls.size(); }
  std::string pointer(Index i) const { return child_pointer("/balls", i); }
  Sphere bound(Index i) const { return {scene_.balls[i].position, scene_.balls[i].radius}; }
  bool is_locked(Index i) const { return scene_.balls[i].locked; }

  void move(Index i, const Vec3& shift) {
    scene_.balls.edit()[i].position += shift;
    last_moved_ = i;
    moved_ = true;
  }

  /// Returns whether anything moved.
  bool sweep() {
    moved_ = false;
    grid_ = SphereGrid(count(), period_of(scene_.box));
    for (Index i = 0; i < count(); ++i) {
      confine(i);
      if (is_first_sweep_) leave_crowd(i);
      grid_.for_each_overlap(bound(i),
                             [&](Index other, const Vec3& shift) { separate(i, other, shift); });
      grid_.place(i, bound(i));
    }
    return moved_;
  }

  void confine(Index i) {
    const auto [centre, radius] = bound(i);
    const Vec3 half = scene_.box.size / 2.0;
    if (scene_.box.walls == Walls::Wrap && largest(abs(centre) - half) > 0)
      scene_.balls.edit()[i].position = nearest_image(centre, scene_.box.size);
    if (scene_.box.walls != Walls::Solid) return;
    const Vec3 inside = clamp(centre, radius - half, half - radius);
    if (largest(abs(inside - centre)) <= 1e-9 * radius + 1e-13 * largest(half)) return;
    if (is_first_sweep_ && outside_.count++ == 0)
      outside_.first = pointer(i) + ": poked outside the box, and was moved in";
    move(i, Vec3(0));
    scene_.balls.edit()[i].position = inside;
  }

  /// The first object placed so far whose centre is about where this one's is.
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
  void leave_crowd(Index i) {
    const std::optional<Index> twin = is_locked(i) ? std::nullopt : twin_of(i);
    if (!twin) return;
    note_overlap(i, *twin);
    Random random(0, i);
    double hop = bound(i).radius;
    for (int tries = 0; tries < 60 && grid_.overlaps_any(bound(i)); ++tries, hop *= 1.2) {
      move(i, hop * random.direction());
      const bool first = std::exchange(is_first_sweep_, false);
      confine(i);
      is_first_sweep_ = first;
    }
  }

  bool collide(Index a, Index b) const { return !is_locked(a) || !is_locked(b); }

  void separate(Index a, Index b, const Vec3& shift) {
    const Vec3 apart = bound(a).centre - (bound(b).centre + shift);
    const double depth = bound(a).radius + bound(b).radius - length(apart);
    const double size = std::min(bound(a).radius, bound(b).radius);
    if (!collide(a, b) || depth <= slack_ * size + 1e-14 * length(bound(a).centre)) return;
    note_overlap(a, b);
    const Vec3 push = (kOvershoot * depth + 1e-6 * size) * unit_or(apart, Vec3(1, 0, 0));
    const double share = is_locked(a) ? 0 : is_locked(b) ? 1 : 0.5;
    move(b, (share - 1) * push);
    move(a, share * push);
  }

  void note_overlap(Index a, Index b) {
    if (is_first_sweep_ && overlapping_.count++ == 0)
      overlapping_.first =
          fmt::format("{}: overlapped {}, and was moved clear", pointer(a), pointer(b));
  }

  Scene& scene_;
  double slack_;
  SphereGrid grid_;
  Finding outside_;
  Finding overlapping_;
  Index last_moved_ = 0;
  bool moved_ = false;
  bool is_first_sweep_ = true;
};

}  // namespace

void settle(Scene& scene, Warnings& warnings) {
  Settler(scene).run(warnings);
}

Scene prepare(Scene scene, Warnings& warnings) {
  validate(scene);
  if (!scene.make.empty())
    settle(scene, warnings);  // so that recipes avoid objects where they end up
  scene = expand_recipes(std::move(scene));
  settle(scene, warnings);
  return scene;
}

}  // namespace carom
