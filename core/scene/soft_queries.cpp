#include "core/scene/soft_queries.hpp"

#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

Pose own_frame(const SoftBody& soft) {
  return {soft.position, matrix_from_angles(soft.rotation)};
}

/// The stretches are the roots of det(g − λ²·g₀), for the metrics of its edges now and at rest.
double principal_strain(const Triangle& now, const Triangle& rest) {
  const auto metric_of = [](const Triangle& triangle) {
    const Vec3 u = triangle[1] - triangle[0];
    const Vec3 v = triangle[2] - triangle[0];
    return Vec3(dot(u, u), dot(v, v), dot(u, v));
  };
  const Vec3 g = metric_of(now);
  const Vec3 g0 = metric_of(rest);
  const double rest_area = g0.x * g0.y - g0.z * g0.z;
  const double mean = (g.x * g0.y + g.y * g0.x - 2 * g.z * g0.z) / (2 * rest_area);
  const double spread = std::sqrt(std::max(0.0, mean * mean - (g.x * g.y - g.z * g.z) / rest_area));
  const double most = std::sqrt(mean + spread) - 1;
  const double least = std::sqrt(std::max(0.0, mean - spread)) - 1;
  return most >= -least ? most : least;
}

}  // namespace

std::string soft_pointer(const Scene& scene, std::size_t soft) {
  return soft < scene.cloths.size() ? child_pointer("/cloths", soft)
                                    : child_pointer("/solids", soft - scene.cloths.size());
}

std::optional<std::size_t> soft_with_pointer(const Scene& scene, std::string_view pointer) {
  const std::vector<std::string_view> steps = split_pointer(pointer);
  const std::optional<std::size_t> index = steps.size() > 1 ? parse_index(steps[1]) : std::nullopt;
  if (index && steps[0] == "cloths" && *index < scene.cloths.size()) return index;
  if (index && steps[0] == "solids" && *index < scene.solids.size())
    return scene.cloths.size() + *index;
  return std::nullopt;
}

std::optional<std::size_t> soft_named(const Scene& scene, std::string_view name) {
  for (std::size_t i = 0; i < soft_count(scene) && !name.empty(); ++i)
    if (soft_at(scene, i).name == name) return i;
  return std::nullopt;
}

// It is measured from the first, so that values which are all the same keep their bits.
Vec3 SoftMotion::mean_of(std::span<const Vec3> values) const {
  Vec3 sum;
  double mass = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum += masses[i] * (values[i] - values[0]);
    mass += masses[i];
  }
  return values[0] + sum / mass;
}

double SoftMotion::kinetic_energy() const {
  double sum = 0;
  for (std::size_t i = 0; i < masses.size(); ++i) sum += masses[i] * squared(velocities[i]) / 2;
  return sum;
}

Vec3 SoftMotion::angular_momentum() const {
  Vec3 sum;
  for (std::size_t i = 0; i < masses.size(); ++i)
    sum += masses[i] * cross(positions[i], velocities[i]);
  return sum;
}

std::vector<Vec3> positions_of(const SoftBody& soft) {
  std::vector<Vec3> positions = soft.mesh->vertices;
  if (soft.deformation) std::ranges::copy(soft.deformation->vertices, positions.begin());
  const Pose pose = own_frame(soft);
  const double scale = soft.deformation ? 1 : 1 + soft.prestrain;
  for (Vec3& position : positions) position = pose.to_world(scale * position);
  return positions;
}

SoftMotion motion_of(const Scene& scene, std::size_t soft) {
  const SoftBody& own = soft_at(scene, soft);
  SoftMotion motion{positions_of(own), std::vector(own.mesh->vertices.size(), own.velocity),
                    own.mesh->shares};
  for (double& mass : motion.masses) mass *= own.density;
  const Mat3 axes = own_frame(own).axes;
  for (std::size_t i = 0; own.deformation && i < own.deformation->velocities.size(); ++i)
    motion.velocities[i] += axes * own.deformation->velocities[i];
  for (std::size_t i = 0; scene.planar && i < motion.velocities.size(); ++i)
    motion.velocities[i].z = 0;
  for (const Pin& pin : own.pins)
    if (!carrier_of(pin, scene))
      for (const std::uint32_t vertex : vertices_held_by(pin, own)) motion.velocities[vertex] = {};
  return motion;
}

