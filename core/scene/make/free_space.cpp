#include "core/scene/make/free_space.hpp"

#include <algorithm>

namespace carom {
namespace {

constexpr int kTries = 3000;
/// Random placement jams at a packing of 0.38, and slows long before.
constexpr double kDensestRandomPacking = 0.27;
constexpr double kDensestPacking = 0.7405;
constexpr double kDensestDiscPacking = 0.9069;

std::vector<Vec3> at_random(const FreeSpace& space, const std::vector<double>& radii,
                            std::vector<Random>& streams) {
  SphereGrid taken(radii.size(), period_of(space.box()));
  std::vector<Vec3> centres;
  for (std::size_t i = 0; i < radii.size(); ++i) {
    const std::optional<Vec3> centre = space.find_place(radii[i], streams[i], &taken);
    if (!centre) return {};
    taken.place(static_cast<std::uint32_t>(i), {*centre, radii[i]});
    centres.push_back(*centre);
  }
  return centres;
}

/// The points of a grid whose indices have an even sum, stretched to fill the box.
struct Lattice {
  glm::i64vec3 points;
  Vec3 first;
  Vec3 step;

  Lattice(const FreeSpace& space, double radius, double least_step) {
    const Vec3 span = 2.0 * space.reach(radius);
    const Vec3 steps = min(floor(span / least_step), 1e7);
    // Wrapping needs an even count, so that the pattern meets itself.
    const Vec3 count = space.wraps() ? max(2.0 * floor(steps / 2.0), 1.0) : steps + 1.0;
    points = count;
    step = span / (space.wraps() ? count : max(steps, 1.0));
    first = -step * (count - 1.0) / 2.0;
  }

  double site_count() const {
    return std::ceil(static_cast<double>(points.x * points.y) * static_cast<double>(points.z) / 2);
  }

  std::vector<Vec3> free_sites(const FreeSpace& space, double radius) const {
    std::vector<Vec3> sites;
    for (std::int64_t z = 0; z < points.z; ++z)
      for (std::int64_t y = 0; y < points.y; ++y)
        for (std::int64_t x = (y + z) % 2; x < points.x; x += 2)
          if (const Vec3 site = first + step * Vec3(x, y, z); space.is_free({site, radius}))
            sites.push_back(site);
    return sites;
  }
};

/// Keeps a random `count` of the sites, in their order (Knuth's selection sampling).
std::vector<Vec3> choose(const std::vector<Vec3>& sites, std::size_t count, Random& random) {
  std::vector<Vec3> chosen;
  for (std::size_t i = 0; i < sites.size(); ++i)
    if (random.uniform() * static_cast<double>(sites.size() - i) <
        static_cast<double>(count - chosen.size()))
      chosen.push_back(sites[i]);
  return chosen;
}

/// Tightens the lattice until it has enough free sites or its spheres touch.
std::vector<Vec3> on_lattice(const FreeSpace& space, double radius, std::size_t count,
                             Random& random) {
  const double tightest = std::numbers::sqrt2 * radius * (1 + 1e-9);
  const auto wanted = static_cast<double>(count);
  glm::i64vec3 tried;
  for (double step = 2 * largest(space.reach(radius)) + tightest;;
       step = std::max(0.99 * step, tightest)) {
    const Lattice lattice(space, radius, step);
    if (lattice.site_count() > 20 * wanted + 1e6) return {};
    if (lattice.site_count() >= wanted && lattice.points != tried) {
      const std::vector<Vec3> sites = lattice.free_sites(space, radius);
      if (sites.size() >= count) return choose(sites, count, random);
      tried = lattice.points;
    }
    if (step == tightest) return {};
  }
}

}  // namespace

FreeSpace::FreeSpace(const Scene& scene, std::size_t more)
    : box_(scene.box),
      is_planar_(scene.planar),
      statics_(static_colliders_of(scene)),
      grid_(object_count(scene) + more, period_of(scene.box)) {
  if (box_.walls == Walls::Solid)
    statics_.resize(statics_.size() - 6);  // `reach` sees to the walls
  catch_up(scene);
}

void FreeSpace::catch_up(const Scene& scene) {
  const auto occupy = [&](std::size_t object) {
    const auto [collider, pose] = placed(scene, object);
    if (is_present(scene, object))
      grid_.place(count_++, {wrapped(box_, pose.position), collider.radius});
  };
  for (; balls_ < scene.balls.size(); ++balls_) occupy(balls_);
  for (; bodies_ < scene.bodies.size(); ++bodies_) occupy(balls_ + bodies_);
}

Vec3 FreeSpace::reach(double radius) const {
  const Vec3 half = box_.size / 2.0 - (wraps() ? 0 : radius);
  return is_planar_ ? in_plane(half) : half;
}

bool FreeSpace::is_free(const Sphere& sphere) const {
  const auto is_clear = [&](const StaticCollider& surface) {
    return rough_gap(sphere, surface.place) >= 0;
  };
  return std::ranges::all_of(statics_, is_clear) && !grid_.overlaps_any(sphere);
}

std::optional<Vec3> FreeSpace::find_place(double radius, Random& random,
                                          const SphereGrid* also_taken) const {
  if (2 * radius > smallest(box_.size)) return std::nullopt;
  for (int attempt = 0; attempt < kTries; ++attempt)
    if (const Vec3 centre = random.within(reach(radius)) + 0.0;
        is_free({centre, radius}) &&
        (also_taken == nullptr || !also_taken->overlaps_any({centre, radius})))
      return centre;
  return std::nullopt;
}

std::vector<Vec3> scatter(const FreeSpace& space, const std::vector<double>& radii,
                          std::vector<Random>& streams) {
  if (radii.empty()) return {};

  const double widest = std::ranges::max(radii);
  double packing = 0;
  for (const double radius : radii)
    packing += share_filled(radius, space.box().size, space.is_planar());
  if (space.is_planar()) packing *= kDensestPacking / kDensestDiscPacking;
  if (packing > kDensestPacking || 2 * widest > smallest(space.box().size)) return {};
  const bool is_dilute = packing < kDensestRandomPacking;
  std::vector<Vec3> centres = is_dilute ? at_random(space, radii, streams) : std::vector<Vec3>();
  if (centres.empty()) centres = on_lattice(space, widest, radii.size(), streams[0]);
  // Spheres of mixed sizes can fit at random where a lattice of the widest does not.
  if (centres.empty() && !is_dilute && packing < 0.45) centres = at_random(space, radii, streams);
  return centres;
}

}  // namespace carom
