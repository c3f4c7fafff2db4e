#include "core/sim/soft_overlaps.hpp"

#include <fmt/format.h>

#include "core/base/words.hpp"
#include "core/scene/names.hpp"

namespace carom {
namespace {

using Pinned = SoftCollider::Pinned;

/// A move has made room once the gap is this share of the margin.
constexpr double kEnoughRoom = 0.9;

/// What touches as it was given is left alone. What has to be moved gets its margin.
/// A round solid's mesh is a little bigger than its shape, so a snug fit may overlap by more.
enum class Standard : std::uint8_t { AsGiven, Snug, WithRoom };

double least_gap_to(const SoftCollider& soft, Standard standard) {
  if (standard == Standard::WithRoom) return kEnoughRoom * soft.margin();
  return -(standard == Standard::Snug ? soft.snug_slack() : soft.slack());
}

/// A run keeps its own soft bodies clear.
bool is_at_start(const Scene& scene, std::size_t soft) {
  return scene.time == 0 || !soft_at(scene, soft).deformation;
}

/// Not if they pass through each other, or if the soft body is pinned to the object.
bool must_be_clear(const Scene& scene, const MaterialTable& materials, std::size_t soft,
                   std::size_t object) {
  return materials.on_soft(soft, object).collides &&
         std::ranges::none_of(soft_at(scene, soft).pins, [&](const Pin& pin) {
           return pin.to && pin.to->id == object_at(scene, object).id;
         });
}

/// Given a move, returns one like it that makes room, if there is one.
using Attempt = std::function<std::optional<Vec3>(const Vec3&)>;

/// By bisection, where `move` led to `found` and half of it led to nothing.
Vec3 shortened(const Vec3& move, Vec3 found, const Attempt& attempt) {
  constexpr int kHalvings = 5;
  double too_short = 0.5;
  double enough = 1;
  for (int i = 0; i < kHalvings; ++i) {
    const double share = (too_short + enough) / 2;
    const std::optional<Vec3> shorter = attempt(share * move);
    (shorter ? enough : too_short) = share;
    found = shorter.value_or(found);
  }
  return found;
}

/// Tries ever longer moves, along `push` and along each axis, until `attempt` returns one. Upward
/// comes first, since things fall back from there.
std::optional<Vec3> search_for_room(const Scene& scene, const Vec3& push, const Attempt& attempt) {
  constexpr int kMostDoublings = 24;
  const Vec3 up(0, 1, 0);
  std::vector<Vec3> ways{
      up, unit_or(scene.planar ? in_plane(push) : push, up), {1, 0, 0}, {-1, 0, 0}, -up};
  if (!scene.planar) ways.insert(ways.end(), {Vec3(0, 0, 1), Vec3(0, 0, -1)});
  const double longest = scene.box.walls == Walls::Solid ? length(scene.box.size) : kInfinity;
  double span = length(push);
  for (int i = 0; i <= kMostDoublings && span < 2 * longest; ++i, span *= 2)
    for (const Vec3& way : ways)
      if (const std::optional<Vec3> found = attempt(span * way))
        return i == 0 ? found : shortened(span * way, *found, attempt);
  return std::nullopt;
}

/// Finds room for one soft body, among what does not give way to it.
class SoftPlacement {
 public:
  SoftPlacement(const Scene& scene, std::size_t soft, std::span<const SoftCollider> earlier,
                const MaterialTable& materials, const std::vector<bool>& gives_way)
      : scene_(scene), own_(scene, soft), statics_(static_colliders_of(scene)) {
    for (const StaticCollider& fixed : statics_) {
      if (fixed.kinds == Stops::Balls || !materials.on_soft(soft, fixed.surface).collides) continue;
      if (fixed.place.collider.is_half_space())
        half_spaces_.push_back(fixed);
      else
        add_obstacle(fixed.place, "poked " + fixed.name, fixed.pointer);
    }
    if (!scene.contact.pairs) return;
    for (std::size_t i = 0; i < object_count(scene); ++i)
      if (!gives_way[i] && is_present(scene, i) && must_be_clear(scene, materials, soft, i))
        add_obstacle(placed(scene, i), "overlapped " + object_pointer(scene, i),
                     object_pointer(scene, i));
    for (const SoftCollider& other : earlier)
      if (materials.between_soft(other.index(), soft).collides) others_.push_back(&other);
  }

  /// The move that it needs, if any.
  std::optional<Vec3> find(Warnings& warnings) const {
    std::optional<Fault> fault = first_fault(Vec3(0), Standard::AsGiven);
    if (!fault) return std::nullopt;
    const Place place = at_pointer(soft_pointer(scene_, own_.index()));
    const auto attempt = [&](const Vec3& wanted) {
      const std::optional<Vec3> shift = confined(wanted);
      return shift && !first_fault(*shift, Standard::WithRoom) ? shift : std::nullopt;
    };
    std::optional<Vec3> shift = attempt(Vec3(0));
    if (!shift && confined(Vec3(0))) shift = search_for_room(scene_, fault->push, attempt);
    const bool is_short = shift && length(*shift) < soft_at(scene_, own_.index()).mesh->spacing;
    if (!is_short && !first_fault(Vec3(0), Standard::Snug)) return std::nullopt;
    if (!shift)
      throw InputError(place, Problem::NoRoom,
                       fmt::format("it {}, and there is no room to move it clear", fault->what),
                       "make it smaller, or /box/size larger", {"/box/size"});
    // Cloths that are only laid on each other need no warning.
    if (length(*shift) > fault->harmless)
      warnings.push_back(
          {place,
           Problem::Moved,
           fmt::format("it {}, so it was moved {:.3g} m clear", fault->what, length(*shift)),
           "",
           {fault->pointer}});
    return shift;
  }

