#include "core/view/rest_frame.hpp"

#include "core/scene/queries.hpp"

namespace carom {

ObjectState rest_frame_of(const Scene& scene) {
  if (scene.look.frame == RestFrame::CentreOfMass) {
    const KinematicState centre = centre_of_mass(scene);
    return {kNoObject, centre.position, centre.velocity};
  }
  for (std::size_t i = 0; scene.look.frame == RestFrame::Observer && !scene.look.observer.empty() &&
                          i < object_count(scene);
       ++i)
    if (const Object& object = object_at(scene, i); object.name == scene.look.observer)
      return {object.id, object.position, velocity_of(object)};
  return {};
}

ObjectState rest_frame_at(const Moment& moment, const Scene& scene, const ObjectState& now) {
  if (scene.look.frame == RestFrame::CentreOfMass) return moment.centre;
  const ObjectState* then = moment.find(now.id);
  return then != nullptr ? *then : now;
}

}  // namespace carom
