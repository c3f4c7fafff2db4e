#include "core/scene/ids.hpp"
#include "core/view/canvas.hpp"

namespace carom {
namespace {

void draw_as_meshes(const Canvas& canvas) {
  Batch batch{canvas.meshes.get("ball", [] { return sphere_mesh(16, 12); }),
              {.shading = Shading::Gouraud, .gloss = kBallGloss}};
  for (const Ball& ball : canvas.scene.balls)
    batch.instances.push_back(
        canvas.instance(Mat3(ball.radius), ball.position, with_opacity(ball.color)));
  canvas.list.batches.push_back(std::move(batch));
}

void draw_as_impostors(const Canvas& canvas) {
  canvas.list.spheres.reserve(canvas.scene.balls.size());
  for (const Ball& ball : canvas.scene.balls)
    canvas.list.spheres.push_back({canvas.to_world * ball.position, static_cast<float>(ball.radius),
                                   with_opacity(ball.color)});
}

}  // namespace

void draw_balls(const Canvas& canvas) {
  const SharedList<Ball>& balls = canvas.scene.balls;
  if (canvas.scene.look.handout)
    draw_as_meshes(canvas);
  else
    draw_as_impostors(canvas);
  if (const std::optional<std::size_t> index = index_of(balls, canvas.viewpoint.selected))
    canvas.add_ring({balls[*index].position, balls[*index].radius}, kSelectionColor, 2);
}

}  // namespace carom
