#include "core/sim/methods/particles/soft_bridges.hpp"

#include "core/sim/methods/particles/constants.hpp"

namespace carom {
namespace {

/// A support bears a push if the cosine between them is below this.
constexpr double kOpposed = -0.8;
constexpr std::uint32_t kMostLayers = 16;

/// The number of vertices on the first side of a contact between soft bodies.
std::uint32_t first_side_of(const SoftContact& contact) {
  return contact.weights[1] > 0 ? 2 : 1;
}

}  // namespace

void SoftBridges::begin(SoftState& soft, std::span<Obstacle> obstacles) {
  std::tie(soft_, obstacles_) = std::pair(&soft, obstacles);
  bridges_.clear();
  terms_.clear();
}

/// What bears one of a contact's vertices from the other side, or null.
const SoftBridges::Support* SoftBridges::support_under(const SoftContact& contact,
                                                       std::uint32_t corner) const {
  const double weight = contact.weights[corner];
  for (const Support& each : supports_[contact.vertices[corner]])
    if (weight * dot(each.normal, contact.normal) < kOpposed * std::abs(weight)) return &each;
  return nullptr;
}

/// What a contact gives its other side, if all the vertices of this one are borne by one obstacle.
std::optional<SoftBridges::Support> SoftBridges::support_of(const SoftContact& contact,
                                                            const Side& side) const {
  Support found{.least_opening = contact.least_opening};
  for (std::uint32_t i = side.first; i < side.end; ++i) {
    if (contact.weights[i] == 0) continue;
    const Support* below = support_under(contact, i);
    if (below == nullptr || (found.base != SoftContact::kNone && found.base != below->base))
      return std::nullopt;
    found.base = below->base;
    found.layer = std::max(found.layer, below->layer + 1);
    found.least_opening += std::abs(contact.weights[i]) * below->least_opening;
    found.normal += std::abs(contact.weights[i]) * below->normal;
  }
  if (found.base == SoftContact::kNone || found.layer >= kMostLayers) return std::nullopt;
  found.normal = normalize(found.normal);
  return found;
}

/// The one that leaves the least room is kept. Returns whether that is the new one.
bool SoftBridges::offer(std::uint32_t vertex, const Support& offered) {
  auto& [first, second] = supports_[vertex];
  Support& known = dot(first.normal, offered.normal) >= 0 ? first : second;
  const bool is_better =
      known.contact == SoftContact::kNone || offered.least_opening > known.least_opening;
  if (is_better) known = offered;
  return is_better;
}

void SoftBridges::find_supports(std::span<const SoftContact> contacts) {
  supports_.assign(soft_->after.size(), {});
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    const SoftContact& each = contacts[i];
    const std::optional<Sides> sides = sides_of(each);
    if (each.count == 1 && !each.is_pin)
      offer(each.vertices[0], {i, each.obstacle, 0, each.least_opening, each.normal});
    else if (each.obstacle == SoftContact::kNone && sides && sides->light.end == 1)
      offer(each.vertices[0], {i, kSoftBase, 0, each.least_opening, each.normal});
  }
  bool has_changed = true;
  for (std::uint32_t round = 0; round < kMostLayers && std::exchange(has_changed, false); ++round)
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
      const SoftContact& each = contacts[i];
      if (each.obstacle != SoftContact::kNone || first_side_of(each) > 1 || sides_of(each))
        continue;
      if (std::optional<Support> found = support_of(each, {1, each.count})) {
        found->contact = i;
        has_changed |= offer(each.vertices[0], *found);
      }
    }
}

/// Nothing, unless it is with a moving object or between vertices that differ greatly in mass.
std::optional<SoftBridges::Sides> SoftBridges::sides_of(const SoftContact& contact) const {
  constexpr double kMassRatio = 10;
  if (contact.obstacle != SoftContact::kNone)
    return !contact.is_pin && obstacles_[contact.obstacle].inverse_mass > 0
               ? std::optional(Sides{.light = {0, contact.count}})
               : std::nullopt;
  const double first = soft_->inverse_masses[contact.vertices.front()];
  const double last = soft_->inverse_masses[contact.vertices.back()];
  const std::array sides{Side{0, first_side_of(contact)},
                         Side{first_side_of(contact), contact.count}};
  if (last > 0 && first > kMassRatio * last) return Sides{.light = sides[0], .heavy = sides[1]};
  if (first > 0 && last > kMassRatio * first) return Sides{.light = sides[1], .heavy = sides[0]};
  return std::nullopt;
}

