// Finding the patches that are near each other, and the pairs of their vertices, edges and
// triangles.

#include "core/sim/methods/particles/constants.hpp"
#include "core/sim/methods/particles/soft_pairs.hpp"

namespace carom {
namespace {

/// Neighbouring patches whose normals are all within this chord, about 90°, cannot fold onto each
/// other before they are fitted again (Volino and Magnenat-Thalmann, 1994).
constexpr double kFlatChord = 1.45;
/// The cells between a solid's patches keep them apart round its edges and corners too.
constexpr double kSolidChord = 2.4;

}  // namespace

class SoftPairs::Lister {
 public:
  explicit Lister(const SoftState& soft) : soft_(soft) {}

  /// Adds those that are new, and keeps the memories of the old. With `keeps_all`, each old one
  /// stays in its place.
  void list(const Rule& rule, PatchPair& near, bool keeps_all) {
    const std::array pieces{&soft_.pieces[rule.pieces[0]], &soft_.pieces[rule.pieces[1]]};
    const std::array boxes{box_round(soft_, *pieces[0], near.patches[0], soft_.positions),
                           box_round(soft_, *pieces[1], near.patches[1], soft_.positions)};
    const double apart = largest(max(boxes[0].low - boxes[1].high, boxes[1].low - boxes[0].high));
    reach_ = rule.gap + std::max(rule.margin, 2 * near.speed * soft_.horizon);
    near.listed_until = near.travel + std::max(reach_, apart) - rule.gap;
    loaded_.clear();
    if (!keeps_all) {
      std::ranges::copy_if(near.pairs, std::back_inserter(loaded_),
                           [](const Pair& pair) { return pair.memory.is_loaded(); });
      near.pairs.clear();
      near.clear_until = kInfinity;
    }
    if (apart > reach_) return;
    const bool is_one = pieces[0] == pieces[1] && near.patches[0] == near.patches[1];
    for (const std::size_t side : {0, 1})
      gather(*pieces[side], near.patches[side], boxes[1 - side], sides_[side]);
    for (std::size_t side = 0; side < (is_one ? 1 : 2); ++side)
      for (const Primitive& vertex : sides_[side].vertices)
        for (const Primitive& triangle : sides_[1 - side].triangles)
          if (are_near(vertex, triangle))
            add({{vertex.vertices[0], triangle.vertices[0], triangle.vertices[1],
                  triangle.vertices[2]},
                 1},
                rule, near);
    for (std::size_t i = 0; i < sides_[0].edges.size(); ++i)
      for (const Primitive& other : std::span(sides_[1].edges).subspan(is_one ? i + 1 : 0))
        if (const Primitive& edge = sides_[0].edges[i]; are_near(edge, other))
          add({{edge.vertices[0], edge.vertices[1], other.vertices[0], other.vertices[1]}, 2}, rule,
              near);
  }

 private:
  /// A vertex, an edge or a triangle. Its last vertex is repeated to make three.
  struct Primitive {
    TriangleCorners vertices{};
    Bounds box;
  };
  struct Primitives {
    std::vector<Primitive> vertices;
    std::vector<Primitive> edges;
    std::vector<Primitive> triangles;
  };

  /// Those of a patch that are near a box.
  void gather(const SoftPiece& own, std::uint32_t patch, const Bounds& other,
              Primitives& found) const {
    const SurfacePatches& patches = own.mesh->patches;
    const auto offer = [&](const TriangleCorners& vertices, std::vector<Primitive>& list) {
      const auto [a, b, c] = triangle_at(vertices, soft_.positions);
      if (const Bounds box{min(a, min(b, c)), max(a, max(b, c))}; boxes_meet(box, other, reach_))
        list.push_back({vertices, box});
    };
    for (std::vector<Primitive>* list : {&found.vertices, &found.edges, &found.triangles})
      list->clear();
    for (const std::uint32_t i : patches.own_vertices[patch])
      if (const std::uint32_t vertex = own.first + i; soft_.is_crumb[vertex] == 0)
        offer({vertex, vertex, vertex}, found.vertices);
    for (const std::uint32_t i : patches.own_edges[patch])
      if (const MeshEdge& edge = own.mesh->edges[i]; !own.is_gone(edge))
        offer({own.first + edge.ends[0], own.first + edge.ends[1], own.first + edge.ends[1]},
              found.edges);
    for (const std::uint32_t i : patches.triangles[patch])
      if (!own.is_torn(i)) offer(own.corners_of(i), found.triangles);
  }

  bool are_near(const Primitive& a, const Primitive& b) const {
    const auto is_shared = [&](std::uint32_t vertex) {
      return vertex == b.vertices[0] || vertex == b.vertices[1] || vertex == b.vertices[2];
    };
    return boxes_meet(a.box, b.box, reach_) && !is_shared(a.vertices[0]) &&
           !is_shared(a.vertices[1]);
  }

