#pragma once

#include <emscripten/bind.h>

#include "app/web/page.hpp"

namespace carom {

using Text = const std::string&;

void bind_lessons(const emscripten::class_<Page>& type);

}  // namespace carom
