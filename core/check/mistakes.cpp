#include "core/check/mistakes.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "core/base/math.hpp"
#include "core/check/sketch.hpp"
#include "core/check/submission.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

/// A model reproduces a row if it comes this much nearer to it than the reference does.
constexpr double kLikeness = 0.05;
constexpr std::size_t kModelWork = 3'000'000;

constexpr const char* kReversingFriction =
    "friction that reverses the slide, where it should stop it";

struct Model {
  std::string name;
  std::function<std::optional<Scene>(const Scene& from, double seconds)> run;
};

Model with_changed_rules(std::string name, void (*change)(Scene&)) {
  return {std::move(name), [change](Scene scene, double seconds) {
            scene.solver = SolverChoice::Auto;
            change(scene);
            const std::optional<Frame> frame = run_for(scene, seconds, kModelWork);
            return frame ? std::optional(frame->scene) : std::nullopt;
          }};
}

/// The other program's step is unknown, so each likely count of steps in an interval is tried.
void add_sketches(std::vector<Model>& models, const Evidence& first, const std::string& name,
                  Sketch sketch) {
  const double own = std::clamp(std::round(first.seconds / first.from.time_step), 1.0, 1e6);
  for (const double steps : std::set{1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 16.0, 20.0,
                                     25.0, 40.0, 50.0, 100.0, own}) {
    if (steps * static_cast<double>(object_count(first.from) + first.from.links.size()) >
        kModelWork)
      continue;
    sketch.steps = static_cast<int>(steps);
    models.push_back({name, [sketch](const Scene& from, double seconds) {
                        return run_sketch(sketch, from, seconds);
                      }});
  }
}

/// The simplest come first, and win a tie.
std::vector<Model> models_for(const Evidence& first) {
  using Method = Sketch::Method;
  const bool mirrors = first.from.contact.rule == ContactRule::Mirror;
  std::vector<Model> models{
      with_changed_rules("a missed collision", [](Scene& scene) { scene.contact.pairs = false; }),
      with_changed_rules("a missed collision with a wall or plane",
                         [](Scene& scene) {
                           scene.box.walls = Walls::None;
                           scene.planes = {};
                           scene.platform.reset();
                         }),
      with_changed_rules(
          fmt::format("the other collision rule: {}, where the scene has {}",
                      mirrors ? "impulse" : "mirror", mirrors ? "mirror" : "impulse"),
          [](Scene& scene) {
            scene.contact.rule = scene.contact.rule == ContactRule::Mirror ? ContactRule::Impulse
                                                                           : ContactRule::Mirror;
          })};
  for (const bool hits : {false, true})
    add_sketches(
        models, first,
        "the handout's missing factor 2: the quadratic is v²t² + 2(q·v)t + q² − (r₁ + r₂)²",
        {.lacks_factor_two = true, .hits_when_overlapping = hits});
  add_sketches(models, first, "position snapped to the wall, without the leftover travel",
               {.snaps_to_walls = true});
  for (const bool moves_first : {false, true})
    add_sketches(models, first, "explicit Euler: x += v·h leaves out ½ah²",
                 {.method = Method::Explicit, .moves_before_forces = moves_first});
  add_sketches(
      models, first,
      "semi-implicit Euler with too long a step: v += a·h before x += v·h adds ½ah² too much",
      {.method = Method::SemiImplicit});
  for (const Method method : {Method::SemiImplicit, Method::Exact, Method::Explicit})
    add_sketches(models, first, kReversingFriction, {.method = method, .friction_reverses = true});
  return models;
}

bool reproduces(const Model& model, const Evidence& evidence) {
  const auto miss = [&](const Vec3& position, const Vec3& velocity) {
    return length(offset_between(evidence.from, position, evidence.found.position)) +
           distance(velocity, evidence.found.velocity) * evidence.seconds;
  };
  const std::optional<Scene> scene = model.run(evidence.from, evidence.seconds);
  return scene && miss(object_at(*scene, evidence.object).position,
                       object_at(*scene, evidence.object).velocity) <
                      kLikeness * miss(evidence.expected.position, evidence.expected.velocity);
}

/// Reversing friction leaves a slide that flips at each step. Its phase is too fickle for a model
/// to follow, but not its mark: it never ends, though one interval's friction would end it.
bool shivers(std::span<const Evidence> evidence) {
  return evidence.size() > 2 && std::ranges::all_of(evidence, [](const Evidence& each) {
           const Scene& scene = each.from;
           const double loss =
               (scene.platform ? scene.platform->friction : scene.contact.friction) *
               length(uniform_gravity(scene)) * each.seconds;
           const auto slide = [](const Path& path) {
             return math::hypot(path.velocity.x, path.velocity.z);
           };
           return slide(each.expected) < 1e-9 && slide(each.found) > 0 &&
                  slide(each.found) < 2 * loss;
         });
}

}  // namespace

std::optional<Frame> run_for(const Scene& scene, double seconds, std::size_t work) {
  try {
    Simulation simulation(opening_frame(scene));
    if (simulation.advance(scene.time + seconds, work))
      return simulation.sample(scene.time + seconds);
  } catch (const RunError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::string name_mistake(std::span<const Evidence> evidence) {
  std::string name;
  std::ptrdiff_t best = -1;
  for (const Model& model : models_for(evidence[0])) {
    if (best + 1 == std::ssize(evidence)) break;
    if (!reproduces(model, evidence[0])) continue;
    const auto score = std::ranges::count_if(
        evidence.subspan(1), [&](const Evidence& each) { return reproduces(model, each); });
    if (score > best) std::tie(best, name) = std::pair(score, model.name);
  }
  return name.empty() && shivers(evidence) ? kReversingFriction : name;
}

}  // namespace carom
