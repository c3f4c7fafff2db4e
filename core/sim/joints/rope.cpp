// A strand leaves one wheel at P and meets the next at Q, where their unit spokes e are square to
// d = Q − P. With θ the angle of each spoke in its own wheel, the rope that the strand needs is
//   N = |d| + r_P·θ_P − r_Q·θ_Q
// Add w_P·(e_P·d) + w_Q·(e_Q·d), which is zero, and choose the weights w so that the sum does not
// change with either θ. Its Jacobian can then be taken with P and Q fixed in their wheels:
//   Ṅ = f·(v_Q − v_P) + Σ w·ω·(e × d)        f = d/|d| + w_P·e_P + w_Q·e_Q
// Its bias can be taken with each θ changing steadily. Both weights are 0 while the strand lies in
// the planes of its wheels.

#include "core/sim/joints/rope.hpp"

#include "core/base/math.hpp"

namespace carom {
namespace {

/// A station stops this share of the rope short of the next, where its direction would be lost.
constexpr double kPulleyClearance = 0.02;
/// Slack and changes of length below this share of the rope are rounding, and are not written.
constexpr double kLeastSlack = 1e-9;

/// A spoke of a wheel that also slides round it, at a steady rate.
MovingVector sliding_spoke(const RigidBody& wheel, const Vec3& axis, const Vec3& spoke,
                           double rate) {
  const Vec3 spin = wheel.spin + rate * axis;
  const Vec3 velocity = cross(spin, spoke);
  return {spoke, velocity, cross(spin, velocity) + rate * cross(cross(wheel.spin, axis), spoke)};
}

/// N without its angles. `centres` runs from one wheel's centre to the other's.
JointRow strand_row(const JointState& wheels, const AnchorSpan& centres,
                    const std::array<Sheave, 2>& sheaves, const Strand& strand) {
  const Vec3& d = strand.span;
  const Vec3 u = unit_or(d, Vec3(0));
  const auto& e = strand.spokes;
  const Vec2 radii(-sheaves[0].radius, sheaves[1].radius);  // d = centres + Σ radius·e
  Vec3 material = centres.rate;
  for (const int i : {0, 1}) material += radii[i] * cross(wheels.ends[i]->spin, e[i]);

  // How e·d changes with each θ and with time, and how N does with each θ.
  glm::dmat2 tangency(1);
  Vec2 drift;
  Vec2 excess;
  for (const int i : {0, 1}) {
    if (radii[i] == 0) continue;
    const Vec3 tangent = cross(sheaves[i].axis, e[i]);
    tangency[i][i] = dot(tangent, d);
    tangency[i][1 - i] = radii[i] * dot(e[1 - i], tangent);
    drift[i] = dot(cross(wheels.ends[i]->spin, e[i]), d) + dot(e[i], material);
    excess[i] = radii[i] * (dot(u, tangent) - 1);
  }
  const glm::dmat2 inverted = strand.exists ? inverse(tangency) : glm::dmat2(0);
  const Vec2 slides = inverted * -drift;
  const Vec2 weights = -excess * inverted;

  std::array<MovingVector, 2> spokes;
  MovingVector span{d, centres.rate, centres.bias};
  for (const int i : {0, 1}) {
    spokes[i] = sliding_spoke(*wheels.ends[i], sheaves[i].axis, e[i], slides[i]);
    span.rate += radii[i] * spokes[i].rate;
    span.bias += radii[i] * spokes[i].bias;
  }
  const Vec3 f = u + weights[0] * e[0] + weights[1] * e[1];
  JointRow row{{-f, f}, {}, length(d), dot(f, span.bias)};
  if (row.value > 0) row.bias += squared(across(span.rate, u)) / row.value;
  for (const int i : {0, 1}) {
    row.angular[i] = cross(centres.arms[i] + sheaves[i].radius * e[i], row.linear[i]) +
                     weights[i] * cross(e[i], d);
    row.bias += weights[i] * (dot(spokes[i].bias, d) + 2 * dot(spokes[i].rate, span.rate));
  }
  return row;
}

}  // namespace

JointLaw<RopeJoint>::JointLaw(const RopeJoint& rope, const JointState& joint,
                              const JointSource& source)
    : SpanAnchors(rope, joint) {
  const std::vector<RopeStation> placed = stations_of(rope, source.scene);
  for (const RopeStation& each : placed) {
    const Pose& pose = joint.whole->body(joint.whole->slot_of(each.object)).pose;
    const Vec3 axis = each.axis * pose.axes;
    stations_.push_back(
        {{{joint.nearest(each.centre - pose.position) * pose.axes, axis, each.radius}, each.object},
         perpendicular(axis)});
  }
  double spare = *rope.length - taut_length(placed);
  double needed = 0;
  for (std::size_t i = 1; i < stations_.size(); ++i) {
    Station& own = stations_[i];
    const double radii = own.radius + stations_[i - 1].radius;
    if (own.object != stations_[i - 1].object && (stations_.size() > 2 || radii > 0))
      own.clearance = std::min(radii + kPulleyClearance * *rope.length,
                               distance(placed[i].centre, placed[i - 1].centre));
    const Need need = need_of(joint, i);
    own.angles = need.angles;
    needed += need.row.value;
    if (!ends_piece(i)) continue;
    const double slack = i + 1 < stations_.size() ? rope.over[i - 1].slack : spare;
    spare -= slack;
    own.piece_length = std::exchange(needed, 0) + slack;
  }
}

JointState JointLaw<RopeJoint>::ends_of_strand(const JointState& joint, std::size_t to) const {
  const MechanismState& whole = *joint.whole;
  return {{&whole.body(whole.slot_of(stations_[to - 1].object)),
           &whole.body(whole.slot_of(stations_[to].object))},
          joint.period};
}

JointLaw<RopeJoint>::Need JointLaw<RopeJoint>::need_of(const JointState& joint,
                                                       std::size_t to) const {
  const JointState wheels = ends_of_strand(joint, to);
  const std::array own{&stations_[to - 1], &stations_[to]};
  const AnchorSpan centres(wheels, {own[0]->centre, own[1]->centre});
  if (own[0]->radius == 0 && own[1]->radius == 0) return {distance_row(centres, 0)};
  const std::array<Sheave, 2> sheaves{
      {{{}, wheels.ends[0]->pose.axes * own[0]->axis, own[0]->radius},
       {centres.value, wheels.ends[1]->pose.axes * own[1]->axis, own[1]->radius}}};
  const Strand strand(sheaves[0], sheaves[1]);
  Need need{strand_row(wheels, centres, sheaves, strand)};
  for (const std::size_t i : {0, 1}) {
    if (own[i]->radius == 0) continue;
    const Vec3 spoke = strand.spokes[i] * wheels.ends[i]->pose.axes;
    const double last = stations_[to].angles[i];
    const double angle =
        math::atan2(dot(cross(own[i]->spoke, spoke), own[i]->axis), dot(own[i]->spoke, spoke));
    need.angles[i] = last + std::remainder(angle - last, 2 * kPi);
    need.row.value += (i == 0 ? 1 : -1) * own[i]->radius * need.angles[i];
  }
  return need;
}

void JointLaw<RopeJoint>::note_pose(const JointState& joint) {
  for (std::size_t i = 1; i < stations_.size(); ++i)
    if (stations_[i - 1].radius + stations_[i].radius > 0)
      stations_[i].angles = need_of(joint, i).angles;
}

void JointLaw<RopeJoint>::add_rows(const JointState& joint, const JointRows& rows) const {
  const auto slots_for = [&](std::size_t to) {
    return std::array{joint.whole->slot_of(stations_[to - 1].object),
                      joint.whole->slot_of(stations_[to].object)};
  };
  const Row empty{.kind = Row::Kind::Stop, .size = joint.size};
  Row piece = empty;
  for (std::size_t i = 1; i < stations_.size(); ++i) {
    const JointRow need = need_of(joint, i).row;
    piece.value -= need.value;
    piece.bias -= need.bias;
    for (const std::size_t end : {0, 1})
      rows.rows.add_term({slots_for(i)[end], -need.linear[end], -need.angular[end]});
    if (!ends_piece(i)) continue;
    piece.value += stations_[i].piece_length;
    rows.rows.finish(std::exchange(piece, empty));
  }
  for (std::size_t i = 1; i < stations_.size(); ++i)
    if (stations_[i].clearance > 0)
      JointRows{rows.rows, slots_for(i), joint.size}.add_stop(
          distance_row({ends_of_strand(joint, i), {stations_[i - 1].centre, stations_[i].centre}},
                       stations_[i].clearance));
}

void JointLaw<RopeJoint>::write_to(RopeJoint& rope, const JointState& joint) const {
  SpanAnchors::write_to(rope, joint);
  if (std::ranges::none_of(stations_, [](const Station& each) { return each.radius > 0; })) return;
  std::vector<RopeStation> placed;
  double spare = 0;
  double needed = 0;
  for (std::size_t i = 0; i < stations_.size(); ++i) {
    const Station& own = stations_[i];
    const Pose& pose = joint.whole->body(joint.whole->slot_of(own.object)).pose;
    const Vec3 last = i > 0 ? placed.back().centre : Vec3(0);
    placed.push_back({{last + joint.nearest(pose.to_world(own.centre) - last), pose.axes * own.axis,
                       own.radius}});
    if (i > 0) needed += need_of(joint, i).row.value;
    if (!ends_piece(i)) continue;
    double slack = own.piece_length - std::exchange(needed, 0);
    slack = slack > kLeastSlack * *rope.length ? slack : 0;
    spare += slack;
    if (i > 0 && i + 1 < stations_.size())
      std::tie(rope.over.edit()[i - 1].axis, rope.over.edit()[i - 1].slack) =
          std::tie(placed.back().axis, slack);
    else if (std::optional<Drum>& drum = rope.wound[i == 0 ? 0 : 1])
      drum->axis = placed.back().axis;
  }
  const double whole = taut_length(placed) + spare;
  if (rope.wound[0] || rope.wound[1] || std::abs(whole - *rope.length) > kLeastSlack * whole)
    rope.length = whole;
}

}  // namespace carom
