#include "core/view/frame_camera.hpp"

#include "core/base/math.hpp"
#include "core/sim/analysis/rest_frame.hpp"

namespace carom {
namespace {

/// About the origin.
Camera rotated(const Camera& camera, const Mat3& turn) {
  Camera result = camera;
  std::tie(result.eye, result.target, result.roll) =
      std::tuple(turn * camera.eye, turn * camera.target, 0);
  const Basis level = basis_of(result);
  const Vec3 right = turn * basis_of(camera).right;
  result.roll = math::atan2(-dot(right, level.up), dot(right, level.right)) / kDegree;
  return result;
}

}  // namespace

Camera in_world(const Camera& own, const Scene& scene) {
  const Mat3 box = matrix_from_angles(scene.box.rotation);
  const ObjectState rest = rest_frame_of(scene);
  return moved(rest.rotation == Vec3(0)
                   ? own
                   : rotated(own, box * matrix_from_angles(rest.rotation) * transpose(box)),
               box * rest.position);
}

Camera in_rest_frame(const Camera& world, const Scene& scene) {
  const Mat3 box = matrix_from_angles(scene.box.rotation);
  const ObjectState rest = rest_frame_of(scene);
  const Camera shifted = moved(world, -(box * rest.position));
  return rest.rotation == Vec3(0)
             ? shifted
             : rotated(shifted, box * transpose(box * matrix_from_angles(rest.rotation)));
}

}  // namespace carom
