// Finding the pairs of vertices, edges and triangles that are near each other.

#include "core/sim/methods/particles/constants.hpp"
#include "core/sim/methods/particles/soft_pairs.hpp"

namespace carom {
namespace {

/// Neighbouring patches whose normals are all within this chord, about 90°, cannot fold onto each
/// other (Volino and Magnenat-Thalmann, 1994).
constexpr double kFlatChord = 1.45;

bool boxes_meet(const Bounds& a, const Bounds& b, double reach) {
  return a.low.x - b.high.x <= reach && b.low.x - a.high.x <= reach &&
         a.low.y - b.high.y <= reach && b.low.y - a.high.y <= reach &&
         a.low.z - b.high.z <= reach && b.low.z - a.high.z <= reach;
}

}  // namespace

class SoftPairs::Search {
 public:
  Search(SoftPairs& found, const SoftState& soft, const PatchTrees& trees, std::uint16_t rule)
      : found_(found),
        soft_(soft),
        trees_(trees),
        rule_(rule),
        pieces_(found.rules_[rule].pieces),
        reach_(found.rules_[rule].gap + 2 * trees.skin()) {}

  void run() { descend(PatchNode::root_of(piece(0)), PatchNode::root_of(piece(1))); }

 private:
  /// A vertex, an edge or a triangle. Its last vertex is repeated to make three.
  struct Primitive {
    TriangleCorners vertices{};
    Bounds box;
  };
  /// Those of a patch that are near another.
  struct Primitives {
    std::vector<Primitive> vertices;
    std::vector<Primitive> edges;
    std::vector<Primitive> triangles;
  };

  const SoftPiece& piece(std::size_t side) const { return soft_.pieces[pieces_[side]]; }
  bool is_same(const PatchNode& a, const PatchNode& b) const {
    return pieces_[0] == pieces_[1] && a.index == b.index;
  }

  void descend(const PatchNode& a, const PatchNode& b) {
    if (!boxes_meet(trees_.fitted(pieces_[0], a), trees_.fitted(pieces_[1], b), reach_)) return;
    if (a.is_leaf() && b.is_leaf()) return meet(a, b);
    if (is_same(a, b)) {
      descend(a.left(), a.left());
      descend(a.left(), a.right());
      descend(a.right(), a.right());
    } else if (a.count >= b.count) {
      descend(a.left(), b);
      descend(a.right(), b);
    } else {
      descend(a, b.left());
      descend(a, b.right());
    }
  }

  bool are_flat_neighbours(std::uint32_t a, std::uint32_t b) const {
    if (pieces_[0] != pieces_[1]) return false;
    const PatchTrees::Cone& first = trees_.cone(pieces_[0], a);
    const PatchTrees::Cone& second = trees_.cone(pieces_[0], b);
    const double spare = kFlatChord - first.chord - second.chord;
    return spare > 0 && squared(first.axis - second.axis) < squared(spare) &&
           std::ranges::binary_search(piece(0).mesh->patches.neighbours[a], b);
  }

  void list(const SoftPiece& own, std::uint32_t patch, const Bounds& other,
            Primitives& near) const {
    const SurfacePatches& patches = own.mesh->patches;
    const auto offer = [&](const TriangleCorners& vertices, std::vector<Primitive>& list) {
      const auto [a, b, c] = triangle_at(vertices, soft_.positions);
      if (const Bounds box{min(a, min(b, c)), max(a, max(b, c))}; boxes_meet(box, other, reach_))
        list.push_back({vertices, box});
    };
    for (std::vector<Primitive>* list : {&near.vertices, &near.edges, &near.triangles})
      list->clear();
    for (const std::uint32_t i : patches.own_vertices[patch])
      if (const std::uint32_t vertex = own.first + i; soft_.is_crumb[vertex] == 0)
        offer({vertex, vertex, vertex}, near.vertices);
    for (const std::uint32_t i : patches.own_edges[patch])
      if (const MeshEdge& edge = own.mesh->edges[i]; !own.is_gone(edge))
        offer({own.first + edge.ends[0], own.first + edge.ends[1], own.first + edge.ends[1]},
              near.edges);
    for (const std::uint32_t i : patches.triangles[patch])
      if (!own.is_torn(i)) offer(own.corners_of(i), near.triangles);
  }

