#include "core/sim/analysis/equilibrium.hpp"

#include "core/scene/joint_queries.hpp"
#include "core/scene/parameters.hpp"
#include "core/scene/references.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/ledger.hpp"
#include "core/sim/settle.hpp"
#include "core/sim/simulation.hpp"

namespace carom {
namespace {

constexpr int kMostRelaxations = 1000;
/// In time steps. Each sample comes this many times later than the last.
constexpr Interval kRelaxationTimes{1e-3, 1e4};
constexpr double kSampleGrowth = 1.1;
constexpr std::size_t kMostRelaxationWork = 2'000'000;
/// It rests if nothing goes further than this share of its radius before the peak.
constexpr double kRestingTravel = 1e-7;

void stop_objects(Scene& scene) {
  for (std::size_t i = 0; i < object_count(scene); ++i)
    edit_object(scene, i).velocity = edit_object(scene, i).spin = Vec3(0);
}

void deaden(OwnMaterial& material) {
  if (material) material.edit().restitution = 0;
}

/// The most that any object has moved or turned, as a share of its radius.
double travel_between(const Scene& from, const Scene& to) {
  double most = 0;
  for (std::size_t i = 0; i < object_count(from); ++i)
    most = std::max({most,
                     distance(object_at(from, i).position, object_at(to, i).position) /
                         bounding_sphere(from, i).radius,
                     distance(orientation_of(object_at(from, i)) * Vec3(0.6, 0.8, 0),
                              orientation_of(object_at(to, i)) * Vec3(0.6, 0.8, 0))});
  return most;
}

[[noreturn]] void refuse_never_at_rest() {
  throw InputError(
      {}, Problem::Conflict, "This scene has no resting state near where it is",
      "hold what falls or drifts, and turn off motors, drives and forces that change with time.");
}

}  // namespace

Scene stilled(Scene scene) {
  if (soft_count(scene) > 0)
    throw InputError({}, Problem::Conflict, "Normal modes are found for balls and bodies only",
                     "for a cloth or a soft solid, plot the spectrum of its motion.");
  drop_formulas(scene);
  scene.measures = {};
  scene.graphs = {};
  scene.rules = {};
  scene.banners = {};
  scene.glide.reset();
  scene.contact.restitution = 0;
  for (ContactException& exception : scene.contact.exceptions.edit()) exception.restitution = 0;
  for (Plane& plane : scene.planes.edit()) deaden(plane.material);
  for (Surface& surface : scene.surfaces.edit()) deaden(surface.material);
  for (std::size_t i = 0; i < object_count(scene); ++i) deaden(edit_object(scene, i).material);
  change_forces(scene, [](Force& force, const std::string& /*pointer*/) {
    if (auto* drag = std::get_if<Drag>(&force)) drag->strength = drag->quadratic = 0;
    if (auto* liquid = std::get_if<Liquid>(&force)) liquid->drag = 0;
    if (auto* wind = std::get_if<Wind>(&force); wind != nullptr && wind->velocity == Vec3(0))
      wind->enabled = false;
  });
  for (Joint& joint : scene.joints.edit())
    std::visit(
        [](auto& kind) {
          if constexpr (requires { kind.damping; }) kind.damping = 0;
        },
        joint);
  stop_objects(scene);
  return scene;
}

Frame frame_to_run(Scene scene) {
  Warnings unshown;
  return opening_frame(prepare(std::move(scene), unshown));
}

bool EquilibriumSearch::advance() {
  if (++rounds_ > kMostRelaxations) refuse_never_at_rest();
  Frame peak = frame_to_run(scene_);
  if (peak.totals.kinetic > 0) refuse_never_at_rest();  // a drive moves it
  Simulation simulation(peak);
  bool has_peaked = false;
  for (double steps = kRelaxationTimes.low; !has_peaked && steps < kRelaxationTimes.high;) {
    const double time = scene_.time + scene_.time_step * (steps *= kSampleGrowth);
    if (!simulation.advance(time, kMostRelaxationWork)) refuse_never_at_rest();
    Frame later = simulation.sample(time);
    has_peaked = later.totals.kinetic < peak.totals.kinetic;
    // Something that has landed is at rest only after its energy has gone.
    if (!has_peaked || later.tally.dissipated > peak.totals.kinetic / 2) peak = std::move(later);
  }
  const bool is_at_rest = travel_between(scene_, peak.scene) < kRestingTravel;
  if (!is_at_rest && !has_peaked) refuse_never_at_rest();
  scene_ = peak.scene;
  stop_objects(scene_);
  return is_at_rest;
}

}  // namespace carom