void SoftBridges::add_term(const Bridge& bridge, const Term& term) {
  const auto same = std::ranges::find(terms_.begin() + bridge.first_term, terms_.end(), term.vertex,
                                      &Term::vertex);
  (same != terms_.end() ? *same : terms_.emplace_back(Term{term.vertex})).weight += term.weight;
}

/// Follows a side's supports down to the vertices of a soft base. Their weights add up to all of
/// `weight`, which keeps momentum.
void SoftBridges::add_base_terms(const Bridge& bridge, std::span<const SoftContact> contacts,
                                 const SoftContact& contact, const Side& side, double weight,
                                 std::uint32_t layer) {
  for (std::uint32_t i = side.first; i < side.end; ++i) {
    const double share = weight * std::abs(contact.weights[i]);
    if (share == 0) continue;
    const Support* below = layer > 0 ? support_under(contact, i) : nullptr;
    if (below == nullptr || below->base != kSoftBase)
      add_term(bridge, {contact.vertices[i], -share});
    else
      add_base_terms(bridge, contacts, contacts[below->contact], {1, 4}, share,
                     std::min(below->layer, layer - 1));
  }
}

// It stops the heavy things a little before the layers would, so those never bear the load.
void SoftBridges::add_bridge(Bridge bridge, const Side& heavy,
                             std::span<const SoftContact> contacts) {
  const SoftContact& contact = contacts[bridge.contact];
  const Vec3& normal = bridge.under.normal;
  double& least = bridge.under.least_opening;
  least = std::min(least + particles::kBridgeSlack * soft_->spacing / soft_->horizon,
                   std::max(least, 0.0));
  bridge.first_term = static_cast<std::uint32_t>(terms_.size());
  Vec3 point;
  for (std::uint32_t i = heavy.first; i < heavy.end; ++i) {
    point += std::abs(contact.weights[i]) * soft_->positions[contact.vertices[i]];
    add_term(bridge, {contact.vertices[i], std::abs(contact.weights[i])});
  }
  double inverse = 0;
  if (contact.obstacle != SoftContact::kNone) {
    point = obstacles_[contact.obstacle].place.pose.position + contact.arm;
    inverse = obstacles_[contact.obstacle].inverse_mass_along(contact.arm, normal);
  }
  if (bridge.under.base == kSoftBase) {
    add_base_terms(bridge, contacts, contact, bridge.light, 1, bridge.under.layer);
  } else {
    const Obstacle& base = obstacles_[bridge.under.base];
    bridge.base_arm = point - base.place.pose.position;
    inverse += base.inverse_mass_along(bridge.base_arm, normal);
  }
  bridge.term_count = static_cast<std::uint32_t>(terms_.size()) - bridge.first_term;
  for (const auto& [vertex, weight] : terms_of(bridge))
    inverse += squared(weight) * soft_->inverse_masses[vertex];
  bridge.mass = inverse > 0 ? 1 / inverse : 0;
  apply(bridges_.emplace_back(bridge), contact, soft_->seconds * contact.memory.bridged_force);
}

void SoftBridges::apply(Bridge& bridge, const SoftContact& contact, double impulse) {
  const Vec3 push = impulse * bridge.under.normal;
  bridge.impulse += impulse;
  for (const auto& [vertex, weight] : terms_of(bridge))
    soft_->after[vertex] += weight * soft_->inverse_masses[vertex] * soft_->freedom * push;
  if (contact.obstacle != SoftContact::kNone) obstacles_[contact.obstacle].push(contact.arm, push);
  if (bridge.under.base != kSoftBase) obstacles_[bridge.under.base].push(bridge.base_arm, -push);
}

