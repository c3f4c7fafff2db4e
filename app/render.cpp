#include <fmt/format.h>

#include "app/arguments.hpp"
#include "app/headless_context.hpp"
#include "app/screen.hpp"
#include "app/script.hpp"
#include "app/verbs.hpp"
#include "core/base/words.hpp"
#include "core/io/picture_files.hpp"
#include "core/reflect/pointer.hpp"

namespace carom {
namespace {

/// Takes pictures of a run, with or without the panels.
class Photographer {
 public:
  Photographer(Script& script, const glm::ivec2& size, const Options& options)
      : script_(script),
        size_(size),
        scale_(options.scale.value_or(options.ui ? 1 : usual_pixels_per_point(size.y))) {
    if (options.ui)
      shell_.emplace(script.bench(), preferences_, Shell::Output::OpenGl)
          .use_studio(screen_.studio());
  }

  Picture picture_of(const Frame& frame) {
    const Document& document = script_.bench().document();
    if (!shell_)
      return screen_.picture_of(frame, {.camera = document.camera,
                                        .size = size_,
                                        .pixels_per_point = scale_,
                                        .history = &document.history(),
                                        .style = script_.bench().tab().lab->style});
    constexpr int kFramesToSettle = 4;  // widgets learn their sizes from the frame before
    for (const Request request : script_.take_requests())
      if (request != Request::Save) script_.bench().post(request);
    for (int i = 0; i < kFramesToSettle || shell_->has_input_waiting(); ++i)
      shell_->frame(size_, scale_, 1e-3);
    const Offscreen target(size_);
    screen_.draw(frame, *shell_, Quality(), target.surface());
    return target.read();
  }

 private:
  Script& script_;
  glm::ivec2 size_;
  double scale_;
  HeadlessContext context_;
  Screen screen_;
  Preferences preferences_;
  std::optional<Shell> shell_;
};

/// Trails and plots are made of the frames that have been shown.
void show_frames_on_the_way(Script& script) {
  const double frames = std::min(std::ceil(script.duration() * 60), 600.0);
  for (int frame = 1; frame < frames; ++frame)
    script.advance_to(script.duration() * frame / frames);
}

}  // namespace

int render_scene(const Options& options) {
  const glm::ivec2 size = parse_size(options.size);
  if (options.outs.size() > 1)
    throw InputError(at_source("--out"), Problem::Conflict, "render writes one file",
                     "give --out once");
  const ExportFormat format = format_for(ExportFormat::Group::Image, extension_of(options.outs[0]),
                                         "--out " + options.outs[0]);
  const double interval = parse_interval(options.every, 1 / options.frames_per_second);
  Script script(options);
  if (format.is_series && script.duration() == 0)
    throw InputError(at_source("--time"), Problem::Conflict, "a film needs a length",
                     "give one, as in --time 5");
  Photographer photographer(script, size, options);
  const std::array recordings{format.open(
      options.outs[0], {[&](const Frame& frame) { return photographer.picture_of(frame); }, size,
                        options.frames_per_second})};
  if (!format.is_series &&
      (options.ui || script.frame().scene.look.trails || script.frame().scene.look.strobe))
    show_frames_on_the_way(script);
  script.record(recordings, interval);
  return 0;
}

}  // namespace carom
