#pragma once

#include <sstream>

#include "core/base/words.hpp"
#include "core/check/judge.hpp"
#include "core/check/tolerances.hpp"
#include "core/io/assets.hpp"
#include "core/io/bundle.hpp"
#include "core/io/data_table.hpp"
#include "core/io/picture_codec.hpp"
#include "core/io/picture_files.hpp"
#include "core/lesson/typed_answer.hpp"
#include "core/lesson/typeset.hpp"
#include "core/reflect/json/reader.hpp"
#include "core/reflect/json/stream.hpp"
#include "core/reflect/json/writer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/make/make.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"
#include "core/workbench/assignments.hpp"

namespace carom {

// What is done with each input that the fuzzer makes, and with those that it found faults by. An
// input may be refused with an error; anything else that goes wrong throws std::logic_error or
// trips a sanitizer.

inline bool is_small(const SceneFile& file) {
  return total_yield(file, &Yield::balls) + 10 * total_yield(file, &Yield::bodies) < 300 &&
         !(file.start && !file.start->make.empty());
}

inline void run_briefly(const SceneFile& file) {
  if (!is_small(file)) return;
  Warnings warnings;
  const Draft draft = open_draft(file, warnings);
  Simulation simulation(*draft.now);
  const double end = draft.now->scene.time + 0.1;
  const Frame frame = simulation.sample(simulation.advance(end, 300) ? end : simulation.time());
  if (!std::isfinite(frame.energy_error())) throw std::logic_error("the energy is not finite");
  for (std::size_t i = 0; i < object_count(frame.scene); ++i)
    if (const Object& object = object_at(frame.scene, i);
        std::isnan(squared(object.position) + squared(object.velocity) + squared(object.rotation) +
                   squared(object.spin)))
      throw std::logic_error("an object's state is NaN");
  std::ignore = scene_text(view_of(frame.scene));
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

/// Something for formulas, joints and rules to be about.
inline void try_among_objects(const std::string& members) {
  try_scene(
      R"({"parameters": [{"name": "k", "value": 2}], "counters": [{"name": "n"}], "planes": [{"name": "p", "point": [0, -0.5, 0]}],
    "prototypes": [{"type": "ball", "name": "drop", "lifetime": 0.05}, {"type": "body", "name": "chip", "tumbles": true}],
    "balls": [{"name": "a", "velocity": [0, -9, 0]}, {"name": "b", "position": [0.3, 0, 0], "velocity": [-9, 0, 0], "charge": 1}],
    "bodies": [{"name": "c", "position": [0, 0.6, 0], "tumbles": true, "spin": [0, 90, 40]}, {"name": "d", "position": [0, 0, 0.6]}], )" +
      members + "}");
}

inline void try_formula(const std::string& bytes) {
  const std::string formula = json_string(bytes);
  try_among_objects(R"("measures": [{"name": "it", "take": "max", "formula": )" + formula + "}]");
  try_among_objects(R"("forces": [{"type": "formula", "force": ["0", "0", )" + formula + "]}]");
  try_among_objects(R"("forces": [{"type": "pair", "potential": )" + formula + "}]");
  try_among_objects(R"("time_step": )" + json_string("=" + bytes));
}

inline void try_joint(const std::string& bytes) {
  try_among_objects(R"("forces": [{"type": "gravity"}], "joints": [)" + bytes + "]");
}

inline void try_rule(const std::string& bytes) {
  try_among_objects(R"("rules": [)" + bytes + "]");
}

inline void try_assignment(const std::string& bytes) {
  if (lower_case(bytes).find("file") != std::string::npos ||
      bytes.find_first_of(std::string("\\\0", 2)) != std::string::npos)
    return;  // it opens no other file
  allowing_refusal([&] {
    Warnings warnings;
    Assignment assignment = read_assignment(bytes, {}, warnings);
    for (AssignmentPart& part : assignment.parts.edit()) {
      if (!is_small({*part.scene})) return;
      if (std::optional<double>& duration = part.scene->assignment.duration)
        duration = std::min(*duration, 0.05);
      if (program_step_of(*part.scene) < 1e-4) return;
    }
    assignment = read_assignment(assignment_text(assignment, {}), {}, warnings);
    AssignmentTrial trial(assignment, PartTrial::Extent::Whole);
    for (double share = 0; share < 1;) share = trial.advance();
    if (task_sheet(trial.handout(warnings)).empty()) throw std::logic_error("there is no task");
  });
}

/// As it stands; and as the parts of a link, with zero bytes between them, so that it gets past
/// zlib.
inline void try_link(const std::string& bytes) {
  std::string link;
  std::istringstream parts(bytes);
  for (std::string part; std::getline(parts, part, '\0');)
    link += (link.empty() ? "" : ".") + encode_part(part);
  for (const std::string& text : {bytes, link})
    allowing_refusal([&] {
      Warnings warnings;
      const Bundle bundle = unpack(text, warnings);
      if (bundle.assets.empty()) run_briefly(bundle.file);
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

/// A lesson's text, with its values and its TeX.
inline void try_prose(const std::string& bytes) {
  allowing_refusal([&] {
    Warnings warnings;
    const SceneFile file = read_scene(
        R"({"parameters": [{"name": "k", "value": 2, "unit": "m"}], "lesson": {}, "description": )" +
            json_string(bytes) + "}",
        warnings);
    warn_of_prose(file, warnings);
    for (const char* language : {"en", "de", "ar"})
      std::ignore = plain_words(typeset(file.description, file.parameters, Language(language)));
  });
}

inline void try_answer(const std::string& bytes) {
  for (const char* unit : {"", "m/s²", "°", "kg·m"})
    for (const char decimal_mark : {'.', ','})
      for (const double reading : read_answer(bytes, unit, decimal_mark).readings)
        if (!std::isfinite(reading)) throw std::logic_error("a reading is not finite");
}

inline void try_data(const std::string& bytes) {
  allowing_refusal([&] {
    const DataTable table(bytes);
    for (const Vec2& point : table.points(0, table.column_named(table.columns().back().heading)))
      if (!std::isfinite(point.x) || !std::isfinite(point.y))
        throw std::logic_error("a point is not finite");
  });
}

inline void try_picture(const std::string& bytes) {
  constexpr int kLongestSide = 500;
  if (const auto [width, height] = picture_size(bytes); std::max(width, height) <= kLongestSide)
    allowing_refusal([&] { read_picture(bytes); });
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
