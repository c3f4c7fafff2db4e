#include <fmt/core.h>

#include "app/headless_context.hpp"
#include "app/screen.hpp"
#include "app/script.hpp"
#include "app/verbs.hpp"
#include "core/io/picture_files.hpp"
#include "core/scene/pointer.hpp"
#include "core/scene/words.hpp"

namespace carom {
namespace {

glm::ivec2 parse_size(const std::string& text) {
  const std::size_t cross = lower_case(text).find('x');
  const std::size_t width = parse_index(text.substr(0, cross)).value_or(0);
  const std::size_t height =
      cross == std::string::npos ? 0 : parse_index(text.substr(cross + 1)).value_or(0);
  if (width == 0 || height == 0)
    throw InputError("--size " + printable(text),
                     "expected a width and height in pixels, as in 1280x720");
  if (std::max(width, height) > kMostPictureSide)
    throw InputError("--size " + text,
                     "that is past the limit of 16,384 pixels a side; use a smaller size");
  return {width, height};
}

void draw_with_panels(Script& script, Screen& screen, const Surface& surface, double scale) {
  constexpr int kFramesToSettle = 4;  // widgets learn their sizes from the frame before
  Preferences preferences;
  Shell shell(script.bench(), preferences, Shell::Output::OpenGl);
  for (const Request request : script.take_requests())
    if (request == Request::Help) script.bench().post(request);
  for (int frame = 0; frame < kFramesToSettle; ++frame) shell.frame(surface.size, scale, 0.1);
  screen.draw(script.frame(), shell, surface);
}

Picture take_picture(Script& script, const glm::ivec2& size, const Options& options) {
  const HeadlessContext context;
  const Offscreen target(size);
  Screen screen{Quality()};
  const double scale = options.scale.value_or(options.ui ? 1 : std::max(1.0, size.y / 720.0));
  if (options.ui)
    draw_with_panels(script, screen, target.surface(), scale);
  else
    screen.draw(script.frame(), {script.bench().document().camera, size, scale}, target.surface());
  return target.read();
}

}  // namespace

int render_scene(const Options& options) {
  const glm::ivec2 size = parse_size(options.size);
  if (options.outs.size() > 1) throw InputError("--out", "render writes one file; give --out once");
  if (extension_of(options.outs[0]) != ".png")
    throw InputError("--out " + options.outs[0],
                     "render cannot write that format; end the name in .png");
  Script script(options);
  AtomicFile file(options.outs[0]);
  script.advance_to(script.duration());
  write_png(take_picture(script, size, options), file);
  file.commit();
  return 0;
}

}  // namespace carom
