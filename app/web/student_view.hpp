#pragma once

// The student's view as plain objects for the script, whose types are in page/lesson/model.ts.

#include <emscripten/val.h>

#include "app/web/page.hpp"

namespace carom {

/// A `Lesson`, or null if none is being shown.
emscripten::val lesson_model(Page& page);
/// A `Graph` of that size, in points.
emscripten::val graph_model(Page& page, std::size_t index, double width, double height);
/// A `Card` for each of the page's.
emscripten::val card_models(Page& page);

}  // namespace carom
