#pragma once

#include <gtest/gtest.h>

#include "core/io/files.hpp"
#include "core/view/framing.hpp"
#include "core/workbench/workbench.hpp"

namespace carom {

Draft draft_of(const std::string& json);
/// The frame `seconds` into a scene given as JSON or by its built-in name.
Frame run(const std::string& scene, double seconds);
Frame run(const Frame& from, double seconds);

/// The message of the InputError that loading gives; empty if it loads.
std::string error_of(const std::string& json);
/// The warnings that loading gives, a line each.
std::string warnings_of(const std::string& json);

/// A workbench with a scene open, running inline.
std::unique_ptr<Workbench> bench_with(const std::string& scene);
/// Presses keys given by name, with spaces between them.
void press(Workbench& bench, const std::string& names);

std::string text_of(const Scene& scene);

testing::AssertionResult near(const Vec3& found, const Vec3& expected, double tolerance = 1e-9);
testing::AssertionResult mentions(const std::string& text,
                                  std::initializer_list<std::string_view> words);

/// The deepest overlap of two balls, in radii of the smaller, by testing every pair.
double worst_overlap(const Scene& scene);
/// Of any two objects that collide and are not both fixed, as a share of the smaller's width.
double deepest_overlap(const Scene& scene);
/// How far the worst ball pokes through a wall.
double worst_outside(const Scene& scene);
double top_speed(const Scene& scene);

/// The lens that a picture of this size is drawn with.
inline Lens lens_for(const Scene& scene, const Camera& camera, const Vec2& size) {
  return {camera_in_use(scene, camera, size), size, extent_of(scene)};
}

}  // namespace carom
