#include "core/check/grading/start_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/check/grading/exercise.hpp"
#include "core/check/tolerances.hpp"
#include "core/export/flat_text.hpp"
#include "core/reflect/pointer.hpp"
#include "core/scene/described.hpp"
#include "core/scene/file_form.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/references.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

constexpr double kMostSamples = 100'000;
constexpr double kMostSteps = 1e6;

void refuse_unfollowable(Scene scene) {
  const auto refuse = [](const std::string& pointer, const char* why,
                         const char* remedy = "remove it") {
    throw InputError(at_pointer(pointer), Problem::Conflict, why, remedy);
  };
  if (soft_count(scene) > 0)
    refuse(soft_pointer(scene, 0), "a trajectory has no rows for a cloth or a soft solid",
           "make it of balls and links, as the recipes `cloth` and `lattice` do");
  if (!scene.rules.empty())
    refuse("/rules", "a program cannot be asked to follow a game's rules", "remove them");
  if (!scene.log.empty()) refuse("/log", "a program cannot be asked to follow a script");
  if (MaterialTable(scene).has_heat())
    refuse("/contact", "a hot surface acts at random, so no program could match it",
           "remove its temperature");
  for (std::size_t i = 0; i < scene.balls.size(); ++i)
    if (scene.balls[i].integrator)
      refuse(child_pointer("/balls", i) + "/integrator",
             "this ball does not follow the true motion",
             "remove this, and name the integrator in /assignment");
  change_forces(scene, [&](const Force& force, const std::string& pointer) {
    if (const auto* wind = std::get_if<Wind>(&force);
        wind != nullptr && wind->enabled && wind->gusts > 0)
      refuse(pointer + "/gusts", "gusts follow no equation that a handout could state",
             "set them to 0, or write a formula force");
  });
  if (scene.assignment.duration && time_scale_of(scene) < 1)
    refuse("/time_step",
           "a trajectory is judged every 0.02 s, which is far too seldom for this scene",
           "state it in units in which it takes a few seconds");
  if (scene.assignment.exactly && scene.assignment.integrators.size() != 1)
    refuse("/assignment/exactly", "this asks for one integrator", "name just one in `integrators`");
  if (scene.assignment.duration.value_or(0) >
      kMostSamples * sample_interval_for(program_step_of(scene)))
    refuse("/assignment/duration", "that is past the limit of 100,000 samples",
           "make it shorter, or the step longer");
  if (names_integrators(scene) &&
      scene.assignment.duration.value_or(0) > kMostSteps * program_step_of(scene))
    refuse("/assignment/step", "that is past the limit of 1,000,000 steps",
           "make the step longer, or the duration shorter");
}

bool has_turning_body(const Scene& start) {
  bool turns = false;
  if (std::ranges::any_of(start.bodies, [](const Body& body) {
        return body.enabled && body.tumbles && !body.locked;
      }))
    for_each_sample(start, [&](const Scene& scene) {
      for (std::size_t i = scene.balls.size(); i < object_count(scene); ++i)
        turns = turns || is_turning_body(scene, i);
      return !turns;
    });
  return turns;
}

/// Flat text has no ball's spin, which only friction brings into play.
bool has_rubbing_spin(const Scene& scene) {
  return scene.contact.friction > 0 &&
         std::ranges::any_of(scene.balls, [](const Ball& ball) { return ball.spin != Vec3(0); });
}

std::string flat_start(const Scene& start, PartOutput output) {
  std::string more;
  const TextSink add = [&](std::string_view line) { more += line; };
  if (output != PartOutput::Motion) {
    write_mobile_lines(start, add);
    write_skin_lines(start, add);
    if (output == PartOutput::Picture) write_view_lines(start, Exercise::kPictureSize, add);
    put_line(add, "output", file_name_of(output));
  }
  std::string text;
  write_flat_text(
      start, [&](std::string_view line) { text += line; }, more);
  return text;
}

std::string json_rows(const Vec3& a, const Vec3& b, const Vec3& c) {
  return fmt::format("[[{}], [{}], [{}]]", joined(a, ", "), joined(b, ", "), joined(c, ", "));
}

