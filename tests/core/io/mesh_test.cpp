#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/geometry/inertia.hpp"
#include "core/io/assets.hpp"
#include "tests/support/scenes.hpp"

namespace carom {
namespace {

using Polygons = std::vector<std::vector<int>>;

/// A prism on a U whose area is 7, and whose longest side is 3.
struct Prism {
  std::vector<Vec3> vertices;
  Polygons faces{{8, 7, 6, 5, 4, 3, 2, 1}, {9, 10, 11, 12, 13, 14, 15, 16}};

  Prism() {
    for (const double z : {0, 1})
      for (const Vec2& corner :
           {Vec2(0, 0), {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}})
        vertices.emplace_back(corner, z);
    for (int i = 1; i <= 8; ++i) faces.push_back({i, i % 8 + 1, i % 8 + 9, i + 8});
  }

  /// Its faces count back from its last vertex, so that one may follow another.
  std::string text(double scale = 1, const Vec3& offset = {}) const {
    std::string obj;
    for (const Vec3& vertex : vertices)
      obj += fmt::format("v {} {} {}\n", scale * vertex.x + offset.x, scale * vertex.y + offset.y,
                         scale * vertex.z + offset.z);
    for (const std::vector<int>& face : faces) {
      obj += "f";
      for (const int corner : face) obj += fmt::format(" {}//1", corner - 17);
      obj += "\n";
    }
    return obj;
  }
};

/// In the prism's own units. Triangles that overlapped would have the right volume, but not the
/// area.
void expect_solid(const std::string& obj, double volume, double area, std::size_t holes = 0,
                  double longest = 3) {
  const MeshFile mesh = read_mesh(obj);
  double sum = 0;
  for (std::uint32_t face = 0; face < mesh.surface.faces.size(); ++face)
    sum += length(mesh.surface.face_vector(face)) / 2;
  EXPECT_NEAR(mass_properties(triangles_of(mesh.surface)).volume * longest * longest * longest,
              volume, 1e-5)
      << obj;
  EXPECT_NEAR(sum * longest * longest, area, 1e-5) << obj;
  EXPECT_EQ(mesh.holes, holes) << obj;
}

TEST(Meshes, AConcaveFaceIsTheSameAtAnyScaleAndDistance) {
  for (const auto& [scale, offset] :
       {std::pair(1.0, 0.0), {1e-9, 0.0}, {1e9, -1e9}, {1.0, 1e7}, {1e-3, -1e3}})
    expect_solid(Prism().text(scale, Vec3(offset)), 7, 30);
}

TEST(Meshes, AnyWindingIsMended) {
  Random random(1, 0);
  for (int trial = 0; trial < 50; ++trial) {
    Prism prism;
    for (std::vector<int>& face : prism.faces)
      if (random.uniform() < 0.5) std::ranges::reverse(face);
    expect_solid(prism.text(), 7, 30);
  }
}

TEST(Meshes, EachHoleGetsALid) {
  for (std::ptrdiff_t face = 0; face < 10; ++face) {
    Prism prism;
    prism.faces.erase(prism.faces.begin() + face);
    expect_solid(prism.text(), 7, 30, 1);
  }
  Prism tube;
  tube.faces.erase(tube.faces.begin(), tube.faces.begin() + 2);
  expect_solid(tube.text(), 7, 30, 2);
}

TEST(Meshes, AnInwardPieceIsAHollowOnlyInsideAnother) {
  Prism inward;
  for (std::vector<int>& face : inward.faces) std::ranges::reverse(face);
  expect_solid(Prism().text() + inward.text(0.1, Vec3(0.2)), 7 - 0.007, 30.3);
  expect_solid(inward.text() + Prism().text(0.1, Vec3(0.2)), 7 - 0.007, 30.3);
  expect_solid(Prism().text() + inward.text(1, {0, 0, 5}), 14, 60, 0, 6);
}

TEST(Meshes, UtfSixteenAndAFaceOfManyCornersAreRead) {
  std::string wide = "\xFF\xFE";
  for (const char letter : Prism().text()) wide += {letter, '\0'};
  expect_solid(wide, 7, 30);
  constexpr int kSides = 1000;
  std::string cone = "v 0 0 1\n";
  std::string base = "f";
  for (int i = 0; i < kSides; ++i) {
    cone += fmt::format("v {} {} 0\nf 1 {} {}\n", std::cos(2 * kPi * i / kSides),
                        std::sin(2 * kPi * i / kSides), i + 2, (i + 1) % kSides + 2);
    base += fmt::format(" {}", i + 2);
  }
  EXPECT_NEAR(8 * mass_properties(triangles_of(read_mesh(cone + base).surface)).volume, kPi / 3,
              1e-4);
}

}  // namespace
}  // namespace carom