void set_motion(SoftBody& soft, const SoftMotion& motion) {
  if (!soft.deformation) soft.deformation = {soft.position, soft.rotation};
  soft.position = motion.mean_of(motion.positions);
  soft.velocity = motion.mean_of(motion.velocities);
  const Pose pose = own_frame(soft);
  std::vector<Vec3>& vertices = (soft.deformation->vertices = {}).edit() = motion.positions;
  std::vector<Vec3>& velocities = (soft.deformation->velocities = {}).edit() = motion.velocities;
  for (Vec3& vertex : vertices) vertex = pose.to_local(vertex);
  for (Vec3& velocity : velocities) velocity = (velocity - soft.velocity) * pose.axes;
}

void shift_soft(SoftBody& soft, const Vec3& shift) {
  soft.position += shift;
  if (soft.deformation) return;
  for (Pin& pin : soft.pins.edit())
    if (pin.within)
      for (Vec3& corner : *pin.within) corner += shift;
}

std::vector<TriangleCorners> whole_triangles(const SoftBody& soft) {
  if (!soft.deformation || soft.deformation->torn.empty()) return soft.mesh->triangles;
  std::vector<bool> is_torn(soft.mesh->triangles.size());
  for (const int triangle : soft.deformation->torn) is_torn[triangle] = true;
  std::vector<TriangleCorners> whole;
  for (std::size_t i = 0; i < is_torn.size(); ++i)
    if (!is_torn[i]) whole.push_back(soft.mesh->triangles[i]);
  return whole;
}

Bounds bounds_of(const SoftBody& soft) {
  const std::vector<Vec3> positions = positions_of(soft);
  Bounds bounds;
  for (const TriangleCorners& corners : whole_triangles(soft))
    for (const std::uint32_t corner : corners) bounds.include(positions[corner]);
  if (bounds.empty()) bounds.include(soft.position);
  return bounds;
}

double measure_of(const SoftBody& soft) {
  const std::vector<Vec3> positions = positions_of(soft);
  double sum = 0;
  for (const Hexahedron& cell : soft.mesh->cells) sum += volume_of(cell, positions);
  if (soft.mesh->cells.empty())
    for (const TriangleCorners& corners : whole_triangles(soft))
      sum += length(area_vector(triangle_at(corners, positions))) / 2;
  return sum;
}

std::vector<double> strains_of(const SoftBody& soft) {
  const std::vector<Vec3> positions = positions_of(soft);
  std::vector<double> strains(positions.size());
  std::vector<double> counts(positions.size());
  for (const TriangleCorners& corners : whole_triangles(soft)) {
    const double strain = principal_strain(triangle_at(corners, positions),
                                           triangle_at(corners, soft.mesh->vertices));
    for (const std::uint32_t corner : corners)
      strains[corner] += (strain - strains[corner]) / ++counts[corner];
  }
  return strains;
}

std::vector<std::uint32_t> vertices_held_by(const Pin& pin, const SoftBody& soft) {
  constexpr double kRounding = 1e-9;  // of the spacing, so that a box's own faces are in it
  const std::vector<Vec3>& rest = soft.mesh->vertices;
  std::vector<std::uint32_t> held;
  if (pin.at)
    held.push_back(static_cast<std::uint32_t>(
        std::ranges::min_element(rest, {},
                                 [&](const Vec3& each) { return squared(each - *pin.at); }) -
        rest.begin()));
  if (!pin.within) return held;
  Bounds box;
  for (const Vec3& corner : *pin.within) box.include(corner, kRounding * soft.mesh->spacing);
  const Pose first = soft.deformation ? Pose{soft.deformation->first_position,
                                             matrix_from_angles(soft.deformation->first_rotation)}
                                      : own_frame(soft);
  for (std::uint32_t i = 0; i < rest.size(); ++i)
    if (const Vec3 at = first.to_world((1 + soft.prestrain) * rest[i]);
        at == clamp(at, box.low, box.high))
      held.push_back(i);
  return held;
}

std::vector<bool> pinned_vertices(const SoftBody& soft) {
  std::vector<bool> is_pinned(soft.mesh->vertices.size());
  for (const Pin& pin : soft.pins)
    for (const std::uint32_t vertex : vertices_held_by(pin, soft)) is_pinned[vertex] = true;
  return is_pinned;
}

std::optional<std::size_t> carrier_of(const Pin& pin, const Scene& scene) {
  const std::optional<std::size_t> object = pin.to ? object_with(scene, pin.to->id) : std::nullopt;
  return object && motion_type(scene, *object) != MotionType::Static ? object : std::nullopt;
}

}  // namespace carom