/// Fills in what a file may leave for loading to work out, so that a program need not.
Scene spelled_out(const Scene& start) {
  Scene scene = start;
  for (std::size_t i = 0; i < object_count(start); ++i) {
    const Mat3 tensor = inertia_tensor_of(start, i);
    Object& object = edit_object(scene, i);
    std::tie(object.velocity, object.spin) = std::pair(velocity_of(start, i), spin_of(start, i));
    if (is_diagonal(tensor))
      object.inertia = Vec3(tensor[0][0], tensor[1][1], tensor[2][2]);
    else
      object.unknown.edit().push_back(
          {"inertia_tensor", json_rows(tensor[0], tensor[1], tensor[2])});
  }
  for (Body& body : scene.bodies.edit()) {
    if (!needs_shapes(start)) continue;
    std::vector<std::string> triangles;
    for (const auto& [a, b, c] : triangles_of(body.solid->surface))
      triangles.push_back(json_rows(a, b, c));
    body.unknown.edit().push_back({"triangles", fmt::format("[{}]", fmt::join(triangles, ", "))});
  }
  for (Link& link : scene.links.edit()) {
    link.stiffness = link.stiffness.value_or(scene.springs.stiffness);
    link.stressed = link.stressed.value_or(scene.springs.stressed);
    link.snap = link.snap.value_or(scene.springs.snap);
  }
  for (Joint& joint : scene.joints.edit())
    if (auto* span = joint_as<SpanJoint>(joint))
      std::ranges::copy(anchors_of(joint, start), span->points.begin());
  std::erase_if(scene.joints.edit(), [&](const Joint& joint) { return !is_active(joint, start); });
  drop_loose_gears(scene);
  // The handout's table says which integrators pass, and this list may be shorter.
  if (!scene.assignment.exactly) scene.assignment.integrators = {};
  scene.assignment.energy_tolerance =
      scene.assignment.energy_tolerance.value_or(judging::kUsualEnergyTolerance);
  scene.assignment.tolerance = tolerance_of(start);
  scene.assignment.step = program_step_of(start);
  scene = in_file_form(std::move(scene));
  for (std::size_t i = 0; i < object_count(start); ++i)
    edit_object(scene, i).id = object_at(start, i).id;
  return scene;
}

}  // namespace

StartFile start_file_of(const Scene& start, const AssignmentPart& part) {
  const PartOutput output = part.output;
  refuse_unfollowable(start);
  Scene told = start;
  std::tie(told.title, told.time_step) = std::pair(part.name, program_step_of(start));
  const bool turns = output == PartOutput::Motion && has_turning_body(start);
  if (output != PartOutput::Motion ||
      (!turns && !names_integrators(start) && !has_rubbing_spin(start) && fits_flat_text(start)))
    return {"START.txt", flat_start(told, output)};
  return {"START.json", scene_text_in_full(view_of(spelled_out(told))),
          turns ? TrajectoryKind::WithOrientation : TrajectoryKind::Plain};
}

double sample_interval_for(double step) {
  constexpr double kRounding = 1e-6;
  return step * std::max(1.0, std::ceil(kUsualSampleInterval / step - kRounding));
}

void for_each_sample(const Scene& start, const std::function<bool(const Scene&)>& look) {
  const Sampling sampling(*start.assignment.duration,
                          std::max(kUsualSampleInterval, program_step_of(start)));
  Simulation simulation(opening_frame(start));
  for (std::uint64_t sample = 0; sample < sampling.count(); ++sample) {
    const double time = start.time + sampling.time_of(sample);
    simulation.advance(time);
    if (!look(simulation.sample(time).scene)) return;
  }
}

bool needs_shapes(const Scene& scene) {
  return scene.box.walls == Walls::Solid || !scene.planes.empty() || !scene.surfaces.empty() ||
         scene.platform || (scene.contact.pairs && object_count(scene) > 1) ||
         first_of<Liquid>(scene.forces) || first_of<Wind>(scene.forces);
}

Mat3 inertia_tensor_of(Scene scene, std::size_t object) {
  scene.planar = false;
  if (object >= scene.balls.size() && !body_at(scene, object)->tumbles)
    scene.bodies.edit()[object - scene.balls.size()].tumbles = true;
  const Inertia inertia = inertia_of(scene, object);
  const auto column = [&](int axis) {
    return inertia.angular_momentum_from(axis_vector(axis), {1, 0, 0, 0});
  };
  return {column(0), column(1), column(2)};
}

bool is_diagonal(const Mat3& tensor) {
  constexpr double kNegligible = 1e-9;
  return length(Vec3(tensor[0][1], tensor[0][2], tensor[1][2])) <=
         kNegligible * (tensor[0][0] + tensor[1][1] + tensor[2][2]);
}

}  // namespace carom
