#include "core/scene/make/builder.hpp"
#include "core/scene/make/make.hpp"

namespace carom {
namespace {

using Counts = glm::ivec3;

/// To the neighbours along each axis and across each square, one way only.
constexpr std::array<Counts, 9> kNeighbours{{{1, 0, 0},
                                             {0, 1, 0},
                                             {0, 0, 1},
                                             {1, 1, 0},
                                             {1, -1, 0},
                                             {1, 0, 1},
                                             {1, 0, -1},
                                             {0, 1, 1},
                                             {0, 1, -1}}};

/// Saturates far above every limit rather than overflowing.
std::size_t product(const Counts& counts) {
  constexpr double kPastAnyLimit = sizeof(std::size_t) > 4 ? 1e18 : 1e9;  // and clear of overflow
  return static_cast<std::size_t>(std::min(kPastAnyLimit, 1.0 * counts.x * counts.y * counts.z));
}

Yield grid_yield(const Counts& counts) {
  Yield yield{.balls = product(counts)};
  for (const Counts& offset : kNeighbours) yield.links += product(counts - abs(offset));
  return yield;
}

/// Returns the index of the first ball; x runs fastest, then z, then y.
int add_grid(Builder& builder, const Counts& counts, const Vec3& origin, double spacing) {
  const int total = counts.x * counts.y * counts.z;
  const auto place_of = [&](int i) {
    return Counts(i % counts.x, i / (counts.x * counts.z), i / counts.x % counts.z);
  };
  int first = 0;
  for (int i = 0; i < total; ++i) first = builder.ball(origin + spacing * Vec3(place_of(i))) - i;
  for (int i = 0; i < total; ++i) {
    for (const Counts& offset : kNeighbours) {
      const Counts other = place_of(i) + offset;
      if (other == clamp(other, Counts(0), counts - 1))
        builder.link(first + i, first + (other.y * counts.z + other.z) * counts.x + other.x);
    }
  }
  builder.name_ends();
  return first;
}

/// Strips over a face of the grid that faces along rows × columns. Each of the two is a count and
/// the change of index from one to the next.
void add_face(Builder& builder, int corner, const glm::ivec2& rows, const glm::ivec2& columns) {
  for (int row = 0; row + 1 < rows.x; ++row) {
    std::vector<int> strip;
    for (int column = 0; column < columns.x; ++column)
      for (const int side : {row, row + 1})
        strip.push_back(corner + side * rows.y + column * columns.y);
    builder.skin(SkinKind::Strip, strip);
  }
}

}  // namespace

Yield yield_of(const ClothRecipe& cloth) {
  return grid_yield({cloth.counts[0], 1, cloth.counts[1]});
}

void make(const ClothRecipe& cloth, Scene& scene, const std::string& /*pointer*/) {
  const auto [across, along] = cloth.counts;
  Builder builder(scene, cloth);
  const int first = add_grid(builder, {across, 1, along}, *cloth.origin, *cloth.spacing);
  add_face(builder, first, {along, across}, {across, 1});
  for (const int corner : {first, first + across - 1}) scene.balls.edit()[corner].locked = true;
  for (std::size_t i = first; scene.planar && i < scene.balls.size();
       ++i) {  // it hangs in the plane
    Vec3& place = scene.balls.edit()[i].position;
    place = {place.x, place.y - place.z, 0};
  }
}

Yield yield_of(const LatticeRecipe& lattice) {
  return grid_yield({lattice.counts[0], lattice.counts[1], lattice.counts[2]});
}

void make(const LatticeRecipe& lattice, Scene& scene, const std::string& /*pointer*/) {
  const Counts counts(lattice.counts[0], lattice.counts[1], lattice.counts[2]);
  const Counts strides(1, counts.x * counts.z, counts.x);
  Builder builder(scene, lattice);
  const int first = add_grid(builder, counts, *lattice.origin, *lattice.spacing);
  for (int axis = 0; axis < 3; ++axis) {
    const glm::ivec2 u(counts[(axis + 1) % 3], strides[(axis + 1) % 3]);
    const glm::ivec2 v(counts[(axis + 2) % 3], strides[(axis + 2) % 3]);
    add_face(builder, first, v, u);
    add_face(builder, first + (counts[axis] - 1) * strides[axis], u, v);
  }
}

}  // namespace carom