double SoftBridges::opening_of(const Bridge& bridge, const SoftContact& contact,
                               bool is_at_start) const {
  const auto twist_of = [&](std::uint32_t slot) {
    return is_at_start ? obstacles_[slot].first : obstacles_[slot].last;
  };
  Vec3 velocity;
  for (const auto& [vertex, weight] : terms_of(bridge))
    velocity += weight * (is_at_start ? soft_->before : soft_->after)[vertex];
  if (contact.obstacle != SoftContact::kNone)
    velocity += twist_of(contact.obstacle).at(contact.arm);
  if (bridge.under.base != kSoftBase) velocity -= twist_of(bridge.under.base).at(bridge.base_arm);
  return dot(velocity, bridge.under.normal);
}

bool SoftBridges::sweep(std::span<const SoftContact> contacts, double tolerance) {
  bool has_changed = false;
  for (Bridge& bridge : bridges_) {
    const SoftContact& contact = contacts[bridge.contact];
    const double change =
        std::max(bridge.mass * (bridge.under.least_opening - opening_of(bridge, contact, false)),
                 -bridge.impulse);
    apply(bridge, contact, change);
    has_changed = has_changed || std::abs(change) > tolerance * bridge.mass;
  }
  return has_changed;
}

void SoftBridges::pass_loads(std::span<SoftContact> contacts) const {
  const auto pass_down = [&](const SoftContact& contact, const Side& side, double load) {
    for (std::uint32_t i = side.first; i < side.end; ++i)
      if (const Support* below = support_under(contact, i))
        contacts[below->contact].load += std::abs(contact.weights[i]) * load;
  };
  for (SoftContact& contact : contacts) contact.load = 0;
  std::uint32_t top = 0;
  for (const Bridge& bridge : bridges_) {
    pass_down(contacts[bridge.contact], bridge.light, bridge.impulse);
    top = std::max(top, bridge.under.layer - 1);
  }
  for (std::uint32_t layer = top; layer > 0; --layer)
    for (const std::array<Support, 2>& both : supports_)
      for (const Support& each : both)
        if (each.layer == layer)
          pass_down(contacts[each.contact], {1, 4}, contacts[each.contact].load);
  for (const Bridge& bridge : bridges_) contacts[bridge.contact].load += bridge.impulse;
}

void SoftBridges::build(std::span<SoftContact> contacts, double tolerance) {
  if (std::ranges::none_of(contacts,
                           [&](const SoftContact& each) { return sides_of(each).has_value(); }))
    return;
  find_supports(contacts);
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    const std::optional<Sides> sides =
        contacts[i].is_bridged ? std::nullopt : sides_of(contacts[i]);
    const std::optional<Support> under =
        sides ? support_of(contacts[i], sides->light) : std::nullopt;
    if (!under || under->base == contacts[i].obstacle) continue;
    contacts[i].is_bridged = true;
    add_bridge({i, sides->light, *under}, sides->heavy, contacts);
  }
  if (bridges_.empty()) return;
  for (int round = 0; round < particles::kBridgeSweeps && sweep(contacts, tolerance); ++round) {
  }
  pass_loads(contacts);
}

void SoftBridges::finish(std::span<SoftContact> contacts, SoftWork& work) {
  for (const Bridge& bridge : bridges_) {
    SoftContact& contact = contacts[bridge.contact];
    contact.memory.bridged_force = bridge.impulse / soft_->seconds;
    if (bridge.impulse == 0) continue;
    const Vec3 push = bridge.impulse * bridge.under.normal;
    if (bridge.under.base != kSoftBase)
      work.input += obstacles_[bridge.under.base].book(bridge.base_arm, -push, -push);
    if (contact.obstacle != SoftContact::kNone)
      obstacles_[contact.obstacle].book(contact.arm, push, push);
    if (contact.is_of_cloth && bridge.under.base != kSoftBase)
      work.dissipated -= bridge.impulse *
                         (opening_of(bridge, contact, true) + opening_of(bridge, contact, false)) /
                         2;
  }
}

}  // namespace carom
