#pragma once

#include "app/headless_context.hpp"
#include "app/screen.hpp"
#include "tests/support/scenes.hpp"

namespace carom {

/// A rendered frame, to be probed at points of the world.
struct Snapshot {
  Picture picture;
  Lens lens;

  Color at_pixel(const Vec2& pixel) const {
    const std::uint8_t* bytes = picture.pixel(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    return Color(bytes[0], bytes[1], bytes[2]) / 255.0;
  }
  Color at(const Vec3& point) const { return at_pixel(lens.project(point).value()); }
};

inline constexpr double kPixelTolerance = 2.5 / 255;

// The sRGB transfer functions, from IEC 61966-2-1.
inline Color linear(Color color) {
  for (int i = 0; i < 3; ++i)
    color[i] = color[i] <= 0.04045 ? color[i] / 12.92 : std::pow((color[i] + 0.055) / 1.055, 2.4);
  return color;
}
inline Color encoded(Color color) {
  for (int i = 0; i < 3; ++i)
    color[i] =
        color[i] <= 0.0031308 ? color[i] * 12.92 : 1.055 * std::pow(color[i], 1 / 2.4) - 0.055;
  return min(color, 1.0);
}

class Stage : public testing::Test {
 protected:
  Snapshot shoot(const Scene& scene, const glm::ivec2& size = {501, 501}) {
    const Frame frame{scene};
    const Viewpoint viewpoint{
        .camera = scene.camera, .size = size, .style = style, .is_annotated = is_annotated};
    return {screen_.picture_of(frame, viewpoint), Artist().draw(frame, viewpoint).lens};
  }

  LabStyle style{.is_studio = false};
  bool is_annotated = false;

 private:
  HeadlessContext context_;
  Screen screen_;
};

}  // namespace carom
