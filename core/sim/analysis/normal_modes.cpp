#include "core/sim/analysis/normal_modes.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/base/math.hpp"
#include "core/base/symmetric_eigen.hpp"
#include "core/scene/solids.hpp"
#include "core/sim/forces/force_field.hpp"
#include "core/sim/solver_chain.hpp"

namespace carom {
namespace {

constexpr std::size_t kMaxModeObjects = 50;
/// A perturbation moves nothing by more than about this share of its radius.
constexpr double kPerturbationTravel = 1e-3;
/// Nor does a hop or a slip last more than about this share of the run.
constexpr double kPerturbationHop = 1e-3;
/// In time steps, and how much longer each try is, until a perturbation has changed by the share
/// below.
constexpr Interval kPerturbationTimes{1e-3, 100};
constexpr double kPerturbationGrowth = 1.3;
constexpr double kChangedPerturbation = 0.02;
constexpr int kSteadyTries = 4;
/// A motion is forbidden if less than this is left of its perturbation.
constexpr double kLeastCosine = 0.05;
/// One whose cosine is within the first of 1 waits for the next pass, which is so many times
/// longer. In the last pass, one within the second is free.
constexpr double kSlowCosine = 5e-3;
constexpr double kFreeCosine = 1e-4;
constexpr double kPassGrowth = 10;
constexpr int kPasses = 3;
/// A mode that is followed for longer must be this near a cosine.
constexpr double kModeMismatch = 2e-3;

double product(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// What a motion is multiplied by, to be small over some seconds.
double perturbation_size(const Scene& scene, const std::vector<std::array<Vec3, 2>>& motion,
                         double seconds) {
  const double gravity = length(uniform_gravity(scene));
  double size = kInfinity;
  for (std::size_t i = 0; i < motion.size(); ++i) {
    const double radius = bounding_sphere(scene, i).radius;
    const double allowed = std::min(kPerturbationTravel * radius / seconds,
                                    gravity > 0 ? kPerturbationHop * gravity * seconds : kInfinity);
    size = std::min(size, allowed / (length(motion[i][0]) + radius * length(motion[i][1])));
  }
  return size;
}

double gap_between(const std::vector<double>& a, const std::vector<double>& b, double factor) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += squared(a[i] - factor * b[i]);
  return std::sqrt(sum);
}

}  // namespace

ModeSearch::ModeSearch(const Scene& scene) : equilibrium_(stilled(scene)) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < object_count(rest()); ++i) count += is_dynamic(rest(), i) ? 1 : 0;
  if (count == 0 || count > kMaxModeObjects)
    throw InputError(
        {}, Problem::Limit,
        fmt::format("Normal modes need from 1 to {} objects that can move", kMaxModeObjects),
        fmt::format("this scene has {}.", count));
}

std::vector<std::array<Vec3, 2>> ModeSearch::motion_of(const Perturbation& perturbation) const {
  std::vector<std::array<Vec3, 2>> motion(object_count(rest()));
  for (std::size_t i = 0; i < perturbation.size(); ++i) {
    motion[coordinates_[i].object][0] += perturbation[i] * coordinates_[i].velocity;
    motion[coordinates_[i].object][1] += perturbation[i] * coordinates_[i].spin;
  }
  return motion;
}

// Perturbing both ways cancels what is of second order, and what is left of the search for rest.
ModeSearch::Perturbation ModeSearch::response(const Perturbation& perturbation,
                                              double seconds) const {
  const std::vector<std::array<Vec3, 2>> motion = motion_of(perturbation);
  const double size = perturbation_size(rest(), motion, seconds);
  Perturbation after(perturbation.size());
  for (const double scale : {size, -size}) {
    Scene scene = rest();
    for (std::size_t i = 0; i < motion.size(); ++i)
      std::tie(edit_object(scene, i).velocity, edit_object(scene, i).spin) =
          std::pair(scale * motion[i][0], scale / kDegree * motion[i][1]);
    SolverChain chain(frame_to_run(scene));
    chain.advance(scene.time + seconds);
    scene = chain.sample(scene.time + seconds).scene;
    for (std::size_t i = 0; i < after.size(); ++i) {
      const auto& [index, velocity, spin] = coordinates_[i];
      const Object& object = object_at(scene, index);
      after[i] += (dot(object.velocity, velocity) + kDegree * dot(object.spin, spin)) /
                  (2 * scale * squared(velocity + spin));
    }
  }
  return after;
}

void ModeSearch::list_coordinates() {
  for (std::size_t i = 0; i < object_count(rest()); ++i) {
    const Inertia inertia = inertia_of(rest(), i);
    const Mat3 axes =
        rest().planar ? Mat3(1) : to_matrix(orientation_of(object_at(rest(), i)) * inertia.axes);
    for (int axis = 0; axis < 3 && is_dynamic(rest(), i); ++axis) {
      if (!rest().planar || axis != 2)
        coordinates_.push_back({i, axis_vector(axis) / std::sqrt(object_at(rest(), i).mass)});
      if (inertia.can_turn() && (!rest().planar || axis == 2))
        coordinates_.push_back({i, {}, axes[axis] * std::sqrt(inertia.inverse_moments[axis])});
    }
  }
}

