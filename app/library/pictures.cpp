// Stills and films.

#include <fmt/format.h>

#include <mutex>

#include "app/headless_context.hpp"
#include "app/library/parts.hpp"
#include "core/base/words.hpp"
#include "core/io/picture_files.hpp"
#include "core/workbench/export_job.hpp"
#include "core/workbench/lab.hpp"
#include "render/stills.hpp"

namespace carom {
namespace {

/// OpenGL for one call. All threads share EGL's one display, so they take turns.
class Darkroom {
 public:
  Stills& stills() { return stills_; }

 private:
  static std::recursive_mutex& display() {
    static std::recursive_mutex mutex;
    return mutex;
  }

  std::lock_guard<std::recursive_mutex> turn_{display()};
  HeadlessContext context_;
  Stills stills_;
};

Viewpoint viewpoint_for(const Scene& scene, int width, int height) {
  constexpr int kLongestSide = 8192;
  if (std::min(width, height) < 1 || std::max(width, height) > kLongestSide)
    throw InputError(
        {}, Problem::Value,
        fmt::format("{} by {} is not a size with sides from 1 to {}", width, height, kLongestSide));
  return {.camera = scene.camera,
          .size = {width, height},
          .pixels_per_point = usual_pixels_per_point(height),
          .style = style_of(scene.lab)};
}

}  // namespace

Run::Image Run::picture(int width, int height) const {
  constexpr int kTrailFrames = 300;
  return publicly([&] {
    const Frame& frame = parts_->run.frame();
    Viewpoint viewpoint = viewpoint_for(frame.scene, width, height);
    History history;
    LoggedRun past = parts_->run;
    const double first = past.first_time();
    for (int i = 0;
         i < kTrailFrames && time() > first && (frame.scene.look.trails || frame.scene.look.strobe);
         ++i) {
      past.go_to(first + (time() - first) * i / kTrailFrames, parts_->poll(first, time()));
      history.record(past.frame(), {});
    }
    history.record(frame, {});
    viewpoint.history = &history;
    const Picture picture = Darkroom().stills().picture_of(frame, viewpoint);
    return Image{width, height, picture.bytes, png_bytes(picture)};
  });
}

void Run::film(const std::string& path, double from, double to, int width, int height,
               double frames_per_second) const {
  publicly([&] {
    const Viewpoint viewpoint = viewpoint_for(parts_->run.frame().scene, width, height);
    const auto format = std::ranges::find_if(export_formats(), [&](const ExportFormat& each) {
      return each.group == ExportFormat::Group::Image && each.is_series &&
             each.extension == extension_of(path);
    });
    if (format == export_formats().end())
      throw InputError(at_source(printable(path, 300)), Problem::Value,
                       "a film's name ends in .gif or .mp4");
    check_seconds(to - from, "the film's length");
    if (!(frames_per_second >= 1 && frames_per_second <= 240))
      throw InputError({}, Problem::Value,
                       fmt::format("{} is not from 1 to 240 frames a second", frames_per_second));
    const Document document(parts_->run.history(), std::nullopt, {});
    Darkroom darkroom;
    ExportJob job(document, {&*format, path, from, to, 1 / frames_per_second, frames_per_second,
                             viewpoint, [&](const Frame& frame, const Viewpoint& view) {
                               return darkroom.stills().picture_of(frame, view);
                             }});
    for (double share = 0; share < 1; share = job.step()) parts_->report(share);
  });
}

}  // namespace carom
