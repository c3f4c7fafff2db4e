#pragma once

#include "ui/shell.hpp"
#include "ui/theme.hpp"

namespace carom {

/// Dear ImGui's context, its fonts, and its OpenGL back end.
class Backend {
 public:
  explicit Backend(Shell::Output output);
  ~Backend();
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  void use_clipboard(Clipboard clipboard);
  Fonts reload_fonts(float scale) const;
  void begin_frame(const glm::ivec2& size, double seconds) const;
  void paint() const;

 private:
  Clipboard clipboard_;
  bool paints_ = false;
};

}  // namespace carom