 private:
  struct Fault {
    std::string what;  ///< completes "it …"
    std::string pointer;
    Vec3 push;
    double harmless = 0;  ///< the longest move that goes unmentioned
  };

  struct Obstacle {
    Placed place;
    Pinned pinned;
    Fault fault;
  };

  void add_obstacle(const Placed& place, std::string what, std::string pointer) {
    obstacles_.push_back({place,
                          own_.is_built_into(place) ? Pinned::Skipped : Pinned::Included,
                          {std::move(what), std::move(pointer)}});
  }

  double gap_to(const StaticCollider& half_space, const Vec3& shift) const {
    const Pose& pose = half_space.place.pose;
    return own_.gap_to_half_space({pose.position - shift, pose.axes});
  }

  /// The nearest shift that keeps it in the box and before the infinite planes. It gives up its
  /// margin if it would not fit with that.
  std::optional<Vec3> confined(Vec3 shift) const {
    constexpr int kPassesWithMargin = 8;
    constexpr int kMostPasses = 64;
    for (int pass = 0; pass < kMostPasses; ++pass) {
      const Vec3 before = shift;
      for (const StaticCollider& half_space : half_spaces_) {
        const double gap = gap_to(half_space, shift);
        if (gap >= -own_.slack()) continue;
        const Vec3& normal = half_space.place.pose.axes[2];
        const Vec3 way = scene_.planar ? in_plane(normal) : normal;
        if (way == Vec3(0)) return std::nullopt;
        shift += ((pass < kPassesWithMargin ? own_.margin() : 0) - gap) / squared(way) * way;
      }
      if (shift == before) return shift;
    }
    return std::nullopt;
  }

  std::optional<Fault> first_fault(const Vec3& shift, Standard standard) const {
    const double least_gap = least_gap_to(own_, standard);
    for (const StaticCollider& half_space : half_spaces_)
      if (const double gap = gap_to(half_space, shift); gap < std::min(least_gap, -own_.slack()))
        return Fault{"poked " + half_space.name, half_space.pointer,
                     -gap * half_space.place.pose.axes[2]};
    for (const auto& [place, pinned, fault] : obstacles_)
      if (const std::optional<Vec3> push = own_.push_on(
              {place.collider, {place.pose.position - shift, place.pose.axes}}, least_gap, pinned))
        return Fault{fault.what, fault.pointer, -*push};
    return fault_with_soft_bodies(shift, standard);
  }

  // Two that only touch could not tell each other's sides, unless a run has laid them so.
  std::optional<Fault> fault_with_soft_bodies(const Vec3& shift, Standard standard) const {
    constexpr double kTouching = 0.1;  // of their margins
    for (const SoftCollider* other : others_) {
      const double margin = own_.margin() + other->margin();
      const double least_gap = standard == Standard::WithRoom              ? kEnoughRoom * margin
                               : soft_at(scene_, own_.index()).deformation ? 0
                                                                           : kTouching * margin;
      if (const std::optional<Vec3> push = other->push_on(own_, shift, least_gap)) {
        const std::string pointer = soft_pointer(scene_, other->index());
        return Fault{"crossed " + pointer, pointer, *push + own_.margin() * normalize(*push),
                     margin / kEnoughRoom};
      }
    }
    return std::nullopt;
  }

