#pragma once

#include <emscripten/val.h>

namespace carom {

/// The page's script, as the `Host` of app/web/page/engine.ts.
inline emscripten::val host() {
  return emscripten::val::module_property("host");
}

}  // namespace carom
