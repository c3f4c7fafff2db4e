#pragma once

namespace carom {

/// An OpenGL 3.3 core context with no window, current while this lives.
class HeadlessContext {
 public:
  /// Throws RunError.
  HeadlessContext();
  ~HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;

 private:
  void* display_ = nullptr;
};

}  // namespace carom
