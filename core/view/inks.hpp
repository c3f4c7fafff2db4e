#pragma once

#include "core/view/draw_list.hpp"

namespace carom {

/// The colours of the studio and of what is written over it, to suit a background.
struct Inks {
  Inks(const Color& background, bool has_sky)
      : is_light(!has_sky && background.g > 0.5),
        patch(with_opacity(has_sky ? Color(0.05, 0.06, 0.1) : background, 0.8)),
        text(is_light ? Color(0.13, 0.16, 0.21) : Color(0.92, 0.94, 0.97)),
        floor(is_light ? Color(0.88, 0.89, 0.91) : Color(0.5, 0.53, 0.58)),
        wall(is_light ? Color(0.99, 0.99, 1) : Color(0.27, 0.3, 0.355)),
        selection(with_opacity(is_light ? Color(0.1, 0.36, 0.86) : Color(1))) {}

  /// A colour made dark or pale enough to be read as a line or as text.
  glm::vec4 legible(const Color& color, double opacity = 1) const {
    const double luma = dot(color, Color(0.2126, 0.7152, 0.0722));
    return with_opacity(is_light
                            ? color * std::min(1.0, 0.46 / luma)
                            : mix(color, Color(1), std::max(0.0, (0.62 - luma) / (1.001 - luma))),
                        opacity);
  }

  bool is_light;
  glm::vec4 patch;  ///< behind text
  Color text;
  Color floor;
  Color wall;
  glm::vec4 selection;
};

}  // namespace carom
