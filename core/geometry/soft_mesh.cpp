#include "core/geometry/soft_mesh.hpp"

#include <numeric>
#include <tuple>

namespace carom {
namespace {

void lump_shares(SoftMesh& mesh) {
  mesh.shares.resize(mesh.vertices.size());
  for (const Hexahedron& cell : mesh.cells) {
    const double volume = volume_of(cell, mesh.vertices);
    for (const std::uint32_t corner : cell) mesh.shares[corner] += volume / 8;
  }
  for (const TriangleCorners& corners : mesh.triangles)
    for (const std::uint32_t corner : corners)
      if (mesh.cells.empty())
        mesh.shares[corner] += length(area_vector(triangle_at(corners, mesh.vertices))) / 6;
  mesh.measure = std::accumulate(mesh.shares.begin(), mesh.shares.end(), 0.0);
}

void centre_on_mass(SoftMesh& mesh) {
  constexpr double kRounding = 1e-12;  // of its size; a symmetric mesh keeps its round numbers
  Vec3 centre;
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
    centre += mesh.shares[i] / mesh.measure * mesh.vertices[i];
  if (length(centre) < kRounding * length(mesh.vertices[0])) centre = {};
  for (Vec3& vertex : mesh.vertices) mesh.bounds.include(vertex -= centre);
}

/// Two triangles share an edge if they run along it in opposite ways.
void find_edges(SoftMesh& mesh) {
  struct Side {
    std::array<std::uint32_t, 2> key;
    std::uint32_t triangle;
    std::uint32_t opposite;
    std::array<std::uint32_t, 2> ends;
  };
  std::vector<Side> sides;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i)
    for (std::uint32_t opposite = 0; opposite < 3; ++opposite) {
      const std::uint32_t from = mesh.triangles[i][(opposite + 1) % 3];
      const std::uint32_t to = mesh.triangles[i][(opposite + 2) % 3];
      sides.push_back({{std::min(from, to), std::max(from, to)}, i, opposite, {from, to}});
    }
  std::ranges::sort(sides, {}, [](const Side& side) { return std::tie(side.key, side.triangle); });
  mesh.edges_of.resize(mesh.triangles.size());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Side& first = sides[i];
    const bool is_shared =
        i + 1 < sides.size() && sides[i + 1].key == first.key && sides[i + 1].ends != first.ends;
    const Side& second = is_shared ? sides[++i] : first;
    for (const Side* side : {&first, &second})
      mesh.edges_of[side->triangle][side->opposite] = static_cast<std::uint32_t>(mesh.edges.size());
    mesh.edges.push_back({first.ends, {first.triangle, second.triangle}});
  }
}

/// Splits the triangles of some patches across their longest way, as the tree will.
void sort_into_patches(std::span<std::uint32_t> triangles, std::span<const Vec3> centres) {
  const std::size_t patches = (triangles.size() + kTrianglesPerPatch - 1) / kTrianglesPerPatch;
  if (patches < 2) return;
  Bounds bounds;
  for (const std::uint32_t triangle : triangles) bounds.include(centres[triangle]);
  const int axis = largest_axis(bounds.size());
  std::ranges::sort(triangles, {}, [&](std::uint32_t i) { return std::pair(centres[i][axis], i); });
  sort_into_patches(triangles.first(patches / 2 * kTrianglesPerPatch), centres);
  sort_into_patches(triangles.subspan(patches / 2 * kTrianglesPerPatch), centres);
}

/// Everything that some lists hold, once each and in order.
template <class Lists>
std::vector<std::uint32_t> union_of(std::span<const std::uint32_t> which, const Lists& lists) {
  std::vector<std::uint32_t> all;
  for (const std::uint32_t each : which)
    all.insert(all.end(), lists[each].begin(), lists[each].end());
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

/// Those that are not yet taken, which it takes.
std::vector<std::uint32_t> claimed(std::vector<std::uint32_t> items, std::vector<bool>& is_taken) {
  std::erase_if(items, [&](std::uint32_t item) { return is_taken[item]; });
  for (const std::uint32_t item : items) is_taken[item] = true;
  return items;
}

SurfacePatches patches_of(const SoftMesh& mesh) {
  std::vector<Vec3> centres;
  IndexLists corners;
  for (const TriangleCorners& triangle : mesh.triangles) {
    centres.push_back(sphere_around(triangle_at(triangle, mesh.vertices)).centre);
    corners.add(triangle);
  }
  std::vector<std::uint32_t> order(mesh.triangles.size());
  std::iota(order.begin(), order.end(), 0);
  sort_into_patches(order, centres);

  SurfacePatches patches;
  std::vector<bool> is_vertex_taken(mesh.vertices.size());
  std::vector<bool> is_edge_taken(mesh.edges.size());
  for (std::size_t first = 0; first < order.size(); first += kTrianglesPerPatch) {
    const std::span<const std::uint32_t> own =
        std::span(order).subspan(first, std::min(kTrianglesPerPatch, order.size() - first));
    const std::vector<std::uint32_t> vertices = union_of(own, corners);
    patches.triangles.add(own);
    patches.vertices.add(vertices);
    patches.own_vertices.add(claimed(vertices, is_vertex_taken));
    patches.own_edges.add(claimed(union_of(own, mesh.edges_of), is_edge_taken));
  }
  const IndexLists triangles_at = corners.inverted(mesh.vertices.size());
  const IndexLists patches_at = patches.vertices.inverted(mesh.vertices.size());
  const auto grown = [&](std::span<const std::uint32_t> vertices) {
    return union_of(union_of(vertices, triangles_at), corners);
  };
  for (std::uint32_t i = 0; i < patches.vertices.size(); ++i)
    patches.neighbours.add(union_of(grown(grown(patches.vertices[i])), patches_at));
  return patches;
}

}  // namespace

