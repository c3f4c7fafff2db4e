#include "core/sim/steps/constraints/sphere_contacts.hpp"

namespace carom {
namespace {

/// One end of four grips.
class Ends {
 public:
  [[gnu::always_inline]] Ends(std::span<Rigid> rigids,
                              const std::array<std::uint32_t, kLanes>& slots) {
    static_assert(offsetof(Rigid, inverse_inertia) == 7 * sizeof(double));
    for (std::size_t i = 0; i < kLanes; ++i) rows_[i] = &rigids[slots[i]].velocity.x;
    const auto pairs = [&](std::size_t column) __attribute__((always_inline)) {
      return lane_pairs({rows_[0], rows_[1], rows_[2], rows_[3]}, column);
    };
    velocity = {pairs(0)[0], pairs(0)[1], pairs(2)[0]};
    spin = {pairs(2)[1], pairs(4)[0], pairs(4)[1]};
    inverse_mass = pairs(6)[0];
    inverse_inertia = pairs(6)[1];
  }

  [[gnu::always_inline]] void strike(const LaneVec& impulse, const LaneVec& moment) const {
    const LaneVec v = velocity + inverse_mass * impulse;
    const LaneVec w = spin + inverse_inertia * moment;
    store_lane_pairs(rows_, 0, v.x, v.y);
    store_lane_pairs(rows_, 2, v.z, w.x);
    store_lane_pairs(rows_, 4, w.y, w.z);
  }

  LaneVec velocity;
  LaneVec spin;
  Lanes inverse_mass{};
  Lanes inverse_inertia{};

