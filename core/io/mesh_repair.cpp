#include "core/io/mesh_repair.hpp"

#include <map>
#include <tuple>

#include "core/base/disjoint_sets.hpp"
#include "core/io/triangulation.hpp"

namespace carom {
namespace {

/// A loop with less area than this is a crack, as where a corner meets the middle of an edge.
constexpr double kSmallestHole = 1e-9;
/// A hollow is looked for within this many of the largest pieces.
constexpr std::size_t kMostShells = 64;

struct HalfEdge {
  std::uint32_t low = 0;  ///< its ends, by number
  std::uint32_t high = 0;
  bool rises = false;  ///< it runs from the first to the second
  std::uint32_t face = 0;

  auto key() const { return std::tuple(low, high, face); }
};

/// For each vertex, the first that is in its place.
std::vector<std::uint32_t> first_twins(const Polyhedron& surface) {
  std::map<std::array<double, 3>, std::uint32_t> firsts;
  std::vector<std::uint32_t> twins;
  for (const Vec3& at : surface.vertices)
    twins.push_back(firsts.try_emplace({at.x, at.y, at.z}, twins.size()).first->second);
  return twins;
}

/// Calls visit(halves) with those of each edge.
template <class Visit>
void for_each_edge(const Polyhedron& surface, const Visit& visit) {
  const std::vector<std::uint32_t> twins = first_twins(surface);
  std::vector<HalfEdge> halves;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = twins[surface.faces[face][corner]];
      const std::uint32_t to = twins[surface.faces[face][(corner + 1) % 3]];
      if (from != to) halves.push_back({std::min(from, to), std::max(from, to), from < to, face});
    }
  std::ranges::sort(halves, {}, &HalfEdge::key);
  for (auto first = halves.begin(); first != halves.end();) {
    const auto last = std::find_if(first, halves.end(), [&](const HalfEdge& half) {
      return half.low != first->low || half.high != first->high;
    });
    visit(std::span(first, last));
    first = last;
  }
}

template <class IsTurned>
void turn_over(Polyhedron& surface, const IsTurned& is_turned) {
  IndexLists faces;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    const std::span<const std::uint32_t> corners = surface.faces[face];
    faces.add(is_turned(face) ? std::array{corners[2], corners[1], corners[0]}
                              : std::array{corners[0], corners[1], corners[2]});
  }
  surface.faces = std::move(faces);
}

/// From each vertex, along the edges that a lid needs.
using Rims = std::multimap<std::uint32_t, std::uint32_t>;

std::vector<std::uint32_t> take_loop(Rims& rims) {
  std::vector<std::uint32_t> loop;
  for (auto edge = rims.begin(); edge != rims.end() && (loop.empty() || edge->first != loop[0]);) {
    const auto [from, to] = *edge;
    loop.push_back(from);
    rims.erase(edge);
    edge = rims.lower_bound(to);
    if (edge != rims.end() && edge->first != to) break;
  }
  return loop;
}

struct Shell {
  double volume = 0;  ///< six times it, and negative if the faces point inward
  Bounds bounds;

  bool holds(const Shell& other) const {
    return smallest(other.bounds.low - bounds.low) > 0 &&
           smallest(bounds.high - other.bounds.high) > 0;
  }
};

}  // namespace

// Each face is two items, itself and itself turned over, and items that must go together are
// joined.
void unify_winding(Polyhedron& surface) {
  DisjointSets sides(std::size_t{2} * surface.faces.size());
  for_each_edge(surface, [&](std::span<const HalfEdge> halves) {
    if (halves.size() != 2) return;
    const std::uint32_t clash = halves[0].rises == halves[1].rises ? 1 : 0;
    for (const std::uint32_t side : {0U, 1U})
      sides.join(2 * halves[0].face + side, 2 * halves[1].face + (side ^ clash));
  });
  std::vector<double> areas(std::size_t{2} * surface.faces.size());
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
    areas[sides.root(2 * face)] += length(surface.face_vector(face));
  const auto rank = [&](std::uint32_t side) {
    return std::pair(areas[sides.root(side)], sides.root(side));
  };
  turn_over(surface, [&](std::uint32_t face) { return rank(2 * face) < rank(2 * face + 1); });
}

std::size_t close_holes(Polyhedron& surface) {
  Rims rims;
  for_each_edge(surface, [&](std::span<const HalfEdge> halves) {
    const std::ptrdiff_t excess =
        2 * std::ranges::count(halves, true, &HalfEdge::rises) - std::ssize(halves);
    for (std::ptrdiff_t i = 0; i < std::abs(excess); ++i)
      rims.insert(excess > 0 ? std::pair(halves[0].high, halves[0].low)
                             : std::pair(halves[0].low, halves[0].high));
  });
  std::size_t holes = 0;
  while (!rims.empty()) {
    const std::vector<std::uint32_t> loop = take_loop(rims);
    Vec3 area;
    for (std::size_t i = 0; i < loop.size(); ++i)
      area += cross(surface.vertices[loop[i]], surface.vertices[loop[(i + 1) % loop.size()]]) / 2.0;
    if (length(area) < kSmallestHole) continue;
    add_triangulated(loop, surface);
    ++holes;
  }
  return holes;
}

void turn_outward(Polyhedron& surface) {
  const std::vector<std::uint32_t> twins = first_twins(surface);
  DisjointSets pieces(surface.vertices.size());
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face)
    for (const std::uint32_t corner : surface.faces[face])
      pieces.join(twins[surface.faces[face][0]], twins[corner]);
  const auto piece_of = [&](std::uint32_t face) {
    return pieces.root(twins[surface.faces[face][0]]);
  };
  std::map<std::uint32_t, Shell> shells;
  for (std::uint32_t face = 0; face < surface.faces.size(); ++face) {
    Shell& shell = shells[piece_of(face)];
    shell.volume += dot(surface.vertices[surface.faces[face][0]], surface.face_vector(face));
    for (const std::uint32_t corner : surface.faces[face])
      shell.bounds.include(surface.vertices[corner]);
  }
  std::vector<Shell> largest_first;
  largest_first.reserve(shells.size());
  for (const auto& [piece, shell] : shells) largest_first.push_back(shell);
  std::ranges::stable_sort(largest_first, std::greater(),
                           [](const Shell& shell) { return std::abs(shell.volume); });
  largest_first.resize(std::min(largest_first.size(), kMostShells));
  turn_over(surface, [&](std::uint32_t face) {
    const Shell& own = shells[piece_of(face)];
    const auto outer =
        std::ranges::find_if(largest_first, [&](const Shell& shell) { return shell.holds(own); });
    return (outer == largest_first.end() ? own : *outer).volume < 0;
  });
}

}  // namespace carom
