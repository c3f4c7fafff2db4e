#pragma once

#include "core/export/trajectory.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/queries.hpp"

// A scene as lines of numbers, for a student's program.

namespace carom {

template <class... Values>
void put_line(const TextSink& out, std::string_view word, const Values&... values) {
  [[maybe_unused]] const auto text_of = []<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, Vec3>)
      return joined(value, " ");
    else if constexpr (std::is_convertible_v<Value, std::string_view>)
      return std::string(value);
    else
      return exact_text(static_cast<double>(value));
  };
  out((std::string(word) + ... + (" " + text_of(values))) + "\n");
}

/// `more_lines` come before its last. Throws InputError if the lines cannot hold the scene.
void write_flat_text(const Scene& scene, const TextSink& out, std::string_view more_lines = {});

// The lines that graphics need.
void write_mobile_lines(const Scene& scene, const TextSink& out);
void write_skin_lines(const Scene& scene, const TextSink& out);
/// For a picture of this size, in the handout look.
void write_view_lines(const Scene& scene, const Vec2& size, const TextSink& out);

/// Whether `write_flat_text` would take it.
bool fits_flat_text(const Scene& scene);

}  // namespace carom