 private:
  std::array<double*, kLanes> rows_{};
};

/// Returns an impulse with its trend carried on, and brings that trend up to date.
[[gnu::always_inline]] inline Lanes carried(const Quad& total, Quad& step, const Quad& change,
                                            double carry) {
  const Lanes extra = carry * load_lanes(&step);
  store_lanes(&step, extra + load_lanes(&change));
  return load_lanes(&total) + extra;
}

/// Stores a new impulse and returns how it differs from the old.
[[gnu::always_inline]] inline Lanes renewed(Quad& total, Quad& change, const Lanes& old,
                                            const Lanes& fresh) {
  store_lanes(&total, fresh);
  store_lanes(&change, fresh - old);
  return fresh - old;
}

}  // namespace

void BallGrips::clear(std::size_t most_rigids) {
  batches_.clear();
  rolls_.clear();
  first_open_.assign(most_rigids, 0);
  first_with_room_ = 0;
}

void BallGrips::add(const Hold& hold, const Grip& grip, std::span<const Rigid> rigids,
                    const Vec2& radii) {
  const auto is_full = [&](std::uint32_t i) {
    return i < rolls_.size() && rolls_[i].count == kLanes;
  };
  while (is_full(first_with_room_)) ++first_with_room_;
  std::uint32_t index = std::max({first_with_room_, first_open_[hold.a], first_open_[hold.b]});
  while (is_full(index)) ++index;
  if (index == batches_.size()) {
    batches_.emplace_back();
    rolls_.emplace_back();
  }
  for (const std::uint32_t end : {hold.a, hold.b})
    if (rigids[end].inverse_mass > 0) first_open_[end] = index + 1;
  const std::size_t lane = rolls_[index].count++;
  rolls_[index].grips[lane] = hold.first;

  const Vec2 turns(rigids[hold.a].inverse_inertia[0].x, rigids[hold.b].inverse_inertia[0].x);
  Batch& batch = batches_[index];
  batch.a[lane] = hold.a;
  batch.b[lane] = hold.b;
  batch.normal.set(lane, grip.normal);
  batch.radius_a[lane] = radii.x;
  batch.radius_b[lane] = radii.y;
  batch.least_rate[lane] = grip.least_rate;
  batch.mass[lane] = grip.mass;
  batch.rub_mass[lane] =
      1 / (rigids[hold.a].inverse_mass + rigids[hold.b].inverse_mass + dot(turns, radii * radii));
  batch.twist_mass[lane] = 1 / (turns.x + turns.y);
  batch.friction[lane] = hold.friction;
  batch.twist_arm[lane] = hold.twist_arm;
  batch.total.push[lane] = grip.push;
  batch.total.twist[lane] = grip.twist;
  batch.total.rub.set(lane, grip.rub);
}

// Push, friction and twist do not affect each other's speeds, so one strike serves for all.
Round BallGrips::relax_all(std::span<Rigid> rigids, double carry) {
  const Lanes none{};
  Lanes size{};
  Lanes largest{};  // squared
  for (Batch& batch : batches_) {
    Impulses& total = batch.total;
    Impulses& step = batch.step;
    Impulses& change = batch.change;
    const Ends a(rigids, batch.a);
    const Ends b(rigids, batch.b);
    const LaneVec normal = batch.normal.load();
    const Lanes radius_a = load_lanes(&batch.radius_a);
    const Lanes radius_b = load_lanes(&batch.radius_b);
    const LaneVec relative = a.velocity - b.velocity;
    const Lanes opening = dot(relative, normal);

    const Lanes old_push = carried(total.push, step.push, change.push, carry);
    const Lanes new_push = lane_max(
        old_push + load_lanes(&batch.mass) * (load_lanes(&batch.least_rate) - opening), none);
    const Lanes push = renewed(total.push, change.push, old_push, new_push);
    const Lanes limit = load_lanes(&batch.friction) * new_push;

    const LaneVec extra = all_lanes(carry) * step.rub.load();
    step.rub.store(extra + change.rub.load());
    const LaneVec old_rub = total.rub.load() + extra;
    const LaneVec slip =
        relative - opening * normal + cross(normal, radius_a * a.spin + radius_b * b.spin);
    const LaneVec wanted = old_rub - load_lanes(&batch.rub_mass) * slip;
    const LaneVec new_rub =
        lane_min(limit / lane_sqrt(dot(wanted, wanted) + 1e-300), all_lanes(1)) * wanted;
    const LaneVec rub = new_rub - old_rub;
    total.rub.store(new_rub);
    change.rub.store(rub);

    const Lanes old_twist = carried(total.twist, step.twist, change.twist, carry);
    const Lanes most_twist = limit * load_lanes(&batch.twist_arm);
    const Lanes new_twist =
        old_twist - load_lanes(&batch.twist_mass) * dot(a.spin - b.spin, normal);
    const Lanes twist = renewed(total.twist, change.twist, old_twist,
                                lane_min(lane_max(new_twist, -most_twist), most_twist));

    const LaneVec impulse = push * normal + rub;
    const LaneVec lever = cross(rub, normal);
    a.strike(impulse, radius_a * lever + twist * normal);
    b.strike(LaneVec{} - impulse, radius_b * lever - twist * normal);
    const Lanes mobility = a.inverse_mass + b.inverse_mass;
    size += (push * push + dot(rub, rub)) * mobility;
    largest = lane_max(lane_max(push * push, dot(rub, rub)) * mobility * mobility, largest);
  }
  return {std::sqrt(std::max({largest[0], largest[1], largest[2], largest[3]})), lane_sum(size)};
}

CAROM_WIDE Round BallGrips::relax_all_wide(std::span<Rigid> rigids, double carry) {
  return relax_all(rigids, carry);
}

Round BallGrips::relax(std::span<Rigid> rigids, double carry) {
  return is_wide_ ? relax_all_wide(rigids, carry) : relax_all(rigids, carry);
}

void BallGrips::write_to(std::span<Grip> grips) const {
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    for (std::size_t lane = 0; lane < rolls_[i].count; ++lane) {
      Grip& grip = grips[rolls_[i].grips[lane]];
      grip.push = batches_[i].total.push[lane];
      grip.twist = batches_[i].total.twist[lane];
      grip.rub = batches_[i].total.rub[lane];
    }
  }
}

}  // namespace carom