// The first pass lasts until a perturbation that stirs every mode has begun to change.
void ModeSearch::begin() {
  list_coordinates();
  Random random(1, 0);
  Perturbation mixed;
  for (std::size_t i = 0; i < coordinates_.size(); ++i) {
    basis_.emplace_back(coordinates_.size())[i] = 1;
    mixed.push_back(random.uniform({0.5, 1}) * (i % 2 == 0 ? 1 : -1));
  }
  // In the very shortest runs, contacts have not yet taken hold.
  for (int tries = 0, steady = 0;; ++tries) {
    const double steps = kPerturbationTimes.low * math::pow(kPerturbationGrowth, tries);
    seconds_ = steps * rest().time_step;
    const bool has_changed =
        gap_between(response(mixed, seconds_), response(mixed, seconds_ / kPassGrowth), 1) >
        kChangedPerturbation;
    if (steady >= kSteadyTries && (has_changed || steps > kPerturbationTimes.high)) break;
    steady = has_changed ? 0 : steady + 1;
    if (steady == 0 && steps > 1)
      throw InputError({}, Problem::Conflict, "This scene vibrates too fast for its time step",
                       "give it a shorter one.");
  }
  passes_ = 1;
}

void ModeSearch::add_mode(const Perturbation& perturbation, double cosine) {
  const double angle =
      cosine < 1 ? math::acos(cosine) : -math::log(cosine + std::sqrt(cosine * cosine - 1));
  const double later = 2 * cosine * cosine - 1;
  if (gap_between(response(perturbation, 2 * seconds_), perturbation, later) >
      kModeMismatch * std::max(1.0, later))
    throw InputError({}, Problem::Conflict,
                     "This scene's small motions are not a sum of steady swings",
                     "take away friction, slack and any force that depends on velocity.");
  modes_.push_back({angle / (2 * kPi * seconds_), motion_of(perturbation)});
}

void ModeSearch::sort_out() {
  std::vector<std::vector<double>> matrix(basis_.size());
  for (std::size_t i = 0; i < basis_.size(); ++i)
    for (std::size_t j = 0; j < basis_.size(); ++j)
      matrix[i].push_back((product(basis_[i], responses_[j]) + product(basis_[j], responses_[i])) /
                          2);
  const std::vector<EigenPair> pairs = symmetric_eigen(matrix);
  // In a longer pass, any trace of an unstable mode would swamp the rest.
  if (std::ranges::any_of(pairs,
                          [](const EigenPair& pair) { return pair.value > 1 + kSlowCosine; }))
    passes_ = kPasses;
  std::vector<Perturbation> slow;
  for (const EigenPair& pair : pairs) {
    Perturbation perturbation(coordinates_.size());
    for (std::size_t i = 0; i < basis_.size(); ++i)
      for (std::size_t j = 0; j < perturbation.size(); ++j)
        perturbation[j] += pair.vector[i] * basis_[i][j];
    if (std::abs(pair.value - 1) < (passes_ < kPasses ? kSlowCosine : kFreeCosine))
      slow.push_back(perturbation);
    else if (pair.value > kLeastCosine)
      add_mode(perturbation, pair.value);
  }
  std::ranges::sort(modes_, {}, &NormalMode::frequency);
  basis_ = slow;
  responses_.clear();
  seconds_ *= kPassGrowth;
  ++passes_;
}

double ModeSearch::advance() {
  if (passes_ == 0 && equilibrium_.advance()) begin();
  if (passes_ == 0) return 0;
  if (passes_ > kPasses) return 1;
  if (responses_.size() < basis_.size())
    responses_.push_back(response(basis_[responses_.size()], seconds_));
  else
    sort_out();
  return (passes_ - 1 +
          static_cast<double>(responses_.size()) / static_cast<double>(basis_.size() + 1)) /
         kPasses;
}

Scene displaced(Scene rest, const NormalMode& mode, double share) {
  constexpr double kShownShift = 0.08;  // of the spread of the objects, with their size
  constexpr double kShownTurn = 0.3;    // rad
  Bounds bounds;
  Vec2 top;
  for (std::size_t i = 0; i < mode.shape.size(); ++i) {
    bounds.include(object_at(rest, i).position, 4 * bounding_sphere(rest, i).radius);
    top = max(top, Vec2(length(mode.shape[i][0]), length(mode.shape[i][1])));
  }
  const double scale =
      share / std::max(top.x / (kShownShift * largest(bounds.size())), top.y / kShownTurn);
  for (std::size_t i = 0; i < mode.shape.size(); ++i) {
    Object& object = edit_object(rest, i);
    object.position += scale * mode.shape[i][0];
    object.rotation =
        to_angles(from_rotation_vector(scale * mode.shape[i][1]) * orientation_of(object));
  }
  return rest;
}

}  // namespace carom