  const Scene& scene_;
  SoftCollider own_;
  std::vector<StaticCollider> statics_;  ///< owns what some obstacles point to
  std::vector<StaticCollider> half_spaces_;
  std::vector<Obstacle> obstacles_;
  std::vector<const SoftCollider*> others_;
};

void pin_vertices_in(Scene& scene, std::size_t soft, const NamedRef& object, Warnings& warnings) {
  const SoftBody& own = soft_at(scene, soft);
  const std::size_t index = index_of(scene, object.id);
  const Placed carrier = placed(scene, index);
  const std::vector<Vec3> positions = positions_of(own);
  const std::vector<bool> is_pinned = pinned_vertices(own);
  const double probe = SoftCollider(scene, soft).slack();
  std::vector<Pin> added;
  for (std::size_t i = 0; i < positions.size(); ++i)
    if (!is_pinned[i] && rough_gap({positions[i], 0}, carrier) < 0 &&
        nearest_contact({Collider::ball(probe), {positions[i]}}, carrier, 0).gap < -2 * probe)
      added.push_back({.at = own.mesh->vertices[i], .to = object});
  if (added.empty()) return;
  const std::string pointer = object_pointer(scene, index);
  const std::string cause = fmt::format("{} with no pin started inside {}, to which it is pinned",
                                        counted(added.size(), "vertex", "vertices"), pointer);
  const Place place = at_pointer(soft_pointer(scene, soft) + "/pins");
  if (own.pins.size() + added.size() > kMaxPins)
    throw InputError(place, Problem::NoRoom, cause, "make the pin's box larger", {pointer});
  warnings.push_back({place, Problem::Moved, cause + ", and got pins to it too", "", {pointer}});
  std::ranges::copy(added, std::back_inserter(edit_soft(scene, soft).pins.edit()));
}

}  // namespace

bool part_soft_bodies(Scene& scene, const std::vector<bool>& gives_way, Warnings& warnings) {
  const MaterialTable materials(scene);
  std::vector<SoftCollider> earlier;
  bool has_moved = false;
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    const std::optional<Vec3> shift =
        is_at_start(scene, i)
            ? SoftPlacement(scene, i, earlier, materials, gives_way).find(warnings)
            : std::nullopt;
    if (shift) shift_soft(edit_soft(scene, i), *shift);
    has_moved = has_moved || shift;
    if (i + 1 < soft_count(scene)) earlier.emplace_back(scene, i);
  }
  return has_moved;
}

void pin_buried_vertices(Scene& scene, Warnings& warnings) {
  if (soft_count(scene) == 0 || !scene.contact.pairs) return;
  const MaterialTable materials(scene);
  for (std::size_t i = 0; i < soft_count(scene); ++i) {
    if (soft_at(scene, i).deformation) continue;
    ObjectRefs done;
    for (const SharedList<Pin> pins = soft_at(scene, i).pins; const Pin& pin : pins) {
      if (!pin.to || std::ranges::count(done, pin.to->id) > 0) continue;
      done.push_back(pin.to->id);
      if (materials.on_soft(i, index_of(scene, pin.to->id)).collides)
        pin_vertices_in(scene, i, *pin.to, warnings);
    }
  }
}

SoftObstacles::SoftObstacles(const Scene& scene, const MaterialTable& materials,
                             std::span<const StaticCollider> statics)
    : scene_(scene), materials_(materials), statics_(statics) {
  for (std::size_t i = 0; i < soft_count(scene) && scene.contact.pairs; ++i)
    if (is_at_start(scene, i)) colliders_.emplace_back(scene, i);
  for (std::size_t i = 0; i < object_count(scene) && !colliders_.empty(); ++i) {
    given_positions_.push_back(object_at(scene, i).position);
    if (is_present(scene, i) && !is_dynamic(scene, i)) fixed_objects_.push_back(i);
  }
}

bool SoftObstacles::is_clear(std::size_t object, const Vec3& shift) const {
  constexpr double kTouching = 1e-6;  // of its size
  Placed moved = placed(scene_, object);
  moved.pose.position += shift;
  const auto overlaps = [&](const Placed& other) {
    return rough_gap({moved.pose.position, moved.collider.radius}, other) < 0 &&
           nearest_contact(moved, other, 0).gap < -kTouching * moved.collider.radius;
  };
  return std::ranges::none_of(statics_,
                              [&](const StaticCollider& fixed) {
                                return fixed.stops(moved.collider) &&
                                       materials_.against(object, fixed.surface).collides &&
                                       overlaps(fixed.place);
                              }) &&
         std::ranges::none_of(fixed_objects_,
                              [&](std::size_t fixed) {
                                return materials_.between(object, fixed).collides &&
                                       overlaps(placed(scene_, fixed));
                              }) &&
         std::ranges::none_of(colliders_, [&](const SoftCollider& soft) {
           return must_be_clear(scene_, materials_, soft.index(), object) &&
                  soft.push_on(moved, least_gap_to(soft, Standard::WithRoom), Pinned::Included);
         });
}

std::optional<SoftObstacles::Overlap> SoftObstacles::overlap_of(std::size_t object) const {
  if (!is_dynamic(scene_, object)) return std::nullopt;
  for (const SoftCollider& soft : colliders_) {
    if (!must_be_clear(scene_, materials_, soft.index(), object)) continue;
    const Standard standard = object_at(scene_, object).position == given_positions_[object]
                                  ? Standard::AsGiven
                                  : Standard::WithRoom;
    const std::optional<Vec3> push =
        soft.push_on(placed(scene_, object), least_gap_to(soft, standard), Pinned::Included);
    if (!push) continue;
    const std::optional<Vec3> shift = search_for_room(scene_, *push, [&](const Vec3& wanted) {
      return is_clear(object, wanted) ? std::optional(wanted) : std::nullopt;
    });
    if (!shift)
      throw InputError(at_pointer(object_pointer(scene_, object)), Problem::NoRoom,
                       fmt::format("overlaps {}, and there is no room to move it clear",
                                   soft_pointer(scene_, soft.index())),
                       "move it, make it smaller, or make /box/size larger");
    return Overlap{soft.index(), *shift};
  }
  return std::nullopt;
}

}  // namespace carom
