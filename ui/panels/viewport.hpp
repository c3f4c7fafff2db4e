#pragma once

#include "core/view/artist.hpp"
#include "ui/context.hpp"

namespace carom {

/// The mouse over the scene. The picture itself is drawn behind this, straight to the window.
class Viewport {
 public:
  void show(Ui& ui, const Area& area);
  const Area& area() const { return area_; }
  Viewpoint viewpoint(const Ui& ui) const;

 private:
  enum class Drag : std::uint8_t { Orbit, Pan, Lamp };

  void press(Ui& ui, const Lens& lens, const Vec2& mouse);
  void drag(Ui& ui, const Lens& lens, const Vec2& mouse) const;

  Area area_;
  Drag drag_ = Drag::Orbit;
  double depth_ = 1;  ///< of what is being dragged
};

}  // namespace carom