double least_height(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  return length(area_vector(triangle)) /
         std::sqrt(std::max({squared(b - a), squared(c - b), squared(a - c)}));
}

Sphere sphere_around(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec3 centre = (a + b + c) / 3.0;
  return {centre,
          std::sqrt(std::max({squared(a - centre), squared(b - centre), squared(c - centre)}))};
}

std::array<std::uint32_t, 4> face_of(const Hexahedron& cell, int axis, bool is_high) {
  const unsigned base = is_high ? 1U << axis : 0;
  const unsigned u = 1U << ((axis + (is_high ? 1 : 2)) % 3);
  const unsigned v = 1U << ((axis + (is_high ? 2 : 1)) % 3);
  return {cell[base], cell[base + u], cell[base + u + v], cell[base + v]};
}

// By the divergence theorem. A twisted face adds what a fan about its middle would.
double volume_of(const Hexahedron& cell, std::span<const Vec3> vertices) {
  double sum = 0;
  for (int side = 0; side < 6; ++side) {
    const std::array<std::uint32_t, 4> face = face_of(cell, side / 2, side % 2 == 1);
    Vec3 middle;
    for (const std::uint32_t corner : face) middle += vertices[corner] - vertices[cell[0]];
    sum += dot(middle,
               cross(vertices[face[2]] - vertices[face[0]], vertices[face[3]] - vertices[face[1]]));
  }
  return sum / 24;
}

SoftPlan rectangle_plan(const Vec2& size, const std::array<int, 2>& cells) {
  const auto columns = static_cast<std::uint32_t>(cells[0]);
  const auto rows = static_cast<std::uint32_t>(cells[1]);
  SoftPlan plan;
  for (std::uint32_t row = 0; row <= rows; ++row)
    for (std::uint32_t column = 0; column <= columns; ++column)
      plan.vertices.emplace_back(size.x * (2.0 * column - columns) / (2.0 * columns), 0,
                                 size.y * (2.0 * row - rows) / (2.0 * rows));
  for (std::uint32_t row = 0; row < rows; ++row)
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::uint32_t first = row * (columns + 1) + column;
      const std::array square{first, first + columns + 1, first + columns + 2, first + 1};
      const std::size_t from = (2 * row < rows) == (2 * column < columns) ? 0 : 1;
      plan.triangles.push_back({square[from], square[from + 1], square[from + 2]});
      plan.triangles.push_back({square[from + 2], square[(from + 3) % 4], square[from]});
    }
  return plan;
}

SoftPlan sheet_plan(const Polyhedron& surface) {
  constexpr double kNoArea = 1e-6;  // a height, as a share of the triangle's size
  const Polyhedron whole = welded(surface);
  SoftPlan plan;
  std::vector<std::uint32_t> places(whole.vertices.size(), ~0U);
  for (std::uint32_t face = 0; face < whole.faces.size(); ++face) {
    if (whole.faces[face].size() < 3) continue;
    TriangleCorners corners{whole.faces[face][0], whole.faces[face][1], whole.faces[face][2]};
    const Triangle triangle = triangle_at(corners, whole.vertices);
    if (!(least_height(triangle) > kNoArea * sphere_around(triangle).radius)) continue;
    for (const std::uint32_t corner : corners) places[corner] = 0;
    plan.triangles.push_back(corners);
  }
  for (std::size_t i = 0; i < places.size(); ++i)
    if (places[i] == 0) {
      places[i] = static_cast<std::uint32_t>(plan.vertices.size());
      plan.vertices.push_back(whole.vertices[i]);
    }
  for (TriangleCorners& corners : plan.triangles)
    for (std::uint32_t& corner : corners) corner = places[corner];
  return plan;
}

SoftMesh::SoftMesh(SoftPlan plan, std::string made_from)
    : SoftPlan(std::move(plan)), name(std::move(made_from)) {
  lump_shares(*this);
  centre_on_mass(*this);
  find_edges(*this);
  for (const TriangleCorners& corners : triangles) {
    const double height = least_height(triangle_at(corners, vertices));
    spacing += height / static_cast<double>(triangles.size());
    finest = std::min(finest, height);
  }
  patches = patches_of(*this);
  if (cells.empty()) return;
  IndexLists lists;
  for (const TriangleCorners& corners : triangles) lists.add(corners);
  triangles_at = lists.inverted(vertices.size());
}

}  // namespace carom