  void try_pair(const Primitive& a, const Primitive& b, std::uint16_t first_count) {
    const auto is_shared = [&](std::uint32_t vertex) {
      return vertex == b.vertices[0] || vertex == b.vertices[1] || vertex == b.vertices[2];
    };
    if (is_shared(a.vertices[0]) || is_shared(a.vertices[1]) || !boxes_meet(a.box, b.box, reach_))
      return;
    Pair pair{first_count == 1
                  ? std::array{a.vertices[0], b.vertices[0], b.vertices[1], b.vertices[2]}
                  : std::array{a.vertices[0], a.vertices[1], b.vertices[0], b.vertices[1]},
              first_count, rule_};
    const std::vector<Vec3>& at = soft_.positions;
    const Vec3 offset = approach_of(pair, {at[pair.vertices[0]], at[pair.vertices[1]],
                                           at[pair.vertices[2]], at[pair.vertices[3]]})
                            .offset;
    if (!(squared(offset) < squared(reach_))) return;
    pair.normal = unit_or(offset, Vec3(0));
    found_.pairs_.push_back(pair);
    found_.clear_until_.push_back(found_.path_length_ +
                                  (length(offset) - found_.rules_[rule_].gap) / 2);
  }

  void meet(const PatchNode& a, const PatchNode& b) {
    if (are_flat_neighbours(a.first, b.first)) return;
    const bool is_one = is_same(a, b);
    list(piece(0), a.first, trees_.fitted(pieces_[1], b), near_[0]);
    list(piece(1), b.first, trees_.fitted(pieces_[0], a), near_[1]);
    for (std::size_t side = 0; side < (is_one ? 1 : 2); ++side)
      for (const Primitive& vertex : near_[side].vertices)
        for (const Primitive& triangle : near_[1 - side].triangles) try_pair(vertex, triangle, 1);
    for (std::size_t i = 0; i < near_[0].edges.size(); ++i)
      for (std::size_t j = is_one ? i + 1 : 0; j < near_[1].edges.size(); ++j)
        try_pair(near_[0].edges[i], near_[1].edges[j], 2);
  }

  SoftPairs& found_;
  const SoftState& soft_;
  const PatchTrees& trees_;
  std::uint16_t rule_;
  std::array<std::size_t, 2> pieces_;
  double reach_;
  std::array<Primitives, 2> near_;
};

SoftPairs::SoftPairs(const SoftState& soft, const World& world) {
  for (std::size_t a = 0; a < soft.pieces.size() && world.objects_collide; ++a)
    for (std::size_t b = a; b < soft.pieces.size(); ++b) {
      const SoftPiece& first = soft.pieces[a];
      const PairMaterial material = world.materials.between_soft(a, b);
      if (!material.collides || (a == b && !first.touches_itself)) continue;
      const double widest = a == b ? particles::kWidestSelfGap * first.mesh->finest : kInfinity;
      rules_.push_back({{a, b},
                        std::min(first.radius + soft.pieces[b].radius, widest),
                        material.friction,
                        material.static_friction,
                        first.is_cloth()});
    }
}

void SoftPairs::extend(const SoftState& soft, const PatchTrees& trees) {
  for (std::size_t i = 0; i < rules_.size(); ++i)
    Search(*this, soft, trees, static_cast<std::uint16_t>(i)).run();
}

void SoftPairs::search(const SoftState& soft, const PatchTrees& trees) {
  constexpr double kTouching = 0.1;  // of the skin, beyond which a pair cannot have been loaded
  std::vector<Pair> loaded;
  std::ranges::copy_if(pairs_, std::back_inserter(loaded),
                       [](const Pair& pair) { return pair.memory.force != Vec3(0); });
  std::ranges::stable_sort(loaded, {}, &Pair::key);
  pairs_.clear();
  clear_until_.clear();
  extend(soft, trees);
  for (std::size_t i = 0; i < pairs_.size() && !loaded.empty(); ++i) {
    if (clear_until_[i] > path_length_ + kTouching * trees.skin()) continue;
    const auto old = std::ranges::lower_bound(loaded, pairs_[i].key(), {}, &Pair::key);
    if (old != loaded.end() && old->key() == pairs_[i].key()) pairs_[i].memory = old->memory;
  }
}

}  // namespace carom
