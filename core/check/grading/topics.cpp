#include "core/check/grading/topics.hpp"

#include "core/base/words.hpp"
#include "core/check/grading/kit.hpp"
#include "core/check/tolerances.hpp"
#include "core/scene/described.hpp"
#include "core/scene/joint_queries.hpp"
#include "core/scene/named_formulas.hpp"
#include "core/scene/references.hpp"
#include "core/sim/forces/live_formula.hpp"

namespace carom {
namespace {

/// Adds those that apply.
void add_those(Topics& topics,
               std::initializer_list<std::pair<std::string_view, bool>> candidates) {
  for (const auto& [topic, applies] : candidates)
    if (applies) topics.emplace(topic);
}

template <class Kind>
void add_force_topics(const Kind& force, std::string_view name, Topics& topics) {
  if constexpr (std::is_same_v<Kind, Drag>) {
    add_those(topics, {{"drag", force.strength != 0},
                       {"quadratic", force.quadratic != 0},
                       {"Forces", force.strength != 0 || force.quadratic != 0}});
    return;
  } else if constexpr (requires { force.strength; }) {
    if (force.strength == 0) return;
  }
  add_those(topics, {{"Forces", true}, {name, true}});
  if constexpr (std::is_same_v<Kind, Source>) topics.emplace("well");
}

void add_force_topics(Scene scene, Topics& topics) {
  change_forces(scene, [&](const Force& force, const std::string& pointer) {
    if (!is_enabled(force)) return;
    add_those(topics, {{"own forces", !pointer.starts_with("/forces")}});
    std::visit(
        [&](const auto& kind) {
          add_force_topics(kind, choice_at(view_of(scene), pointer).name, topics);
        },
        force);
  });
  change_solver_formulas(scene, [&](const std::string& text, auto /*own*/) {
    add_those(topics, {{"Formulas", !is_zero({text})}});
  });
}

void add_joint_topics(const Joint& joint, Topics& topics) {
  add_those(topics, {{"Joints", true},
                     {kind_of(joint).name, true},
                     {"constraints", !std::holds_alternative<SpringJoint>(joint)}});
  if (const auto* axis = joint_as<AxisJoint>(joint))
    add_those(topics, {{"sprung", axis->stiffness > 0 || axis->damping > 0 || !is_zero(axis->load)},
                       {"limits", axis->limits.has_value()},
                       {"drive", axis->drive.has_value()}});
  std::visit(
      [&](const auto& kind) {
        if constexpr (requires { kind.motor; })
          add_those(topics, {{"motor", kind.motor.has_value()}});
        if constexpr (requires { kind.over; })
          add_those(topics, {{"pulleys", !kind.over.empty() || kind.wound[0] || kind.wound[1]}});
      },
      joint);
}

/// Whether a joint or a force can turn a ball.
bool turns_balls(const Scene& scene, const Topics& topics) {
  for (const Joint& joint : scene.joints) {
    const JointEnds ends = ends_of(joint, scene);
    const auto* rope = std::get_if<RopeJoint>(&joint);
    if (rope != nullptr &&
        (std::ranges::any_of(rope->over,
                             [](const Pulley& each) { return each.object && each.radius > 0; }) ||
         rope->wound[0] || rope->wound[1]))
      return true;
    for (const std::size_t end : {0, 1})
      if (ends[end] && *ends[end] < scene.balls.size() && is_dynamic(scene, *ends[end]) &&
          !std::holds_alternative<TrackJoint>(joint) &&
          (joint_as<PointJoint>(joint) != nullptr ||
           anchors_of(joint, scene)[end] != scene.balls[*ends[end]].position))
        return true;
  }
  return !scene.balls.empty() && (topics.contains("thrust") || topics.contains("rocket"));
}

bool has_spline(const Scene& scene) {
  return std::ranges::any_of(scene.surfaces,
                             [](const Surface& surface) { return !surface.formulas; }) ||
         std::ranges::any_of(scene.joints, [](const Joint& joint) {
           return std::holds_alternative<TrackJoint>(joint) &&
                  !std::get<TrackJoint>(joint).formulas;
         });
}

void add_contact_topics(const Exercise& exercise, const PartAdvice& advice, Topics& topics) {
  const Scene& scene = exercise.start();
  const MaterialTable materials(scene);
  const std::vector<std::uint32_t> structures = structures_of(scene);
  bool balls_meet = false;
  bool bodies_meet = false;
  for (std::size_t a = 0; scene.contact.pairs && a < object_count(scene); ++a)
    for (std::size_t b = 0; b < a && !(a < scene.balls.size() ? balls_meet : bodies_meet); ++b)
      (a < scene.balls.size() ? balls_meet : bodies_meet) =
          is_present(scene, a) && is_present(scene, b) && structures[a] != structures[b] &&
          materials.between(a, b).collides;
  const bool has_walls = scene.box.walls == Walls::Solid && advice.nears_walls;
  const bool collides =
      balls_meet || bodies_meet || has_walls || !scene.planes.empty() || !scene.surfaces.empty();
  const bool is_json = exercise.start_file().is_json();
  add_those(topics, {{"Walls", has_walls || !scene.planes.empty() || !scene.surfaces.empty()},
                     {"Wrapping", scene.box.walls == Walls::Wrap},
                     {"meets", collides || scene.platform},
                     {"plain walls", exercise.start_file().wanted == TrajectoryKind::Plain &&
                                         !topics.contains("constraints")},
                     {"Splines", has_spline(scene)},
                     {"Planes", !scene.planes.empty()},
                     {"Curved surfaces", !scene.surfaces.empty()},
                     {"Two balls", balls_meet},
                     {"Two bodies", bodies_meet && !is_json},
                     {"Collisions", collides && is_json &&
                                        (!scene.bodies.empty() || topics.contains("constraints"))},
                     {"Materials", collides && is_json},
                     {"Friction", collides && !materials.is_frictionless()},
                     {"rolling", materials.resists_rolling()},
                     {"triangles", is_json && !scene.bodies.empty() && needs_shapes(scene)},
                     {"The platform", scene.platform.has_value()}});
}

void add_motion_topics(const Exercise& exercise, const PartAdvice& advice, Topics& topics) {
  const Scene& scene = exercise.start();
  add_force_topics(scene, topics);
  for (const Joint& joint : scene.joints) add_joint_topics(joint, topics);
  add_contact_topics(exercise, advice, topics);
  const bool is_json = exercise.start_file().is_json();
  const bool turns = exercise.start_file().wanted == TrajectoryKind::WithOrientation;
  add_those(
      topics,
      {{"Bodies", !scene.bodies.empty() && !is_json},
       {"Forces", is_json && std::ranges::any_of(
                                 scene.bodies,
                                 [](const Body& body) { return body.acceleration != Vec3(0); })},
       {"acceleration", is_json && std::ranges::any_of(scene.bodies,
                                                       [](const Body& body) {
                                                         return body.acceleration != Vec3(0);
                                                       })},
       {"orientation", turns},
       {"Turning", turns || turns_balls(scene, topics)},
       {"turned box", is_json && scene.box.rotation != Vec3(0) && first_of<Gravity>(scene.forces)},
       {"planar", scene.planar},
       {"Links", !scene.links.empty()},
       {"return factor", scene.springs.return_factor != 1 && !scene.links.empty()},
       {"snap", std::ranges::any_of(scene.links,
                                    [&](const Link& link) {
                                      return link.snap.value_or(scene.springs.snap) < kNeverSnaps;
                                    })},
       {"Integrators", !advice.steps.empty() || names_integrators(scene)},
       {"exactly", scene.assignment.exactly}});
  for (std::size_t i = scene.balls.size(); turns && i < object_count(scene); ++i)
    add_those(topics, {{"tensor", !is_diagonal(inertia_tensor_of(scene, i))}});
  for (const StepMethod method : kStepMethods)
    add_those(topics, {{words_for(method),
                        std::ranges::count(scene.assignment.integrators, method) > 0 ||
                            (advice.steps.contains(method) && advice.steps.at(method))}});
}

/// Of a paragraph that begins with a line such as `<!-- json, gravity -->`, whether all of those
/// are among the topics.
bool take_conditions(std::string_view& paragraph, const Topics& topics) {
  constexpr std::string_view kOpening = "<!--";
  if (!paragraph.starts_with(kOpening)) return true;
  std::string_view names =
      paragraph.substr(kOpening.size(), paragraph.find("-->") - kOpening.size());
  paragraph.remove_prefix(paragraph.find('\n') + 1);
  for (; !names.empty();
       names.remove_prefix(std::min(names.size(), std::min(names.find(','), names.size()) + 1)))
    if (!topics.contains(trimmed(names.substr(0, names.find(','))))) return false;
  return true;
}

}  // namespace

void add_topics(const Exercise& exercise, const PartAdvice& advice, Topics& topics) {
  const Scene& scene = exercise.start();
  const PartOutput output = exercise.part().output;
  const bool draws = output == PartOutput::Picture;
  const bool is_json = exercise.start_file().is_json();
  if (output == PartOutput::Motion || output == PartOutput::Links)
    add_motion_topics(exercise, advice, topics);
  add_those(topics,
            {{"Your program", true},
             {"The start", true},
             {is_json ? "json" : "text", true},
             {"The trajectory", output == PartOutput::Motion},
             {"output", output != PartOutput::Motion},
             {"Snap times", output == PartOutput::Links},
             {"Skin normals", output == PartOutput::Normals || (draws && !scene.skins.empty())},
             {"The mobile", scene.mobile && output != PartOutput::Curve},
             {"The bump map", scene.mobile && output != PartOutput::Plates},
             {"Pictures", draws},
             {"Light", draws && !scene.mobile}});
}

std::string rules_on(Topics topics) {
  add_those(topics, {{"apart", !topics.contains("meets")}});
  constexpr std::string_view kHeading = "## ";
  std::string text;
  bool is_wanted = false;
  for (std::string_view rest = kit_file("rules.md"); !rest.empty();) {
    std::string_view paragraph = rest.substr(0, rest.find("\n\n"));
    rest.remove_prefix(std::min(rest.size(), paragraph.size() + 2));
    if (paragraph.starts_with(kHeading))
      is_wanted = topics.contains(paragraph.substr(kHeading.size()));
    if (is_wanted && take_conditions(paragraph, topics))
      text.append("\n").append(trimmed(paragraph)).append("\n");
  }
  return text;
}

}  // namespace carom