  void add(Pair pair, const Rule& rule, PatchPair& near) const {
    const std::vector<Vec3>& at = soft_.positions;
    const Vec3 offset = approach_of(pair, {at[pair.vertices[0]], at[pair.vertices[1]],
                                           at[pair.vertices[2]], at[pair.vertices[3]]})
                            .offset;
    if (!(squared(offset) < squared(reach_))) return;
    pair.normal = unit_or(offset, Vec3(0));
    pair.clear_until = near.travel + length(offset) - rule.gap;
    for (const Pair& old : loaded_)
      if (old.vertices == pair.vertices && old.first_count == pair.first_count)
        pair.memory = old.memory;
    near.clear_until = std::min(near.clear_until, pair.clear_until);
    near.pairs.push_back(pair);
  }

  const SoftState& soft_;
  double reach_ = 0;
  std::array<Primitives, 2> sides_;
  std::vector<Pair> loaded_;
};

SoftPairs::SoftPairs(const SoftState& soft, const World& world) {
  for (std::size_t a = 0; a < soft.pieces.size() && world.objects_collide; ++a)
    for (std::size_t b = a; b < soft.pieces.size(); ++b) {
      const SoftPiece& first = soft.pieces[a];
      const SoftPiece& second = soft.pieces[b];
      const PairMaterial material = world.materials.between_soft(a, b);
      if (!material.collides || (a == b && !first.touches_itself)) continue;
      const double widest = a == b ? particles::kWidestSelfGap * first.mesh->finest : kInfinity;
      rules_.push_back(
          {{a, b},
           std::min(first.radius + second.radius, widest),
           particles::kPairMargin * std::min(first.mesh->spacing, second.mesh->spacing),
           material.friction,
           material.static_friction,
           first.is_cloth() && second.is_cloth()});
    }
}

bool SoftPairs::may_meet(const SoftState& soft, const PatchTrees& trees,
                         const PatchPair& near) const {
  const Rule& rule = rules_[near.rule];
  const PatchTrees::Patch& a = trees.patch(rule.pieces[0], near.patches[0]);
  const PatchTrees::Patch& b = trees.patch(rule.pieces[1], near.patches[1]);
  const double spare =
      (soft.pieces[rule.pieces[0]].is_cloth() ? kFlatChord : kSolidChord) - a.chord - b.chord;
  if (rule.pieces[0] == rule.pieces[1] && spare > 0 && squared(a.axis - b.axis) < squared(spare) &&
      std::ranges::binary_search(
          soft.pieces[rule.pieces[0]].mesh->patches.neighbours[near.patches[0]], near.patches[1]))
    return false;
  return boxes_meet(a.fitted, b.fitted, rule.gap + a.margin + b.margin);
}

void SoftPairs::search(const SoftState& soft, const PatchTrees& trees, const Query& query,
                       const PatchNode& node) {
  const Rule& rule = rules_[query.rule];
  if (!boxes_meet(query.box, trees.padded(rule.pieces[1 - query.side], node), 0)) return;
  if (!node.is_leaf()) {
    search(soft, trees, query, node.left());
    return search(soft, trees, query, node.right());
  }
  PatchPair near{query.rule, {query.patch, node.first}};
  if (query.side == 1 || (rule.pieces[0] == rule.pieces[1] && node.first < query.patch))
    std::swap(near.patches[0], near.patches[1]);
  if (may_meet(soft, trees, near) && known_.insert(near.key()).second) near_.push_back(near);
}

void SoftPairs::find_partners(const SoftState& soft, const PatchTrees& trees) {
  for (std::uint32_t i = 0; i < rules_.size(); ++i) {
    const std::array<std::size_t, 2>& pieces = rules_[i].pieces;
    for (std::size_t side = 0; side < (pieces[0] == pieces[1] ? 1 : 2); ++side)
      for (const std::uint32_t index : trees.renewed(pieces[side])) {
        const PatchTrees::Patch& patch = trees.patch(pieces[side], index);
        const double reach = patch.margin + rules_[i].gap;
        search(soft, trees, {i, side, index, {patch.fitted.low - reach, patch.fitted.high + reach}},
               PatchNode::root_of(soft.pieces[pieces[1 - side]]));
      }
  }
}

void SoftPairs::renew(const SoftState& soft, const PatchTrees& trees) {
  find_partners(soft, trees);
  Lister lister(soft);
  due_.clear();
  for (std::uint32_t i = 0; i < near_.size();) {
    PatchPair& near = near_[i];
    const Rule& rule = rules_[near.rule];
    near.speed = furthest_between(trees.patch(rule.pieces[0], near.patches[0]).velocities,
                                  trees.patch(rule.pieces[1], near.patches[1]).velocities);
    const double until = near.travel + near.speed * soft.horizon;
    if (until > near.listed_until && !has_contacts_ && !may_meet(soft, trees, near)) {
      known_.erase(near.key());
      std::swap(near, near_.back());
      near_.pop_back();
      continue;
    }
    // A solid that is flat or inside out has no outside, and must pass through itself to recover.
    if (rule.pieces[0] == rule.pieces[1] && soft.pieces[rule.pieces[0]].is_tangled) {
      near.pairs.clear();
      near.listed_until = -kInfinity;
    } else {
      if (until > near.listed_until) lister.list(rule, near, has_contacts_);
      if (until >= near.clear_until) due_.push_back(i);
    }
    ++i;
  }
}

}  // namespace carom
