#include "core/sim/rules/actions.hpp"

#include <fmt/format.h>

#include "core/base/math.hpp"
#include "core/base/rotation.hpp"
#include "core/base/words.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/fragment.hpp"
#include "core/scene/ids.hpp"
#include "core/scene/queries.hpp"
#include "core/scene/rule_queries.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/analysis/observable.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"

namespace carom {
namespace {

constexpr int kPlacingTries = 40;
/// Pieces begin this share further apart than touching.
constexpr double kPieceGap = 0.02;

/// Between the bounding sphere of an object, if it were at a place, and the nearest other.
double room_at(const Scene& scene, std::size_t object, const Vec3& place) {
  double room = kInfinity;
  for (std::size_t i = 0; i < object_count(scene); ++i)
    if (const Sphere other = bounding_sphere(scene, i);
        i != object && is_present(scene, i) && !passes_through(object_at(scene, i), scene))
      room = std::min(room, length(wrapped(scene.box, other.centre - place)) - other.radius);
  return room - bounding_sphere(scene, object).radius;
}

/// Of an object about its own centre, if it had a spin in rad/s.
Vec3 spin_momentum(const Scene& scene, std::size_t object, const Vec3& spin) {
  const Inertia inertia = inertia_of(scene, object);
  return is_dynamic(scene, object) && inertia.can_turn()
             ? inertia.angular_momentum_from(spin, orientation_of(object_at(scene, object)))
             : Vec3(0);
}

/// Adds to some pieces the one rigid rotation about their centre of mass that brings their angular
/// momentum to a total. Pieces in a row that cannot turn carry none about that row.
void turn_together(Scene& scene, const ObjectRefs& pieces, const Vec3& centre, Vec3 wanted) {
  constexpr double kLeastMoment = 1e-12;  // of the sum of the three
  Mat3 moments(0);
  for (const ObjectRef id : pieces) {
    const std::size_t i = index_of(scene, id);
    const Object& piece = object_at(scene, i);
    const Vec3 arm = wrapped(scene.box, piece.position - centre);
    wanted -= spin_momentum(scene, i, piece.spin * kDegree);
    for (int axis = 0; axis < 3; ++axis)
      moments[axis] += spin_momentum(scene, i, axis_vector(axis)) +
                       piece.mass * cross(arm, cross(axis_vector(axis), arm));
  }
  const double trace = moments[0][0] + moments[1][1] + moments[2][2];
  if (trace == 0) return;
  const Vec3 spin = inverse(moments / trace + Mat3(kLeastMoment)) * wanted / trace;
  for (const ObjectRef id : pieces) {
    const std::size_t i = index_of(scene, id);
    Object& piece = edit_object(scene, i);
    piece.velocity += cross(spin, wrapped(scene.box, piece.position - centre));
    if (inertia_of(scene, i).can_turn()) piece.spin += spin / kDegree;
  }
}

}  // namespace

double RuleEdit::value_of(const FormulaText& formula, const std::string& pointer,
                          const Occasion& occasion) const {
  if (const std::optional<double> number = parse_number(formula.text)) return *number;
  return Observable(formula.text, before_, pointer,
                    occasion.parties.empty() ? Observable::Context() : impact_context())(
      frame_, occasion.closing);
}

void RuleEdit::carry_out(const ActionList& actions, const std::string& pointer,
                         const Occasion& occasion) {
  for (std::size_t i = 0; i < actions.size(); ++i)
    std::visit([&](const auto& action) { perform(action, child_pointer(pointer, i), occasion); },
               actions[i]);
}

/// If it names a party to the impact, only that.
ObjectRefs RuleEdit::chosen(const Selector& selector, const Occasion& occasion) const {
  ObjectRefs parties = occasion.parties.empty() ? ObjectRefs() : objects_named(before_, selector);
  std::erase_if(parties,
                [&](ObjectRef id) { return std::ranges::count(occasion.parties, id) == 0; });
  if (parties.empty()) return objects_named(frame_.scene, selector);
  std::erase_if(parties, [&](ObjectRef id) { return !object_with(frame_.scene, id); });
  return parties;
}

void RuleEdit::make_room(double count, const std::string& pointer) const {
  for (std::size_t i = 0; i < object_count(frame_.scene); ++i)
    count += object_at(frame_.scene, i).made ? 1 : 0;
  if (count > kMaxMadeObjects)
    throw InputError(
        at_pointer(pointer), Problem::Limit,
        fmt::format("this would take the objects that actions have made past the limit of {}",
                    with_commas(kMaxMadeObjects)),
        "give the prototype a lifetime, or the rule a condition");
}

std::size_t RuleEdit::copy_of(const std::string& prototype, double tumble, Random& random) {
  Scene& scene = edit();
  const Prototype& model = *prototype_named(scene, prototype);
  const auto* ball = std::get_if<PrototypeOf<Ball>>(&model);
  Object& object = ball != nullptr
                       ? static_cast<Object&>(scene.balls.edit().emplace_back(*ball))
                       : scene.bodies.edit().emplace_back(std::get<PrototypeOf<Body>>(model));
  object.id = take_ids(scene, 1);
  object.name.clear();
  object.made = Provenance{prototype, scene.time};
  if (tumble > 0) {
    object.rotation = random.within({180, 90, 180});
    object.spin += random.within(scene.planar ? Vec3(0, 0, tumble) : Vec3(tumble));
  }
  may_overlap_ = may_overlap_ || !passes_through(object, scene);
  index_ids(scene);
  return index_of(scene, object.id);
}

void RuleEdit::add_one(const AddAction& action, const Object& source) {
  Scene& scene = edit();
  Random random = draw_from(scene);
  const std::size_t index = copy_of(action.prototype, action.tumble, random);
  Object& object = edit_object(scene, index);
  const Quat turn = orientation_of(source);
  const Vec3 centre = source.position + turn * object.position;
  Vec3 way;
  double best = -kInfinity;
  for (int tries = 0; tries < kPlacingTries && best < action.clearance; ++tries) {
    way = random.direction(scene.planar);
    const Vec3 place = wrapped(scene.box, centre + random.uniform(action.distance) * way);
    if (const double room = action.clearance > 0 ? room_at(scene, index, place) : 0; room > best)
      std::tie(best, object.position) = std::pair(room, place);
  }
  if (action.from.empty()) way = random.direction(scene.planar);
  object.velocity =
      velocity_of(source) + turn * object.velocity + random.uniform(action.speed) * way;
  if (source.rotation != Vec3(0)) object.rotation = to_angles(turn * orientation_of(object));
}

void RuleEdit::perform(const AddAction& action, const std::string& pointer,
                       const Occasion& occasion) {
  const double count = std::round(value_of(action.count, pointer + "/count", occasion));
  std::vector<Object> sources(action.from.empty() ? 1 : 0);
  for (const ObjectRef id : chosen(action.from, occasion))
    sources.push_back(object_at(scene(), index_of(scene(), id)));
  if (!(count > 0) || sources.empty()) return;
  make_room(count * static_cast<double>(sources.size()), pointer);
  for (const Object& source : sources)
    for (int i = 0; i < count; ++i) add_one(action, source);
}

void RuleEdit::perform(const RemoveAction& action, const std::string& /*pointer*/,
                       const Occasion& occasion) {
  if (const ObjectRefs ids = chosen(action.target, occasion); !ids.empty())
    erase_objects(ids, edit());
}

// The pieces stand in a ring, and their changes of velocity are shifted so as to add up to nothing.
void RuleEdit::split_one(const SplitAction& action, const Object& whole,
                         const Vec3& angular_momentum) {
  Scene& scene = edit();
  Random random = draw_from(scene);
  const Vec3 first = random.direction(scene.planar);
  const Vec3 second = scene.planar ? cross(Vec3(0, 0, 1), first) : perpendicular(first);
  const double count = action.pieces;
  ObjectRefs pieces;
  Vec3 mean_velocity;
  for (int i = 0; i < action.pieces; ++i) {
    const std::size_t index = copy_of(action.prototype, action.tumble, random);
    const double ring =
        count > 1 ? (1 + kPieceGap) * bounding_sphere(scene, index).radius / math::sin(kPi / count)
                  : 0;
    const Vec3 way =
        math::cos(2 * kPi * i / count) * first + math::sin(2 * kPi * i / count) * second;
    Object& piece = edit_object(scene, index);
    piece.mass = whole.mass / count;
    piece.position = wrapped(scene.box, whole.position + ring * way);
    piece.velocity = random.uniform(action.speed) * way;
    mean_velocity += piece.velocity / count;
    pieces.push_back(piece.id);
  }
  for (const ObjectRef id : pieces)
    edit_object(scene, index_of(scene, id)).velocity += velocity_of(whole) - mean_velocity;
  if (action.keeps_spin) turn_together(scene, pieces, whole.position, angular_momentum);
}

void RuleEdit::perform(const SplitAction& action, const std::string& pointer,
                       const Occasion& occasion) {
  for (const ObjectRef id : chosen(action.target, occasion)) {
    const Object whole = object_at(scene(), index_of(scene(), id));
    const Vec3 angular_momentum =
        spin_momentum(scene(), index_of(scene(), id), whole.spin * kDegree);
    erase_objects({id}, edit());
    make_room(action.pieces, pointer);
    split_one(action, whole, angular_momentum);
  }
}

void RuleEdit::perform(const SetAction& action, const std::string& pointer,
                       const Occasion& occasion) {
  const double value = value_of(action.to, pointer + "/to", occasion);
  if (!(std::abs(value) <= 1e60))
    throw InputError(at_pointer(pointer + "/to"), Problem::Value,
                     "its formula gives NaN, or a number past 1e60",
                     "keep it from dividing by zero, and from reading what has been removed");
  std::ranges::find(edit().counters.edit(), action.counter, &Counter::name)->value = value;
}

Scene RuleEdit::finish() {
  Warnings unseen;
  if (may_overlap_) settle(frame_.scene, unseen);
  return frame_.scene;
}

Scene set_up(Scene scene) {
  if (scene.setup.empty()) return scene;
  const ActionList actions = std::exchange(scene.setup, {});
  RuleEdit edit({scene, totals_of(scene)});
  edit.carry_out(actions, "/setup");
  return edit.finish();
}

}  // namespace carom
