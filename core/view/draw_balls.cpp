#include "core/view/canvas.hpp"
#include "core/view/structures.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxRings = 2000;

Impostor impostor_of(const Ball& ball, const Vec3& place, const glm::vec4& color,
                     const Canvas& canvas) {
  Impostor sphere{canvas.place(place), static_cast<float>(ball.radius), color};
  sphere.glow = ball.light > 0 ? 1 : 0;
  if (ball.locked && !canvas.viewpoint.style.tints_locks && ball.light == 0 && !ball.made)
    sphere.marking = -1;
  if (ball.locked || (canvas.scene.contact.friction == 0 && ball.spin == Vec3(0) &&
                      !(ball.material && ball.material->friction > 0)))
    return sphere;
  const Quat turn = from_matrix(canvas.to_world * matrix_from_angles(ball.rotation));
  sphere.orientation = glm::dvec4(turn.x, turn.y, turn.z, turn.w);
  sphere.marking = 0.36F;
  return sphere;
}

}  // namespace

void draw_balls(const Canvas& canvas) {
  const Scene& scene = canvas.scene;
  const std::vector<bool> hidden = hidden_balls(scene);

  const SharedMesh mesh = scene.look.handout
                              ? canvas.caches.meshes.get("ball", [] { return sphere_mesh(16, 12); })
                              : nullptr;
  for (std::size_t i = 0; i < scene.balls.size(); ++i) {
    const Ball& ball = scene.balls[i];
    if (hidden[i]) continue;
    const glm::vec4 color =
        with_opacity(ball.locked && canvas.viewpoint.style.tints_locks && !canvas.tints.legend()
                         ? kLockedColor
                         : canvas.tints.of_object(i),
                     canvas.opacity_of(ball));
    const auto draw_at = [&](const Vec3& place) {
      if (mesh)
        canvas.add(mesh, {Shading::Gouraud, kBallGloss, ball.light > 0 ? 1.0F : 0},
                   canvas.instance(Mat3(ball.radius), place, color));
      else
        canvas.add(impostor_of(ball, place, color, canvas));
    };
    if (scene.box.walls == Walls::Wrap)
      std::ranges::for_each(canvas.images_of({ball.position, ball.radius}), draw_at);
    else
      draw_at(ball.position);
  }
  const ObjectRefs& selected = canvas.viewpoint.selected;
  for (const ObjectRef id : std::span(selected).first(std::min(selected.size(), kMaxRings)))
    if (const std::optional<std::size_t> index = index_in<Ball>(scene, id))
      canvas.add_ring({scene.balls[*index].position, scene.balls[*index].radius},
                      canvas.inks.selection, 2, 3);
}

}  // namespace carom
