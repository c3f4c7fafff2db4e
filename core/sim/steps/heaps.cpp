// A heap takes in whatever it could meet before each step, and lets go of what has moved away.

#include "core/sim/dynamics/constants.hpp"
#include "core/sim/steps/island_traits.hpp"
#include "core/sim/steps/islands.hpp"

namespace carom {

namespace {

/// Whether any of some bodies has lately been struck.
bool is_bouncing(const StepState& state, std::span<const BodyIndex> bodies) {
  const double since = state.time() - kEventMemory * state.world.time_scale;
  return std::ranges::any_of(bodies, [&](BodyIndex body) {
    return std::ranges::any_of(state.pairs.of(body), [&](const Neighbour& each) {
      return state.pairs[each.pair].touched_at > since;
    });
  });
}

}  // namespace

IslandIndex Islands::create_heap(StepState& state, const Island& island) {
  const IslandIndex index = create({island.members}, Method::Stepped);
  for (const BodyIndex member : island.members)
    std::get<Stepped>(islands_[index].method).admit(state, member);
  return index;
}

/// Appends the members that have a neighbour outside the heap. It looks from whichever side has
/// fewer objects.
void Islands::find_border(const StepState& state, IslandIndex index,
                          std::vector<BodyIndex>& border) const {
  const std::vector<BodyIndex>& members = islands_[index].members;
  const auto is_outside = [&](const Neighbour& each) {
    return each.body < island_of_.size() && island_of_[each.body] != index;
  };
  if (2 * members.size() < island_of_.size()) {
    std::ranges::copy_if(members, std::back_inserter(border), [&](BodyIndex member) {
      return std::ranges::any_of(state.pairs.of(member), is_outside);
    });
    return;
  }
  const auto first = std::ssize(border);
  for (BodyIndex i = 0; i < island_of_.size(); ++i) {
    if (island_of_[i] == index) continue;
    for (const Neighbour& each : state.pairs.of(i))
      if (each.body < island_of_.size() && !is_outside(each)) border.push_back(each.body);
  }
  std::sort(border.begin() + first, border.end());
  border.erase(std::unique(border.begin() + first, border.end()), border.end());
}

void Islands::grow_heap(StepState& state, IslandIndex index) {
  std::vector<BodyIndex>& members = islands_[index].members;
  auto& heap = std::get<Stepped>(islands_[index].method);
  std::vector<BodyIndex> border;
  find_border(state, index, border);
  const auto known = std::ssize(border);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
  for (std::size_t next = 0; next < border.size(); ++next) {
    for (const Neighbour& each : state.pairs.of(border[next])) {
      if (each.body >= island_of_.size() || island_of_[each.body] == index ||
          !state.world.bodies[each.body].can_move ||
          !Stepped::may_meet(state, border[next], each, island_of_[each.body] == kNone,
                             work_.of<Stepped>()))
        continue;
      const std::size_t first = border.size();
      release(state, each.body, border);
      for (const BodyIndex joined : std::span(border).subspan(first)) {
        island_of_[joined] = index;
        heap.admit(state, joined);
      }
    }
  }
  std::sort(border.begin() + known, border.end());
  const auto joined = members.insert(members.end(), border.begin() + known, border.end());
  std::inplace_merge(members.begin(), joined, members.end());
}

/// The sets of its members that are near or tied to each other, the largest first.
std::vector<Island> Islands::parts_of_heap(const StepState& state, IslandIndex index) {
  const std::vector<BodyIndex>& members = islands_[index].members;
  work_.places.resize(island_of_.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) work_.places[members[i]] = i;
  DisjointSets sets(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    if (const std::optional<std::uint32_t> group = state.world.bodies[members[i]].group)
      sets.join(i, work_.places[(*state.world.groups)[*group].members[0]]);
    for (const Neighbour& each : state.pairs.of(members[i]))
      if (each.body < members[i] && island_of_[each.body] == index &&
          sets.root(i) != sets.root(work_.places[each.body]) && are_near(state, members[i], each))
        sets.join(work_.places[each.body], i);
  }
  std::vector<Island> parts(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i)
    parts[sets.root(i)].members.push_back(members[i]);
  std::erase_if(parts, [](const Island& part) { return part.members.empty(); });
  std::ranges::stable_sort(parts, std::greater(),
                           [](const Island& part) { return part.members.size(); });
  return parts;
}

/// Now and then, parts that are no longer near each other go their own ways. A small one stays
/// until it has stopped bouncing and sliding over itself, which are slow to follow exactly, and no
/// longer worth it. Returns whether any of it is left.
bool Islands::split_heap(StepState& state, IslandIndex index) {
  constexpr std::uint32_t kStepsPerSplit = 4;
  if (islands_[index].age % kStepsPerSplit != kStepsPerSplit - 1) return true;
  const std::vector<BodyIndex> members = islands_[index].members;
  std::vector<Island> parts = parts_of_heap(state, index);
  const auto is_large = [](const Island& part) {
    return choose_method({.bodies = part.members.size(), .last = Method::Stepped}) ==
           Method::Stepped;
  };
  const std::vector<bool> is_sliding =
      is_large(parts.back()) ? std::vector<bool>()
                             : std::get<Stepped>(islands_[index].method).find_sliding(state.world);
  const auto is_unsettled = [&](const Island& part) {
    return is_bouncing(state, part.members) ||
           std::ranges::any_of(part.members, [&](BodyIndex member) { return is_sliding[member]; });
  };
  std::vector<BodyIndex> kept;
  for (Island& part : parts)
    if (is_large(part) ? &part == parts.data() : is_unsettled(part))
      std::ranges::copy(std::exchange(part.members, {}), std::back_inserter(kept));
  if (kept.size() == members.size()) return true;
  std::ranges::sort(kept);
  const bool is_left = !kept.empty();
  std::vector<BodyIndex> leaving;
  std::ranges::set_difference(members, kept, std::back_inserter(leaving));
  if (is_left) std::get<Stepped>(islands_[index].method).publish(state, leaving);
  is_left ? void(islands_[index].members = kept) : dissolve(state, index, kept);
  for (const Island& part : parts) {
    if (is_large(part)) {
      const IslandIndex created = create_heap(state, part);
      islands_[created].plan = {state.now};
      work_.changes.islands.push_back(created);
      continue;
    }
    for (const BodyIndex member : part.members) {
      island_of_[member] = kNone;
      state.world.bodies[member].until = state.now;
      work_.changes.released.push_back(member);
    }
  }
  return is_left;
}

}  // namespace carom
