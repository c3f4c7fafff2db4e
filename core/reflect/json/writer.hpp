#pragma once

#include <functional>

#include "core/reflect/field.hpp"

namespace carom {

using TextSink = std::function<void(std::string_view)>;

/// Writes a scene or scene file a piece at a time, one object to a line, with numbers that read
/// back exactly.
void write_scene(View scene, const TextSink& sink);
std::string scene_text(View scene);
/// For another program: with every default written out, and each formula's number in its place.
std::string scene_text_in_full(View scene);

/// Any value as one line of JSON.
std::string json_line(View value);

/// The same with each formula's number in its place, so that equal values give equal text.
std::string values_line(View value);

/// The shortest text that reads back as `number`.
std::string exact_text(double number);

}  // namespace carom
