#include "app/painting.hpp"

#include "app/headless_context.hpp"
#include "render/renderer.hpp"

namespace carom {

std::vector<Picture> paint_headless(const std::vector<DrawList>& lists) {
  const HeadlessContext context;
  Renderer renderer;
  std::vector<Picture> pictures;
  for (const DrawList& list : lists) {
    const Offscreen target(list.lens.size());
    renderer.draw(list, Quality(), target.surface(), {});
    pictures.push_back(target.read());
  }
  return pictures;
}

}  // namespace carom
