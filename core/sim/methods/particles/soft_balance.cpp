// An object that is lighter than the vertices round it just rattles between them in a sweep, and
// passes on little of their load. So its loaded contacts are also solved together, as if they all
// held. A row j of mass m then needs the impulse m·(miss + j·ΔV), where the object's change of
// velocity solves  ΔV = −W·(b + K·ΔV).  W is its mobility, K = Σ m·j·jᵀ and b = Σ m·miss·j.

#include "core/base/band_matrix.hpp"
#include "core/sim/dynamics/constraint_row.hpp"
#include "core/sim/methods/particles/soft_solver.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kFreedoms = 6;
constexpr double kDependentShare = 1e-10;

using Six = std::array<double, kFreedoms>;

Six six_of(const Vec3& linear, const Vec3& angular) {
  return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

double inner(const Six& a, const Six& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Six response_of(const Obstacle& obstacle, const Six& impulse) {
  const auto& [x, y, z, about_x, about_y, about_z] = impulse;
  const Twist change = obstacle.response_to({x, y, z}, {about_x, about_y, about_z});
  return six_of(change.linear, change.angular);
}

/// A contact, with the directions in which it is taken to hold: its normal, and then its tangents.
struct Held {
  SoftContact* contact;
  std::array<Vec3, 3> directions;
  std::size_t count;
  double mass;
  Vec3 miss;  ///< m/s

  std::span<const Vec3> rows() const { return std::span(directions).first(count); }
  Six jacobian(const Vec3& row) const { return six_of(row, cross(contact->arm, row)); }
  Vec3 impulse_for(const Six& change) const {
    Vec3 sum;
    for (const Vec3& row : rows())
      sum += mass * (dot(miss, row) + inner(jacobian(row), change)) * row;
    return sum;
  }
  /// Gives up any rows that would pull, or pass the limit of friction. Returns whether it did.
  bool let_go(const Six& change) {
    if (contact->is_pin || count == 0) return false;
    const Vec3 total = contact->impulse + impulse_for(change);
    const double pressing = dot(total, contact->normal);
    const bool slips =
        count > 1 && length(across(total, contact->normal)) > contact->friction * pressing;
    if (pressing >= 0 && !slips) return false;
    count = count > 1 ? 1 : 0;
    return true;
  }
};

/// Multiplying by K makes the equations symmetric.
Six velocity_change(const Obstacle& obstacle, std::span<const Held> held) {
  std::array<Six, kFreedoms> k{};
  Six b{};
  for (const Held& each : held)
    for (const Vec3& row : each.rows()) {
      const Six jacobian = each.jacobian(row);
      for (std::uint32_t i = 0; i < kFreedoms; ++i) {
        b[i] += each.mass * dot(each.miss, row) * jacobian[i];
        for (std::uint32_t j = 0; j < kFreedoms; ++j)
          k[i][j] += each.mass * jacobian[i] * jacobian[j];
      }
    }
  BandMatrix matrix;
  matrix.lay_out(std::array<std::uint32_t, kFreedoms>{});
  matrix.clear();
  Six change{};
  for (std::uint32_t i = 0; i < kFreedoms; ++i) {
    const Six response = response_of(obstacle, k[i]);
    change[i] = -inner(response, b);
    for (std::uint32_t j = i; j < kFreedoms; ++j)
      matrix.column(i)[j - i] = k[i][j] + inner(response, k[j]);
  }
  matrix.factor(kDependentShare);
  matrix.solve(change);
  return change;
}

}  // namespace

void SoftSolver::balance(const Obstacle& obstacle, std::span<SoftContact* const> loaded) {
  // Contacts that have a vertex in common split its mass, so that together they do not overshoot.
  sharers_.assign(soft_->after.size(), 0);
  for (const SoftContact* contact : loaded)
    for (std::uint32_t i = 0; i < contact->count; ++i)
      sharers_[contact->vertices[i]] += contact->weights[i];
  std::vector<Held> held;
  for (SoftContact* each : loaded) {
    const SoftContact& contact = *each;
    double inverse = 0;
    for (std::uint32_t i = 0; i < contact.count; ++i)
      inverse += contact.weights[i] * sharers_[contact.vertices[i]] *
                 soft_->inverse_masses[contact.vertices[i]];
    if (inverse == 0) continue;
    const Vec3 normal = contact.is_pin ? Vec3(0, 1, 0) : contact.normal;
    const Vec3 miss =
        (contact.is_pin ? contact.normal : contact.least_opening * normal) - velocity_of(contact);
    const auto [first, second] = tangents_of<double>(normal);
    const Vec3& free = soft_->freedom;
    held.push_back({each,
                    {free * normal, free * first, free * second},
                    contact.memory.is_sliding ? 1U : 3U,
                    1 / inverse,
                    miss});
  }
  Six change{};
  for (bool has_let_go = true; std::exchange(has_let_go, false);) {
    change = velocity_change(obstacle, held);
    for (Held& each : held) has_let_go |= each.let_go(change);
  }
  ++clock_;
  for (const Held& each : held) apply(*each.contact, each.impulse_for(change));
}

bool SoftSolver::balance_light_obstacles() {
  std::vector<std::vector<SoftContact*>> loaded(obstacles_.size());
  std::vector<double> shares(obstacles_.size());
  for (SoftContact& contact : std::span(contacts).first(first_pair))
    if (contact.obstacle_share > 0 && !obstacles_[contact.obstacle].may_let_go &&
        contact.impulse != Vec3(0) && !contact.is_bridged) {
      loaded[contact.obstacle].push_back(&contact);
      shares[contact.obstacle] += contact.obstacle_share;
    }
  for (std::size_t i = 0; i < obstacles_.size(); ++i)
    if (shares[i] > 1) balance(obstacles_[i], loaded[i]);
  return std::ranges::any_of(shares, [](double share) { return share > 1; });
}

}  // namespace carom
