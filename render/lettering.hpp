#pragma once

#include <memory>

#include "core/view/artist.hpp"

namespace carom {

/// Sets labels in type.
class Lettering {
 public:
  /// Throws RunError.
  Lettering();
  ~Lettering();

  /// A label with its patch, kept for as long as each picture uses it.
  std::shared_ptr<const Picture> picture_of(const Label& label, double pixels_per_point);
  void begin_picture() { pictures_.begin_picture(); }

 private:
  struct Font;

  Picture set(const Label& label, double pixels_per_point) const;

  std::unique_ptr<Font> font_;
  Cache<Picture> pictures_;
};

}  // namespace carom
