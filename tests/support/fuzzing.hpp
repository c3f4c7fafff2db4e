#pragma once

#include "core/check/judge.hpp"
#include "core/io/assets.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/make/make.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/draft.hpp"

namespace carom {

// What is done with each input that the fuzzer makes, and with those that it found faults by. An
// input may be refused with an error; anything else that goes wrong throws std::logic_error or
// trips a sanitizer.

inline void run_briefly(const SceneFile& file) {
  const bool is_quick =
      total_yield(file, &Yield::balls) + 10 * total_yield(file, &Yield::bodies) < 300 &&
      !(file.start && !file.start->make.empty());
  if (!is_quick) return;
  Warnings warnings;
  const Draft draft = open_draft(file, warnings);
  Simulation simulation(*draft.now);
  const double end = draft.now->scene.time + 0.1;
  const Frame frame = simulation.sample(simulation.advance(end, 300) ? end : simulation.time());
  if (!std::isfinite(frame.energy_error())) throw std::logic_error("the energy is not finite");
  const std::string saved = scene_text(view_of(frame.scene));
  if (file.unknown.empty() && file.description.empty() &&
      saved.find("nan, nan") != std::string::npos)
    throw std::logic_error("a NaN was saved");
}

inline void allowing_refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError&) {
    return;
  } catch (const RunError&) {
    return;
  }
}

inline void try_scene(const std::string& bytes) {
  allowing_refusal([&] {
    Warnings warnings;
    const SceneFile file = read_scene(bytes, warnings);
    const std::string text = scene_text(view_of(file));
    if (text.find("\"file\"") == std::string::npos && text.find("\"picture\"") == std::string::npos)
      run_briefly(file);  // it opens no other file
  });
}

inline void try_trajectory(const std::string& bytes) {
  Warnings warnings;
  const Scene scene = prepare(
      {.balls = {Ball{{.velocity = {1, 0, 0}}}, Ball{{.position = {0.5, 0, 0}}}}}, warnings);
  Judge judge("", scene, [&] { return bytes; });
  const std::vector<Sample>& samples = judge.comparison().submission.samples;
  if (!samples.empty() && samples.back().time > 3) return;
  while (judge.step() < 1) continue;
  if (gradebook_row(judge.comparison()).empty() || ghosts_at(judge.comparison(), scene).size() > 2)
    throw std::logic_error(finding_of(judge.comparison()).summary);
}

inline void try_mesh(const std::string& bytes) {
  allowing_refusal([&] {
    const MeshShape shape{{"a", "a", std::make_shared<const Polyhedron>(read_mesh(bytes).surface)}};
    run_briefly(
        {{.bodies = {
              Body{.shape = shape, .acceleration = {0, -200, 0}, .tumbles = true, .spheres = 6}}}});
  });
}

}  // namespace carom
