#pragma once

#include "ui/panels/handle_shapes.hpp"

namespace carom {

/// One of the points of a ruler or a protractor, which can be dragged at any time.
struct InstrumentHandle {
  std::size_t instrument = 0;
  std::size_t point = 0;
};

/// Draws them all, and returns the one that the mouse is over.
std::optional<InstrumentHandle> show_instrument_handles(const Ui& ui, const Sight& sight);

/// Takes it to the mouse, or to the centre of an object that is near that.
void drag_instrument(Ui& ui, const Sight& sight, const InstrumentHandle& handle);

}  // namespace carom
