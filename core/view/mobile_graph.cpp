#include "core/view/mobile_graph.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "core/base/math.hpp"
#include "core/base/rotation.hpp"

namespace carom {
namespace {

constexpr double kChildScale = 0.45;
/// Where a child's centre hangs, in its parent's frame.
constexpr Vec2 kHanger{0.92, -0.95};
constexpr double kSpacing = kCurveWidth / 8;
constexpr Vec3 kEye{0, -0.52, 6.5};

/// The upright cylinder that one row sweeps.
struct SweptSpace {
  double radius = 0;
  double top = 0;
  double bottom = 0;
};

SweptSpace sweep_of(int row) {
  Vec2 centre;
  double scale = 1;
  for (int above = 0; above < row; ++above, scale *= kChildScale) centre += scale * kHanger;
  return {centre.x + scale * kPlateHalf.x, centre.y + scale * kPlateHalf.y,
          centre.y - scale * kPlateHalf.y};
}

std::size_t segment_at(double u) {
  return static_cast<std::size_t>(std::clamp(u / kSpacing, 0.0, 7.5));
}

}  // namespace

Mat4 local_pose(const Mobile& mobile, int plate) {
  Mat4 turn(matrix_from_angles({0, mobile.plates[plate].angle, 0}));
  if (plate == 0) return turn;
  const Vec3 hanger(plate % 2 == 1 ? -kHanger.x : kHanger.x, kHanger.y, 0);
  return glm::translate(Mat4(1), hanger) * turn * glm::scale(Mat4(1), Vec3(kChildScale));
}

Mat4 world_pose(const Mobile& mobile, int plate) {
  return plate == 0 ? local_pose(mobile, 0)
                    : world_pose(mobile, parent_of(plate)) * local_pose(mobile, plate);
}

Sphere mobile_extent() {
  const SweptSpace lowest = sweep_of(Mobile::kMaxDepth - 1);
  return {{0, kEye.y, 0}, math::hypot(lowest.radius, lowest.bottom - kEye.y)};
}

Camera mobile_camera(const Vec2& size) {
  Vec2 tangents;
  for (int row = 0; row < Mobile::kMaxDepth; ++row) {
    const SweptSpace sweep = sweep_of(row);
    const double reach = std::max(sweep.top - kEye.y, kEye.y - sweep.bottom);
    tangents = max(tangents, Vec2(math::tan(math::asin(sweep.radius / kEye.z)),
                                  reach / (kEye.z - sweep.radius)));
  }
  const Vec2 pixels = max(size, 1.0);
  const Vec2 needed =
      tangents * std::min(pixels.x, pixels.y) / pixels;  // a lens measures its shorter side
  return {kEye, {0, kEye.y, 0}, 0, 2 * math::atan(1.04 * std::max(needed.x, needed.y)) / kDegree};
}

double curve_height(const BumpCurve& curve, double u) {
  const std::size_t i = segment_at(u);
  return glm::mix(curve[i], curve[i + 1], u / kSpacing - static_cast<double>(i));
}

double curve_slope(const BumpCurve& curve, double u) {
  const std::size_t after = segment_at(u);
  const std::size_t before = segment_at(std::nextafter(u, -kInfinity));
  return (curve[after + 1] - curve[after] + curve[before + 1] - curve[before]) / (2 * kSpacing);
}

Vec3 normal_of_slope(double slope) {
  return normalize(Vec3(-slope, 0, 1));
}

Vec3 bump_normal(const BumpCurve& curve, double u) {
  return normal_of_slope(curve_slope(curve, u));
}

std::optional<PlateProbe> probe_plates(const Mobile& mobile, const Ray& ray) {
  std::optional<PlateProbe> found;
  double nearest = kInfinity;
  for (int plate = 0; plate < plate_count(mobile.depth); ++plate) {
    const Mat4 pose = world_pose(mobile, plate);
    const Vec3 origin = inverse(pose) * glm::dvec4(ray.origin, 1);
    const Vec3 direction = inverse(pose) * glm::dvec4(ray.direction, 0);
    const double range = -origin.z / direction.z;
    const Vec2 hit = origin + range * direction;
    if (!(range > 0 && range < nearest) || std::abs(hit.x) > kPlateHalf.x ||
        std::abs(hit.y) > kPlateHalf.y)
      continue;
    nearest = range;
    const double u = kCurveWidth * (hit.x / kPlateHalf.x + 1) / 2;
    found = {plate, u, curve_height(mobile.bump, u),
             std::copysign(1, origin.z) * normalize(Mat3(pose) * bump_normal(mobile.bump, u)),
             -ray.direction};
  }
  return found;
}

}  // namespace carom
