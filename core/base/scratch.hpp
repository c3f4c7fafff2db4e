#pragma once

namespace carom {

/// Memory that is kept only to save allocating it again. A copy starts afresh, so that copying a
/// solver copies its state alone.
template <class Workspace>
class Scratch : public Workspace {
 public:
  Scratch() = default;
  Scratch(const Scratch& /*other*/) : Workspace() {}
  Scratch& operator=(const Scratch& /*other*/) { return *this; }
  ~Scratch() = default;
};

}  // namespace carom
